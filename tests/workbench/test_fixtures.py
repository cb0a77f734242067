"""The checks that other tests lean on can fail."""

import re
import sys

import pytest

from tests.serving import ROOT, wait_until
from tests.unrouted import ON_PURPOSE

SKIPS = {
    "in a test": "import pytest\ndef test(): pytest.skip('no tool')",
    "by a marker": "import pytest\n@pytest.mark.skip(reason='no tool')\ndef test(): pass",
    "of a module": "import pytest\npytest.skip('no tool', allow_module_level=True)",
}
KINDS_OF_TEST = """
import pytest
def test_engine(): pass
def test_query(db): pass
def test_page(db, browser): pass
@pytest.mark.smoke
def test_walk(browser): pass
"""


@pytest.fixture
def in_ci(tmp_path, run_program):
    """Runs pytest on a file with this text."""

    def run(text, *arguments):
        (tmp_path / "test_some.py").write_text(text)
        command = [sys.executable, "-m", "pytest", "-p", "no:django", "-p", "tests.no_skips", *arguments]
        return run_program(command, {"CI": "true", "PYTHONPATH": ROOT}, cwd=tmp_path)

    return run


@pytest.mark.parametrize("skip", SKIPS)
def test_a_skip_fails_in_ci(in_ci, skip):
    ended = in_ci(SKIPS[skip])
    assert ended.returncode != 0
    assert "CI allows no skipped test. Skipped: no tool" in ended.stdout


@pytest.mark.parametrize(("folder", "status"), [("absent", 0), (".", 1)])
def test_a_corpus_test_may_skip_only_where_the_corpora_are_absent(in_ci, folder, status):
    text = f"""import pathlib, pytest\nfrom tests import corpora\ncorpora.FOLDER = pathlib.Path("{folder}")
def test(): pytest.skip(corpora.ABSENT)"""
    assert in_ci(text).returncode == status


@pytest.mark.parametrize(
    ("arguments", "chosen"),
    [
        ([], "engine query walk"),
        (["--all"], "engine query page walk"),
        (["-k", "page"], "page"),
        (["test_some.py"], "engine query page walk"),
        (["--all", "--services"], "query walk"),
    ],
)
def test_fixtures_decide_which_tests_run(in_ci, arguments, chosen):
    listed = in_ci(KINDS_OF_TEST, "-p", "tests.selection", "--collect-only", "-q", *arguments).stdout
    assert re.findall(r"::test_(\w+)$", listed.partition("\n\n")[0], re.MULTILINE) == chosen.split()


def test_a_request_to_no_route_fails_the_test(client, db):
    assert client.get("/gone/", headers=ON_PURPOSE).status_code == 404
    with pytest.raises(pytest.fail.Exception, match="No route has the address /gone/"):
        client.get("/gone/")


def test_script_errors_and_breaches_of_the_policy_are_noted(page, console_errors):
    page.set_content(
        """<meta http-equiv="Content-Security-Policy" content="style-src 'none'">
        <p style="color: red"></p><script>missing()</script>"""
    )
    wait_until(lambda: page.content() and len(console_errors) == 2, "both errors", seconds=20)
    assert "missing is not defined" in str(console_errors)
    assert "Content Security Policy" in str(console_errors)
    console_errors.clear()
