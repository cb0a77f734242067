import os
import shutil
import subprocess

import pytest


@pytest.fixture(scope="module")
def ask_prolog(tmp_path_factory):
    """Consults a program where the locale is not UTF-8, and gives what the goal prints."""
    if not shutil.which("swipl"):
        pytest.skip("SWI-Prolog (swipl) is not installed")
    path = tmp_path_factory.mktemp("prolog") / "gold.pl"

    def ask(program, goal):
        path.write_bytes(program.encode())
        command = ["swipl", "-q", "-f", "none", "-g", goal, "-t", "halt", path]
        environment = os.environ | {"LC_ALL": "C"}
        done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=60)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.splitlines()

    return ask
