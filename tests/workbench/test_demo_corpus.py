from pathlib import Path

import pytest

import workbench
from mlf import files, starters
from mlf.inventory import DEFAULT_INVENTORY
from mlf.joining import join
from mlf.validation import findings
from tests.mlf.starters.reading import facts
from treebank.formats import open_file
from treebank.sentence import Sentence

CORPUS = Path(workbench.__file__).parent / "demo" / "corpus"


def read(name):
    return list(open_file((CORPUS / name).read_bytes(), name).read())


@pytest.fixture(scope="module")
def gold():
    mlf_file = files.read((CORPUS / "german.mlf").read_text(encoding="utf-8"), "german.mlf")
    pairs, problems = join(read("german.export"), mlf_file.mlfs)
    assert not mlf_file.problems
    assert not problems
    return pairs


@pytest.mark.parametrize(
    ("name", "count", "starter"), [("german.export", 60, "negra"), ("english.conllu", 100, "ud")]
)
def test_trees_read_without_problems_and_have_a_starter_set(name, count, starter):
    sentences = read(name)
    assert [type(sentence) for sentence in sentences] == [Sentence] * count
    assert starters.choose(sentences) == starter


def test_gold_is_well_formed_and_shows_every_type(gold):
    assert len(gold) == 40
    assert [finding for _, mlf in gold for finding in findings(mlf.facts, DEFAULT_INVENTORY)] == []
    assert {fact.type for _, mlf in gold for fact in mlf.facts} == set(DEFAULT_INVENTORY)


def test_gold_and_starter_set_share_their_conventions(gold):
    differences = [
        (fact.type, [sentence.token(token).form for token in fact.tokens])
        for sentence, mlf in gold
        for fact in set(mlf.facts) ^ set(facts("negra", sentence))
    ]
    # No tree says what a personal pronoun refers to.
    assert differences == [("same", ["es", "Band"])]


def test_some_english_is_left_to_label():
    assert sum(sentence.frames is None for sentence in read("english.conllu")) == 25
