import sys
from dataclasses import replace

import pytest
from hypothesis import given

from srl.engine import load, train
from srl.engine.settings import APPROACHES
from srl.engine.subtrees import ARGUMENT, PREDICATE
from tests.srl.engine.random_frames import random_corpora, sentence
from treebank.errors import InputError, WorkbenchError
from treebank.frames import Argument, Frame
from treebank.sentence import Sentence, Token
from treebank.tree import Tree

SHE_SINGS = sentence("she/N/2/subj/A0 sing/V/0/root/V")


def subtree_of(sample):
    return train([sample], "hamming").samples.subtree(0)


def test_a_sub_tree_ends_at_the_lowest_common_ancestor():
    nodes = subtree_of(sentence("say/V/0/root she/N/3/subj/A0 want/V/1/obj to/T/5/mark sing/V/3/obj/V"))
    assert [(node.lemma, node.kind) for node in nodes] == [
        ("she", ARGUMENT),
        ("sing", PREDICATE),
        ("want", 0),
    ]


def test_several_roots_meet_at_the_virtual_root():
    assert [node.token for node in subtree_of(sentence("go/V/0/root/V now/R/0/root/AM-TMP"))] == [1, 2, 0]


def test_a_noun_can_be_its_own_argument_and_a_token_keeps_its_first_role():
    frame = Frame(2, "", (Argument(2, "A0"), Argument(2, "A2")))
    (node,) = subtree_of(replace(SHE_SINGS, frames=(frame,)))
    assert (node.kind, node.role) == (PREDICATE | ARGUMENT, "A0")


def test_phrase_structure_is_compared_by_its_heads_and_forms_stand_in_for_lemmas():
    tokens = Token("Das", tag="ART"), Token("Band", tag="NN"), Token("läuft", upos="VERB")
    tree = Tree((-1, 4, 4, 5, 5, 0), ("", "NK", "NK", "HD", "SB", ""), ("NP", "S"))
    nodes = subtree_of(Sentence("1", tokens, tree, (Frame(3, "", (Argument(2, "A1"),)),)))
    assert [node[:3] for node in nodes] == [("NN", "SB", "band"), ("VERB", "S", "läuft")]


@pytest.mark.parametrize("frames", [None, (), (Frame(2),), (Frame(2, "", (Argument(1, ""),)),)])
def test_only_labelled_arguments_give_samples(frames):
    with pytest.raises(WorkbenchError, match="no predicate with a labelled argument"):
        train([replace(SHE_SINGS, frames=frames)], "hamming")


@pytest.mark.parametrize("approach", APPROACHES)
def test_labelling_guesses_senses_and_keeps_predicates_without_arguments(approach):
    model = train([SHE_SINGS], "hamming")
    bare = Frame(1, "she.01")
    query = replace(SHE_SINGS, frames=(bare, Frame(2, "sing.01", (Argument(1, ""),))))
    unannotated = replace(SHE_SINGS, frames=None)
    labelled = (Frame(1), Frame(2, "", (Argument(1, "A0"),)))
    assert model.label([unannotated, query], approach) == [(), labelled]
    assert model.label([unannotated], approach) == [()]
    assert model.label([], approach) == []


@given(random_corpora(10), random_corpora(10), random_corpora(3))
def test_a_stored_model_with_new_gold_is_the_model_of_all_the_gold(old, new, queries):
    grown, whole = load(train(old, "complex").to_bytes()).including(new), train(old + new, "complex")
    assert list(grown.neighbours(queries, 4)) == list(whole.neighbours(queries, 4))
    assert grown.label(queries, "B") == whole.label(queries, "B")


@pytest.mark.parametrize("length", [0, 3, 100, -30])
def test_a_damaged_model_is_refused(length):
    with pytest.raises(InputError, match="not a role model"):
        load(train([SHE_SINGS], "hamming").to_bytes()[:length])


def test_unknown_settings_are_refused():
    with pytest.raises(WorkbenchError, match="unknown costs 'cheap': choose from learned, binary"):
        train([SHE_SINGS], "cheap")
    model = train([SHE_SINGS], "hamming")
    with pytest.raises(WorkbenchError, match="unknown approach 'E'"):
        model.label([SHE_SINGS], "E")
    with pytest.raises(WorkbenchError, match="unknown given positions"):
        model.label([SHE_SINGS], given="words")
    with pytest.raises(WorkbenchError, match="at least 1"):
        next(model.neighbours([SHE_SINGS], 0))


def test_progress_reaches_the_total_and_can_stop_the_work():
    model, reports = train([SHE_SINGS], "hamming"), []
    queries = [sentence(f"she/N/2/subj/A0 sing/V/0/root/V now/R/2/adv/A{n}") for n in range(2)]
    model.label([SHE_SINGS, *queries], progress=lambda *report: reports.append(report))
    assert reports == [(2, 2)]
    with pytest.raises(ZeroDivisionError):
        model.label(queries, progress=lambda done, total: done / 0)


def test_importing_the_engine_does_not_import_numba(run_program):
    script = "import sys, srl.engine.settings; sys.exit('numba' in sys.modules)"
    assert run_program([sys.executable, "-c", script]).returncode == 0
