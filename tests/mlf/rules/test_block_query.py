import re

import pytest
from hypothesis import given, settings

from mlf.rules import Query, Rule, block_matching, render_rule
from mlf.rules.block_query import BlockQuery
from mlf.rules.blocks import Block, pack
from mlf.rules.features import own_values
from mlf.rules.relations import RELATIONS, Geometry
from mlf.rules.syntax import FEATURES, NEIGHBOURS
from tests.mlf.rules.generated import conjunctions, sentences, several
from treebank import formats
from treebank.sentence import unparsed


def block_of(trees):
    return Block(pack(trees).__getitem__)


def assert_as_plain_scan(text, trees, block):
    query = Query(text)
    parts = list(BlockQuery(query).scan(block))
    expected = [query.matches(tree) for tree in trees]
    assert [part.matches(place) for part in parts for place in part.sentences] == expected, text
    matching = [place for part in parts for place in part.matching()]
    assert matching == [place for place, matches in enumerate(expected) if matches], text


@settings(max_examples=300)
@given(conjunctions(), several(sentences(), 1, 3))
def test_a_block_has_the_matches_of_its_sentences(conditions, trees):
    assert_as_plain_scan(render_rule(Rule(conditions, ())).split("==>")[0], trees, block_of(trees))


def every_feature_and_relation(tree):
    for feature in FEATURES:
        column = [("x",)] if feature == "draft" else own_values(Geometry(tree), feature)
        values = sorted({value for values in column for value in values if re.fullmatch(r"\w*", value)})
        for test in (": ~'*'", ": ~'?*'", ": " + "|".join(f"'{each}'" for each in ["top", *values[::2]][:4])):
            yield f"a = [{feature}{test}]"
            yield from (f"a = [{neighbour}.{feature}{test}]" for neighbour in NEIGHBOURS)
    for name, kind in RELATIONS.items():
        for form in kind.forms:
            relation = f"{name}(a,b{form.replace('…', 'fun != HD|SB|obj')})"
            yield from (relation, f"b = [kind: token] & {relation}", f"other(a,b) & not({relation})")


@pytest.mark.parametrize("pattern", ["pcc/tiger/*", "gum/*.ptb", "gum/*.conllu"])
def test_every_feature_and_relation_on_real_trees(corpora, pattern):
    files = sorted(corpora.glob(pattern))[:3]
    read = [each for file in files for each in formats.open_file(file.read_bytes(), file.name).read()]
    trees = sorted(read, key=lambda each: (not each.tree.secondary, abs(len(each.tokens) - 14)))[:8]
    block = block_of(trees)
    for text in every_feature_and_relation(trees[0]):
        assert_as_plain_scan(text, trees, block)


def test_a_sentence_that_takes_too_much_work_costs_only_itself(monkeypatch):
    monkeypatch.setattr(block_matching, "MAX_WORK", 50_000)
    trees = [unparsed("", ["a"] * length) for length in (3, 1, 60, 3)]
    parts = list(BlockQuery(Query("a = [] & b = [] & c = []")).scan(block_of(trees)))
    assert [place for part in parts for place in part.matching()] == [0, 3]
    assert [part.sentences for part in parts if part.rows is None] == [range(2, 3)]


def test_an_empty_block_has_no_parts():
    assert list(BlockQuery(Query("a = []")).scan(block_of([]))) == []
