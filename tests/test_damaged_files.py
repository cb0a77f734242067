"""However a file is damaged, the only failure is a message with file, line and cause."""

import gzip
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlf import files as mlf_files
from mlf.inventory import DEFAULT_INVENTORY
from mlf.notation import parse_fact, render_fact
from mlf.rules.interpreter import Interpreter
from mlf.rules.parsing import parse
from tests.damage import damaged
from tests.mlf.rules.test_parsing import EXAMPLES
from tests.treebank.formats.files import read, read_clean, write
from tests.treebank.formats.test_archives import zipped
from tests.treebank.formats.test_columns import ENGLISH, FLAGGED, UP2
from tests.treebank.formats.test_tigerxml import SALSA
from treebank import formats
from treebank.errors import InputError, Problem
from treebank.text import decode

SOURCES = [ENGLISH, FLAGGED, UP2, SALSA, "( (S (NP-SBJ (-NONE- *))\n  (VP (VB Go) (RB home))))\n"]
MLF = """\
% covers = object poss evt

% id = s1
% tokens = her Cat sleeps
poss(i-1,i-2).
object('Cat',r-2,i-2). % a remark
evt(sleeps,e-3,[i-2]).
"""
# No line is to blame for these.
OF_THE_WHOLE_FILE = re.compile("is empty|none of the known formats|not an MLF file|archive")
thorough = settings(max_examples=100)


def assert_located(faults, data):
    for fault in faults:
        assert re.match(r"file\S*: \S", str(fault))
        assert 0 < fault.line <= len(data.splitlines()) + 1 or OF_THE_WHOLE_FILE.search(str(fault)), str(
            fault
        )


@pytest.mark.parametrize("format", formats.FORMATS)
def test_a_treebank(format):
    text, _ = write([sentence for source in SOURCES for sentence in read_clean(source)], format)

    @thorough
    @given(damaged(text), st.sampled_from([format, *formats.FORMATS]))
    def check(data, target):
        try:
            sentences, problems = read(data)
        except InputError as error:
            sentences, problems = [], [error]
        assert_located(problems, data)
        if sentences:
            assert write(sentences, target)[0]
            again, _ = read(write(sentences, "tigerxml")[0])
            assert [len(s.tokens) for s in again] == [len(s.tokens) for s in sentences]

    check()


@thorough
@given(damaged(zipped({"a": ENGLISH, "b": SALSA})) | damaged(gzip.compress(ENGLISH.encode(), mtime=0)))
def test_an_archive(data):
    try:
        items = [item for file in formats.open_files(data, "file") for item in file.read()]
        faults = [item for item in items if isinstance(item, Problem)]
    except InputError as error:
        faults = [error]
    assert all(fault.file.startswith("file") for fault in faults)


@thorough
@given(st.sampled_from(EXAMPLES).flatmap(damaged))
def test_rules(data):
    try:
        Interpreter(parse(decode(data, "file"), "file"))
    except InputError as error:
        assert_located([error], data)


@thorough
@given(damaged(MLF))
def test_an_mlf_file(data):
    try:
        file = mlf_files.read(decode(data, "file"), "file")
    except InputError as error:
        assert_located([error], data)
    else:
        assert_located(file.problems, data)
        again = mlf_files.read("".join(mlf_files.write(file.mlfs, file.inventory)), "file")
        assert [(m.forms, m.facts) for m in again.mlfs] == [(m.forms, m.facts) for m in file.mlfs]


@thorough
@given(st.sampled_from(MLF.splitlines()[-3:]).flatmap(damaged))
def test_a_fact(data):
    text, about = data.decode(errors="replace"), (["her", "Cat", "sleeps"], DEFAULT_INVENTORY)
    try:
        fact = parse_fact(text, *about)
    except InputError as error:
        column = error.column
        assert 0 < column <= len(text) + 1
    else:
        assert parse_fact(render_fact(fact, *about), *about) == fact


def test_the_undamaged_mlf_file_is_sound():
    assert len(mlf_files.read(MLF, "file").mlfs[0].facts) == 3
