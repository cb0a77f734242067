"""Before Python 3.11.5, and so on Debian 12, `(?:…)*+` keeps what a failed repetition has consumed.

`(?>…)*+` means the same, and works in every version: https://github.com/python/cpython/issues/106052
"""

import re

from tests.serving import ROOT
from tests.workbench.test_install import PACKAGES

ESCAPES_AND_SETS = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]")


def repeats_a_plain_group(line):
    opened = []
    for bracket in re.findall(r"\(\?>|\(|\)(?:[*+?]\+)?", ESCAPES_AND_SETS.sub("x", line)):
        if bracket.startswith("("):
            opened.append(bracket)
        elif (opened.pop() if opened else "") != "(?>" and bracket != ")":
            return True
    return False


def test_a_group_that_is_repeated_possessively_is_atomic():
    assert repeats_a_plain_group(r"(?:(?>a)[(]\(b)*+")
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    lines = (line for file in files for line in file.read_text().splitlines())
    assert list(filter(repeats_a_plain_group, lines)) == []
