"""Each construction is learned from a few sentences, and tried on words that the gold lacks."""

import pytest

from learner.engine.refined import learn
from mlf.inventory import DEFAULT_INVENTORY
from mlf.rules import Interpreter, parse, render
from mlf.rules.syntax import ClassName
from tests.learner.engine.examples import example

# In a sketch, `#` stands for a number that makes the word a new one.
TRANSITIVE = "(S (N:SB a#) (V:HD v#) (N:OA b#))", "evt(v#,e-2,[i-1,i-3])"
INTRANSITIVE = "(S (N:SB a#) (V:HD v#))", "evt(v#,e-2,[i-1])"
CONSTRUCTIONS = {
    "unsaid arguments": [
        TRANSITIVE,
        INTRANSITIVE,
        ("(S (V:HD v#) (N:OA b#))", "evt(v#,e-1,[_,i-2])"),
        ("(S (V:HD v#) (ADV:MO m#))", "evt(v#,e-1,[])"),
    ],
    "control": [
        (
            "(S (N:SB a#) (V:HD promises) (N:DA b#) (VP:OC (INF:HD w#)))",
            "evt(promises,e-2,[i-1,i-3,e-4]) evt(w#,e-4,[i-1])",
        ),
        (
            "(S (N:SB a#) (V:HD tells) (N:DA b#) (VP:OC (INF:HD w#)))",
            "evt(tells,e-2,[i-1,i-3,e-4]) evt(w#,e-4,[i-3])",
        ),
    ],
    "relative clauses": [
        TRANSITIVE,
        ("(NP (N:HD a#) (S:RC (REL:SB who) (V:HD v#) (N:OA b#)))", "evt(v#,e-3,[i-1,i-4])"),
        ("(NP (N:HD a#) (S:RC (REL:OA who) (N:SB b#) (V:HD v#)))", "evt(v#,e-4,[i-3,i-1])"),
    ],
    "coordination": [
        INTRANSITIVE,
        (
            "(S (N:SB a#) (V:HD v#) (KON:CD and) (VP:CJ (V:HD w#)))",
            "evt(v#,e-2,[i-1]) evt(w#,e-4,[i-1]) member(e-2,e-3) member(e-4,e-3)",
        ),
        (
            "(S (N:SB a#) (V:HD v#) (KON:CD and) (S:CJ (N:SB b#) (V:HD w#)))",
            "evt(v#,e-2,[i-1]) evt(w#,e-5,[i-4]) member(e-2,e-3) member(e-5,e-3)",
        ),
    ],
}


def filled(sketches, number):
    return [example(*(text.replace("#", str(number)) for text in sketch)) for sketch in sketches]


def learned(sketches):
    gold = [each for number in range(20) for each in filled(sketches, number)]
    return parse(render(learn(gold, DEFAULT_INVENTORY)))


def assert_right_on_new_words(rule_set, sketches):
    for sentence, gold in filled(sketches, 99):
        found = {each.fact.key for each in Interpreter(rule_set).interpret(sentence)}
        assert found == {fact.key for fact in gold.facts}


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_a_construction_is_learned(name):
    assert_right_on_new_words(learned(CONSTRUCTIONS[name]), CONSTRUCTIONS[name])


def test_tags_that_the_gold_uses_alike_become_a_class():
    nouns = ("NE", "NN", "NNS", "PRO")
    sketches = [(f"(NP (ADJ:NK a#) ({tag}:HD n#) (S:RC (V:HD v#)))", "poss(i-2,e-3)") for tag in nouns]
    rule_set = learned(sketches)
    (rule,) = rule_set.rules
    (name,) = rule.conditions[0].tests[0].values
    assert isinstance(name, ClassName)
    assert rule_set.classes[name.name] == nouns
    assert_right_on_new_words(rule_set, sketches)


@pytest.mark.parametrize("condition", ["v = [draft: evt]", "drafted(v,s,[fun: 'evt/1'])"])
def test_a_written_rule_that_consults_the_draft_still_matches_after_relearning(condition):
    start = parse(
        "v = [cat: V] & s = [cat: N] & lp(s,v) ==> evt(v,[s]).\n"
        f"revise evt.\nrule (weight: 100): {condition} ==> not(v).\n"
    )
    gold = [each for number in range(120) for each in filled([INTRANSITIVE], number)]
    [(sentence, _)] = filled([INTRANSITIVE], 999)
    relearned = parse(render(learn(gold, DEFAULT_INVENTORY, start=start)))
    assert ("not", (2,)) in {each.fact.key for each in Interpreter(relearned).interpret(sentence)}
