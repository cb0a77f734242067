from functools import partial, reduce

import pytest
from hypothesis import given
from nltk import Tree

from tests.treebank.formats.strategies import corpora, dependency_trees, phrase_trees
from tests.treebank.sketches import sketch
from treebank.errors import InputError
from treebank.nltk_trees import from_nltk, to_nltk


@given(corpora(partial(phrase_trees, crossing=False)))
def test_words_labels_and_branches_come_back(sentences):
    sentence = sentences[0]
    again = from_nltk(to_nltk(sentence, [].append))
    assert [(t.form, t.tag) for t in again.tokens] == [(t.form, t.tag) for t in sentence.tokens]
    for part in ("parents", "edges", "phrases"):
        assert getattr(again.tree, part) == getattr(sentence.tree, part)


@given(corpora(phrase_trees) | corpora(dependency_trees))
def test_any_tree_keeps_its_words_in_order_and_what_is_lost_is_said(sentences):
    sentence, losses = sentences[0], []
    assert tuple(to_nltk(sentence, losses.append).leaves()) == sentence.forms
    said = " ".join(map(str, losses))
    assert "nltk.Tree cannot hold semantic roles" in said
    assert ("secondary edges" in said) == bool(sentence.tree.secondary)
    assert ("lemmas" in said) == any(token.lemma for token in sentence.tokens)


def test_edges_are_function_tags():
    tree = to_nltk(sketch("(S (NE:SB Eva) (VVFIN:HD lacht)) ($. .)"), [].append)
    assert tree == Tree.fromstring("(ROOT (S (NE-SB Eva) (VVFIN-HD lacht)) ($. .))")


@pytest.mark.parametrize(
    ("tree", "tokens"),
    [
        (Tree.fromstring("( (S (NP (-NONE- *)) (VB Go) (X -LRB-)))"), [("Go", "VB"), ("(", "X")]),
        (
            Tree("S", [Tree("GPE", [("New York", "NNP")]), (":)", "SYM")]),
            [("New York", "NNP"), (":)", "SYM")],
        ),
        (Tree("", ["a", "b"]), [("a", ""), ("b", "")]),
    ],
)
def test_the_trees_of_corpus_readers_chunkers_and_grammars_are_read(tree, tokens):
    assert [(token.form, token.tag) for token in from_nltk(tree).tokens] == tokens


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        (Tree("S", []), "no tokens"),
        (Tree("S", [3]), "the leaf 3 is not a word"),
        (reduce(lambda tree, _: Tree("S", [tree]), range(300), "a"), "nested more"),
    ],
    ids=["empty", "number", "deep"],
)
def test_what_is_no_sentence_is_refused(tree, cause):
    with pytest.raises(InputError, match=cause):
        from_nltk(tree)
