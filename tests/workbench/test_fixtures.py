"""The checks that other tests lean on can fail."""

import os
import subprocess
import sys

import pytest

from tests.serving import wait_until

SKIPS = {
    "in a test": "import pytest\ndef test(): pytest.skip('no tool')",
    "by a marker": "import pytest\n@pytest.mark.skip(reason='no tool')\ndef test(): pass",
    "of a module": "import pytest\npytest.skip('no tool', allow_module_level=True)",
}


@pytest.mark.parametrize("skip", SKIPS)
def test_a_skip_fails_in_ci(tmp_path, skip):
    (tmp_path / "test_skip.py").write_text(SKIPS[skip])
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "tests.no_skips", tmp_path]
    ended = subprocess.run(command, env=os.environ | {"CI": "true"}, capture_output=True, text=True)
    assert ended.returncode != 0
    assert "CI allows no skipped test. Skipped: no tool" in ended.stdout


def test_script_errors_and_breaches_of_the_policy_are_noted(page, console_errors):
    page.set_content(
        """<meta http-equiv="Content-Security-Policy" content="style-src 'none'">
        <p style="color: red"></p><script>missing()</script>"""
    )
    wait_until(lambda: page.content() and len(console_errors) == 2, "both errors", seconds=20)
    assert "missing is not defined" in str(console_errors)
    assert "Content Security Policy" in str(console_errors)
    console_errors.clear()
