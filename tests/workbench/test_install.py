"""The package as a user gets it: built, installed outside the checkout, and served from there."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from tests.projects.signing_up import sign_up
from tests.serving import ROOT

PACKAGES = {"workbench", "annotator", "learner", "srl", "jobs", "projects", "mlf", "treebank"}
SOURCES = {*PACKAGES, "templates", "static", "README.md", "pyproject.toml", "requirements.txt"}
A_JOB = 180_000  # milliseconds


def build(source, builder, folder):
    (archive,) = builder(str(source)).build(directory=str(folder), versions=["standard"])
    return Path(archive)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    shutil.unpack_archive(build(ROOT, SdistBuilder, folder), folder)
    return next(each for each in folder.iterdir() if each.is_dir())


@pytest.fixture(scope="module")
def wheel(source):
    return build(source, WheelBuilder, source.parent)


def test_the_archives_hold_the_product_and_nothing_else(source, wheel):
    assert {each.name for each in source.iterdir()} == {
        *SOURCES,
        "docs",
        "CHANGELOG.md",
        "PKG-INFO",
        ".gitignore",
    }
    with ZipFile(wheel) as archive:
        files = [Path(name) for name in archive.namelist() if ".dist-info/" not in name]
    assert {each.parts[0] for each in files} == PACKAGES
    assert not [each for each in files if each.name.startswith((".", "test_")) or each.suffix == ".pyc"]


def test_the_image_is_built_from_the_same_files():
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    assert {line[1:] for line in lines if line.startswith("!")} == SOURCES


def test_an_installed_wheel_serves_the_demo(wheel, tmp_path, start_server, page):
    install = [sys.executable, "-m", "installer", "--no-compile-bytecode", f"--prefix={tmp_path}", wheel]
    subprocess.run(install, check=True)
    (packages,) = tmp_path.glob("lib*/python*/site-packages")
    # Relearning would only take time from the rest.
    server = start_server([tmp_path / "bin/mlf-workbench"], PYTHONPATH=str(packages), RELEARN_AFTER="1000")
    assert server.manage("shell", "-v0", "-c", "import mlf; print(mlf.__file__)").startswith(str(packages))
    annotate_in_the_demo(server, page)


def annotate_in_the_demo(server, page):
    sign_up(page, server.setup_link, "first-admin")
    page.get_by_role("button", name="Open the demo project").click()
    expect(page.locator("main")).to_contain_text("40 gold, 20 waiting", timeout=A_JOB)
    expect(page.locator("main")).to_contain_text("75 gold, 25 waiting", timeout=A_JOB)
    page.get_by_role("link", name="Annotate").first.click()
    from_starter_rules = re.compile(r"Suggestion: Rule set \d+ \((ud|negra)\)")
    expect(page.get_by_role("status", name=from_starter_rules)).to_be_visible()
    expect(page.get_by_role("region", name="Facts")).to_contain_text("object")
