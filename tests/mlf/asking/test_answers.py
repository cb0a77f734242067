import pytest

from mlf.asking.answers import Inquiry
from mlf.asking.implied import with_implied_types
from mlf.inventory import DEFAULT_INVENTORY
from mlf.patterns import parse_pattern
from tests.mlf.asking.sentences import annotated

GROUP = annotated(
    "Ann and Bob sell old lamps and two bike locks",
    "object(Ann,r-1,i-1) object(Bob,r-3,i-3) member(i-1,i-2) member(i-3,i-2) evt(sell,e-4,[i-2,i-7]) "
    "prop(old,r-5,i-6) object(lamps,r-6,i-6) member(i-6,i-7) member(i-10,i-7) quant(two,r-8,i-10) "
    "compound_noun(i-9,i-10) object(locks,r-10,i-10)",
)
PRONOUN = annotated(
    "Ann takes the red tape and winds it",
    "object(Ann,r-1,i-1) evt(takes,e-2,[i-1,i-5]) prop(red,r-4,i-5) object(tape,r-5,i-5) "
    "evt(winds,e-7,[i-1,i-8]) object(it,r-8,i-8) same(i-8,i-5)",
)
CIRCUMSTANCES = annotated(
    "Ann rode slowly in the park in April because Bob left",
    "evt(rode,e-2,[i-1]) object(Ann,r-1,i-1) prop(slowly,r-3,e-2) prep(in,r-4,[e-2,i-6]) "
    "prep(in,r-7,[e-2,i-8]) link(because,r-9,[e-2,e-11]) evt(left,e-11,[i-10])",
)


def replies(sentence, text, missing=0):
    return Inquiry(parse_pattern(text, with_implied_types(DEFAULT_INVENTORY))).replies(*sentence, missing)


def texts(sentence, text, missing=0):
    return [answer.text for reply in replies(sentence, text, missing) for answer in reply.answers]


@pytest.mark.parametrize(
    ("sentence", "pattern", "expected"),
    [
        (GROUP, "evt(sell,E,[X,Y]), object(Bob,_,X)", ["old lamps and two bike locks"]),
        (GROUP, "evt(sell,E,[_,?Y]), object(locks,_,Y)", ["two bike locks"]),
        (GROUP, "evt(sell,E,[_,Y]), quant(_,?Q,Y), object(locks,_,Y)", ["two"]),
        (GROUP, "evt(sell,E,[?X,Y]), prop(old,_,Y), object(locks,_,Y)", []),
        (GROUP, "evt(sell,E,[X,Y])", ["Ann and Bob", "old lamps and two bike locks"]),
        (GROUP, "prop(old,_,?X)", ["lamps"]),
        (PRONOUN, "evt(winds,E,[_,?Y])", ["red tape"]),
        (PRONOUN, "evt(winds,E,[?X,Y]), object(tape,_,Y)", ["Ann"]),
        (CIRCUMSTANCES, "evt(rode,E,_), where(E,?X)", ["in the park"]),
        (CIRCUMSTANCES, "evt(rode,E,_), when(E,?X)", ["in April"]),
        (CIRCUMSTANCES, "evt(rode,E,_), how(E,?X)", ["slowly"]),
        (CIRCUMSTANCES, "evt(rode,E,_), why(E,?X)", ["because Bob left"]),
        (CIRCUMSTANCES, "object(Ann,_,X), where(X,?Y)", ["in the park"]),
        (CIRCUMSTANCES, "evt(left,E,_), where(E,?X)", []),
        (
            annotated("came this morning", "evt(came,e-1,[]) object(morning,r-3,i-3)"),
            "when(_,X)",
            ["this morning"],
        ),
        (annotated("Who left ?", "evt(left,e-2,[i-1])"), "evt(left,E,[?X])", []),
    ],
)
def test_answers_are_the_phrases_that_a_reader_expects(sentence, pattern, expected):
    assert texts(sentence, pattern) == expected


@pytest.mark.parametrize(
    ("text", "facts", "negated"),
    [
        ("a plays b", "", False),
        ("a plays b", "not(e-2)", True),
        ("a plays b keine", "quant(keine,r-4,i-3)", True),
        ("a plays b never", "prop(never,r-4,e-2)", True),
        ("nobody plays b", "", True),
        ("a plays b can", "evt(can,e-4,[e-2]) not(e-4)", True),
        ("a plays b wants", "evt(wants,e-4,[i-1,e-2]) not(e-4)", True),
        ("a plays b knows c", "evt(knows,e-4,[i-5,e-2]) not(e-4)", False),
    ],
)
def test_negation_is_marked_and_can_be_asked_for(text, facts, negated):
    sentence = annotated(text, f"evt(plays,e-2,[i-1,i-3]) {facts}")
    assert [reply.negated for reply in replies(sentence, "evt(plays,E,[_,?Y])")] == [negated]
    assert bool(replies(sentence, "evt(plays,E,[_,?Y]), not(E)")) == negated


def test_what_is_affirmed_and_what_is_negated_are_kept_apart():
    sentence = annotated("plays a plays b", "evt(plays,e-1,[_,i-2]) evt(plays,e-3,[_,i-4]) not(e-1)")
    found = replies(sentence, "evt(plays,E,[_,?Y])")
    assert [(reply.answers[0].text, reply.negated) for reply in found] == [("b", False), ("a", True)]


def test_a_partial_match_names_what_it_misses():
    sentence = annotated("Musik gespielt/spielen", "evt(gespielt,e-2,[_,i-1])")
    for pattern, lacking in {
        "evt(spielen,E,[X,?Y]), object(Gerät,_,X)": "Gerät",
        "evt(abspielen,E,[_,?Y])": "abspielen",
    }.items():
        assert replies(sentence, pattern) == []
        (reply,) = replies(sentence, pattern, missing=1)
        assert (reply.answers[0].text, [goal.words for goal in reply.missing]) == ("Musik", [(lacking,)])


@pytest.mark.parametrize("pattern", ["evt(buy,E,[X,?Y]), object(Ann,_,X)", "evt(sell,E,_), when(E,?X)"])
def test_a_partial_match_needs_the_verb_and_an_answer(pattern):
    assert replies(GROUP, pattern, missing=1) == []
