from itertools import pairwise
from unicodedata import normalize

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.treebank.formats.files import read_clean, write
from tests.treebank.formats.strategies import dependency_trees, phrase_trees
from treebank.alignment import carry_over
from treebank.errors import InputError
from treebank.formats.validation import check_ancestry
from treebank.sentence import Sentence, Token
from treebank.tree import Tree


def dependencies(text):
    """From "form/head/edge …"."""
    forms, heads, edges = zip(*(word.split("/") for word in text.split()), strict=True)
    tokens = tuple(Token(form, form.lower(), "X") for form in forms)
    return Sentence("1", tokens, Tree((-1, *map(int, heads)), ("", *edges)), file="new.conllu", line=7)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("-LRB-", "("),
        ("]", "-RSB-"),
        ("``", "„"),
        ("''", '"'),
        ("’s", "'s"),
        (r"1\/2", "1/2"),
        (normalize("NFD", "Füße"), "Füße"),
        ("...", "…"),
        ("10\u00a0000", "10 000"),
    ],
)
def test_another_spelling_changes_only_the_form(theirs, ours):
    parsed = Sentence("1", (Token(theirs, "lemma", "TAG"),), Tree((-1, 0), ("", "root")))
    assert carry_over(parsed, [ours]) == Sentence("1", (Token(ours, "lemma", "TAG"),), parsed.tree)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("an/4/det e/4/nn -/4/punct mail/5/subj came/0/root", "an/2/det e-mail/3/subj came/0/root"),
        ("very/2/adv well/4/adv -/4/punct known/0/root", "very/2/adv well-known/0/root"),
        ("Mr/3/nn ./4/punct X/4/subj left/0/root", "Mr./2/nn X/3/subj left/0/root"),
        ("we/2/subj left./0/root", "we/2/subj left/0/root ./2/"),
    ],
)
def test_dependencies_follow_a_cut_or_a_merge(theirs, ours):
    expected = dependencies(ours)
    carried = carry_over(dependencies(theirs), expected.forms)
    assert (carried.forms, carried.tree) == (expected.forms, expected.tree)


def test_a_phrase_that_a_merge_empties_is_dropped():
    [parsed] = read_clean("(S (NP (ADJP (ADVP (RB well)) (HYPH -) (JJ known)) (NNS facts)) (VP (VBP hold)))")
    [expected] = read_clean("(S (NP (ADJP (JJ well-known)) (NNS facts)) (VP (VBP hold)))")
    assert carry_over(parsed, expected.forms) == expected


@pytest.mark.parametrize(
    ("theirs", "ours", "cause"),
    [
        (
            "do/3/aux n't/3/neg go/0/root",
            "don't go",
            "'do' + \"n't\" is \"don't\" in the corpus, and its parts",
        ),
        ("cannot/0/root", "can not", "no one part is the word"),
        ("ca/0/root n't/1/neg", "can 't", "the cuts overlap"),
        ("Go/0/root", "go", "its characters are not those"),
    ],
)
def test_a_guess_is_refused_with_file_line_and_cause(theirs, ours, cause):
    with pytest.raises(InputError, match=r"^new\.conllu:7: ") as refusal:
        carry_over(dependencies(theirs), ours.split())
    assert cause in refusal.value.cause


@st.composite
def sentences(draw, letters):
    forms = draw(st.lists(st.text(letters, min_size=1, max_size=2), min_size=1, max_size=7))
    tree = draw(dependency_trees(len(forms)) | phrase_trees(len(forms)))
    return Sentence("1", tuple(Token(form, tag="X") for form in forms), tree)


@given(sentences("a.-"), st.data())
def test_any_other_cuts_give_a_sound_tree_over_the_corpus_forms_or_a_refusal(parsed, data):
    text = "".join(parsed.forms)
    cuts = {len("".join(parsed.forms[:count])) for count in range(len(parsed.forms))}
    cuts = sorted(cuts ^ data.draw(st.sets(st.integers(1, len(text)), max_size=3)) | {len(text)})
    forms = tuple(text[start:end] for start, end in pairwise(cuts))
    try:
        carried = carry_over(parsed, forms)
    except InputError:
        assume(False)
    tree = carried.tree
    assert (carried.forms, tree.token_count) == (forms, len(forms))
    check_ancestry(tree.parents, lambda node: (str(node), 0))
    assert all(tree.children[len(forms) + 1 :])
    assert tree.is_dependency or not any(tree.children[1 : len(forms) + 1])


@given(sentences("ab"), st.data())
def test_cutting_off_punctuation_and_merging_it_again_gives_the_same_tree(sentence, data):
    number = data.draw(st.integers(1, len(sentence.tokens)))
    before, word, after = sentence.tokens[: number - 1], sentence.token(number), sentence.tokens[number:]
    parsed = Sentence("1", (*before, word._replace(form=word.form + "."), *after), sentence.tree)
    cut = carry_over(parsed, [*sentence.forms[:number], ".", *sentence.forms[number:]])
    merged = carry_over(cut, parsed.forms)
    assert (merged.tokens, merged.tree.parents, merged.tree.edges) == (
        parsed.tokens,
        parsed.tree.parents,
        parsed.tree.edges,
    )


def test_the_other_spelling_does_not_come_back_in_an_export():
    [parsed] = read_clean("1\t``\t_\tPUNCT\t_\t_\t0\troot\t_\t_\n\n")
    assert "1\t„\t" in write([carry_over(parsed, ["„"])], "conllu")[0]
