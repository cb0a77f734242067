"""`./run`, on a checkout whose only package is a wheel made here."""

import shutil
import subprocess
from zipfile import ZipFile

import pytest

from tests.serving import RUN


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "a checkout"
    folder.mkdir()
    shutil.copy(RUN, folder)
    (folder / "manage.py").write_text("import sys, pinned; print(pinned.VERSION, sys.argv[1:])")
    pin(folder, 1)
    return folder


def pin(checkout, version):
    wheel = checkout.parent / f"pinned-{version}-py3-none-any.whl"
    info = f"pinned-{version}.dist-info"
    with ZipFile(wheel, "w") as archive:
        archive.writestr("pinned.py", f"VERSION = {version}")
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: pinned\nVersion: {version}\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/RECORD", "pinned.py,,\n")
    (checkout / "requirements.txt").write_text(f"--no-index\npinned @ {wheel.as_uri()}\n")


def run(checkout, *arguments, cwd=None):
    return subprocess.run([checkout / "run", *arguments], cwd=cwd, capture_output=True, text=True)


def test_the_environment_is_made_once_and_follows_the_pins(checkout):
    first, second = run(checkout, "a b"), run(checkout, "a b")
    assert first.stdout == second.stdout == "1 ['a b']\n"
    assert "Installing" in first.stderr
    assert second.stderr == ""
    pin(checkout, 22)
    assert run(checkout).stdout == "22 []\n"


def test_an_install_that_was_cut_short_is_done_again(checkout):
    run(checkout)
    (checkout / ".venv/requirements.txt").rename(checkout / ".venv/requirements.txt.unfinished")
    next(checkout.glob(".venv/lib/*/site-packages/pinned.py")).unlink()
    assert run(checkout).stdout == "1 []\n"


def test_an_install_that_failed_is_not_taken_as_done(checkout):
    next(checkout.parent.glob("*.whl")).unlink()
    failed = run(checkout)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "could not be installed" in failed.stderr
    pin(checkout, 1)
    assert run(checkout).stdout == "1 []\n"


def test_a_benchmark_gets_the_developers_packages_and_the_callers_folder(checkout, tmp_path):
    pin(checkout, 2)
    (checkout / "requirements.txt").rename(checkout / "requirements-dev.txt")
    pin(checkout, 1)
    (checkout / "benchmarks").mkdir()
    script = """import os, sys, pinned
if __name__ == "__main__": print(pinned.VERSION, os.getcwd(), sys.argv[1:])"""
    (checkout / "benchmarks/quick.py").write_text(script)
    assert run(checkout, "benchmark", "quick", "a b", cwd=tmp_path).stdout == f"2 {tmp_path} ['a b']\n"
    for unknown in ([], ["slow"]):
        assert "Usage: ./run benchmark NAME" in run(checkout, "benchmark", *unknown).stderr
