import pytest

from mlf.facts import Fact, Identifier
from mlf.inventory import DEFAULT_INVENTORY
from mlf.notation import parse_fact
from mlf.validation import findings, malformed

FORMS = ("cats", "and", "dogs", "play")
CATS, PLAY = Identifier("i", 1), Identifier("e", 4)


@pytest.mark.parametrize(
    ("fact", "cause"),
    [
        (Fact("thing", (CATS,)), "not a fact type"),
        (Fact("object", ()), "unsaid"),
        (Fact("poss", (None, CATS)), "unsaid"),
        (Fact("object", (CATS, CATS)), "takes 0, not 1"),
        (Fact("evt", (PLAY, CATS, None)), "cannot end in an unsaid one"),
        (Fact("object", (Identifier("i", 5),)), "no token 5"),
        (Fact("object", (Identifier("i", 0),)), "no token 0"),
        (Fact("object", (Identifier("i)", 1),)), "not an identifier"),
        (Fact("object", (Identifier("i", 1, -1),)), "not an identifier"),
    ],
)
def test_malformed_facts(fact, cause):
    assert cause in malformed(fact, len(FORMS), DEFAULT_INVENTORY)


def test_an_open_list_takes_any_number_of_arguments():
    assert malformed(Fact("evt", (PLAY, None, None, None, CATS)), 4, DEFAULT_INVENTORY) is None


@pytest.mark.parametrize(
    ("text", "messages"),
    [
        ("object(cats,r-1,i-1) member(i-1,i-2) evt(play,e-4,[i-2]) arg(r-1,e-4)", []),
        ("evt(play,e-4,[i-1,i-1])", ["no fact introduces i-1"]),
        ("evt(play,e-4,[]) not(e-4.1)", ["no fact introduces e-4.1"]),
        ("evt(play,i-4,[])", ["evt introduces e-4, not i-4"]),
        ("evt(play,e-4,[e-4])", ["e-4 is related to itself"]),
        ("object(cats,r-1,i-1) evt(play,e-4,[]) evt(play,e-4,[i-1])", ["e-4 already has another evt"]),
        ("object(cats,r-1,i-1) evt(play,e-4,[]) evt(play,e-4.1,[i-1])", []),
    ],
)
def test_findings(text, messages):
    facts = [parse_fact(fact, FORMS, DEFAULT_INVENTORY) for fact in text.split()]
    assert [finding.message for finding in findings(facts, DEFAULT_INVENTORY)] == messages
