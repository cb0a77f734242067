import io
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srl.engine.finding import Finder, train
from srl.engine.finding.nodes import Nodes
from srl.engine.finding.paths import walk
from treebank import formats
from treebank.errors import WorkbenchError
from treebank.frames import Argument, Frame
from treebank.role_scores import score_roles
from treebank.sentence import Sentence, Token
from treebank.tree import Tree


def control(subject, verb, sense="{}.01"):
    """As in "birds try sing .", where both verbs have the subject."""
    tokens = Token(subject, tag="NN"), Token("try", tag="VB"), Token(verb, tag="VB"), Token(".", tag=".")
    tree = Tree((-1, 2, 0, 2, 2), ("", "subj", "root", "comp", "punct"))
    frames = (
        Frame(2, sense.format("try"), (Argument(1, "A0"), Argument(3, "A1"))),
        Frame(3, sense.format(verb), (Argument(1, "A0"),)),
    )
    return Sentence(verb, tokens, tree, frames)


def bracketed(subject, verb):
    text = f"(S (NP (NN {subject})) (VP (VB try) (S (VP (VB {verb})))) (. .))"
    (sentence,) = formats.open_file(text.encode(), "brackets").read()
    return replace(sentence, frames=control(subject, verb).frames)


def outline(frames):
    return [(frame.predicate, frame.sense, [token for token, _ in frame.arguments]) for frame in frames]


def read(path, count=None):
    return list(islice(formats.open_file(path.read_bytes(), path.name).read(), count))


WORDS = [("birds", "sing"), ("dogs", "bark"), ("cats", "purr"), ("we", "go"), ("you", "run")] * 2
GOLD = [control(*words) for words in WORDS]
QUERY = control("rivers", "flow")
FOUND = [(2, "try.01", [1, 3]), (3, "flow.01", [1])]


@pytest.fixture(scope="module")
def finder():
    return train(GOLD)


@pytest.mark.parametrize("trained_on", [control, bracketed])
@pytest.mark.parametrize("asked_of", [control, bracketed])
def test_frames_are_found_in_either_kind_of_tree(trained_on, asked_of):
    finder = train([trained_on(*words) for words in WORDS])
    (frames,) = finder.find([replace(asked_of("rivers", "flow"), frames=None)], "nothing")
    assert outline(frames) == FOUND


def test_only_what_is_given_is_read(finder):
    query = replace(QUERY, frames=(Frame(3, "wrong.07", (Argument(4, "A0"), Argument(4, "A2"))),))
    assert finder.find([query], "arguments") == [(Frame(3, "flow.01", (Argument(4, ""),)),)]
    assert finder.find([query], "predicates") == [(Frame(3, "flow.01", (Argument(1, ""),)),)]
    assert outline(*finder.find([query], "nothing")) == FOUND


def test_no_sentences_and_no_marked_predicates(finder):
    assert finder.find([], "nothing") == []
    assert finder.find([replace(QUERY, frames=None)], "predicates") == [()]


def test_a_lemma_with_hundreds_of_senses_keeps_the_commonest():
    rare = [control("we", "go", f"{{}}.{number}") for number in range(300)]
    finder = train([*rare, *GOLD])
    assert len(finder.senses.inventory["try"]) == 40
    assert outline(finder.find([QUERY], "arguments")[0])[0] == FOUND[0]


def test_a_corpus_without_senses_gives_none():
    finder = train([control(*words, sense="") for words in WORDS])
    assert outline(*finder.find([QUERY], "nothing")) == [(2, "", [1, 3]), (3, "", [1])]


@pytest.mark.parametrize("sentences", [[], [replace(QUERY, frames=())]])
def test_a_corpus_without_predicates_finds_none(sentences):
    assert train(sentences).find([QUERY], "nothing") == [()]


def test_unannotated_sentences_teach_nothing(finder):
    other = train([*[replace(QUERY, frames=None)] * 20, *GOLD])
    np.testing.assert_equal(other.arrays(), finder.arrays())


@pytest.mark.parametrize(("trained_for", "asked"), [("arguments", "predicates"), ("predicates", "nothing")])
def test_a_finder_that_was_not_trained_is_refused(trained_for, asked):
    with pytest.raises(WorkbenchError, match=f"not trained for input that gives {asked}"):
        Finder.from_arrays(train(GOLD, trained_for).arrays()).find([QUERY], asked)


@given(st.lists(st.integers(0, 100), min_size=1, max_size=12))
def test_each_path_is_the_trees_own(choices):
    parents = (-1, *(choice % node for node, choice in enumerate(choices, 1)))
    tree = Tree(parents, ("",) * len(parents))
    nodes = Nodes([Sentence("s", (Token("w"),) * len(choices), tree)])
    paths = walk(nodes, nodes.words)
    assert len(set(paths.pairs())) == len(paths.end) >= len(choices)
    for predicate, end, top in np.column_stack(paths[:3]) - nodes.roots[0]:
        assert top == tree.common_ancestor([predicate, end])


def test_a_hundred_real_sentences_are_useful_and_the_finder_can_be_stored(corpora):
    finder = train(read(corpora / "roles-other/de-dev.conllu", 100))
    sentences = read(corpora / "roles-other/de-test.conllu", 200)
    found = finder.find(sentences, "nothing")
    score = score_roles((s.frames, f) for s, f in zip(sentences, found, strict=True) if s.frames is not None)
    assert score.predicates.f1 > 0.85
    assert score.unlabelled.f1 > 0.75

    archive = io.BytesIO()
    np.savez(archive, **finder.arrays())
    loaded = Finder.from_arrays(np.load(io.BytesIO(archive.getvalue()), allow_pickle=False))
    assert [loaded.find([sentence], "nothing")[0] for sentence in sentences] == found
