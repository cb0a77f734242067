from dataclasses import replace

import pytest

from annotator.review.seeds import seed_facts
from mlf.inventory import DEFAULT_INVENTORY
from treebank.frames import Argument, Frame
from treebank.sentence import Sentence, Token
from treebank.tree import Tree


def seeds(roles, edge="nsubj", known=None, inventory=DEFAULT_INVENTORY, tag="VERB", own_edge="root"):
    """Of a verb at token 2, whose other tokens have these roles. The first has the edge."""
    sentence = Sentence(
        "1", (Token("w", tag=tag),) * 4, Tree((-1, 2, 0, 2, 2), ("", edge, own_edge, "obj", "obl"))
    )
    arguments = tuple(Argument(*each) for each in zip((1, 3, 4), roles.split(), strict=False))
    facts = seed_facts(sentence, [Frame(2, "v.01", arguments)], inventory, {"v.01": known} if known else {})
    return [" ".join([fact.type, *(str(each or "_") for each in fact.identifiers)]) for fact in facts]


@pytest.mark.parametrize(
    ("roles", "edge", "known", "expected"),
    [
        ("ARG0 ARG2 ARG1", "nsubj", None, "e-2 i-1 i-4 i-3"),
        ("A0 A1 AM-TMP", "SBJ", None, "e-2 i-1 i-3"),
        ("ARG1 ARGM-TMP ARG0", "nsubj:pass", None, "e-2 i-4 i-1"),
        ("ARG1", "nsubj:pass", None, "e-2 _ i-1"),
        ("ARG1", "nsubj", ["ARG0", "ARG1"], "e-2 i-1"),
        ("ARG1", "dep", ["ARG1"], "e-2 i-1"),
        ("R-ARG1 ARG1", "nsubj", None, "e-2 i-3"),
        ("ARG0 ARG1 ARG1", "nsubj", None, "e-2 i-1 i-3"),
    ],
)
def test_core_arguments_stand_in_order(roles, edge, known, expected):
    assert seeds(roles, edge, known) == [f"evt {expected}"]


def test_a_frame_without_core_arguments_seeds_nothing():
    assert seeds("") == seeds("ARGM-TMP") == []


@pytest.mark.parametrize(
    ("tag", "edge"), [("NN", "obj"), ("ADJ", "root"), ("AUX", "cop"), ("VBZ", "aux:pass")]
)
def test_only_full_verbs_seed_events(tag, edge):
    assert seeds("ARG0 ARG1", tag=tag, own_edge=edge) == []


def test_the_type_is_found_by_its_shape():
    others = {name: each for name, each in DEFAULT_INVENTORY.items() if name != "evt"}
    renamed = replace(DEFAULT_INVENTORY["evt"], name="happening")
    assert seeds("ARG0", inventory=others) == []
    assert seeds("ARG0", inventory=others | {"happening": renamed}) == ["happening e-2 i-1"]
