from dataclasses import replace

import pytest

from srl.engine.audit import audit
from tests.annotator.samples import clause
from treebank.errors import WorkbenchError
from treebank.formats import open_file
from treebank.frames import Argument, Frame

SWAPPED = {"s3", "s24", "s41"}


def read(text):
    return list(open_file(text.encode(), "a.conllu").read())


def swapped_clause(number):
    """Subjects are ARG0 and objects ARG1, but the other way round in the swapped sentences."""
    name, is_object = f"s{number}", bool(number % 2)
    role = "ARG1" if is_object != (name in SWAPPED) else "ARG0"
    return clause(name, f"Dogs{number}", role=role, edge="obj" if is_object else "nsubj")


@pytest.mark.parametrize("costs", ["learned", "hamming"])
def test_labels_swapped_on_purpose_come_first(costs):
    found = audit(read("".join(map(swapped_clause, range(60)))), costs, "B")
    assert {(each.sentence.id, each.gold, each.voted) for each in found[:3]} == {
        ("s3", "ARG0", "ARG1"),
        ("s24", "ARG1", "ARG0"),
        ("s41", "ARG0", "ARG1"),
    }
    assert found == sorted(found, key=lambda each: -each.confidence)


def test_a_token_with_two_roles_agrees_if_either_wins():
    sentences = read("".join(clause(number, role="ARG0") for number in range(6)))
    both = Frame(2, "", (Argument(1, "ARG2"), Argument(1, "ARG0")))
    assert audit([*sentences, replace(sentences[0], frames=(both,))], "hamming", "B") == []


def test_one_labelled_sentence_has_no_neighbours():
    with pytest.raises(WorkbenchError, match="at least two sentences"):
        audit(read(clause("1", role="ARG0")))
