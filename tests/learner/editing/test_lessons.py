from dataclasses import replace

import pytest

from learner.editing.lessons import lasting_lesson
from mlf.rules import Interpreter
from tests.learner.engine.examples import example
from tests.learner.engine.test_refined import GOLD, START, active, facts, learned
from treebank.errors import WorkbenchError

CLAUSE = "(S (N:SB it) (V:HD rains) (N:OA cats))"
(SUGGESTED,) = active("it", "rains", "cats")[1].facts


def taught(rule_set, fact, corrected):
    lesson = lasting_lesson(fact, corrected, Interpreter(rule_set), GOLD)
    assert not lesson.replaced
    return replace(rule_set, rules=rule_set.rules + lesson.added)


def events(rule_set, gold):
    return [tokens for name, tokens in facts(rule_set, gold) if name == "evt"]


@pytest.mark.parametrize("start", [None, START], ids=["from nothing", "from a draft"])
@pytest.mark.parametrize(("content", "expected"), [("evt(rains,e-2,[_,i-3])", [(2, 0, 3)]), ("", [])])
def test_a_correction_outlasts_relearning_from_gold_that_contradicts_it(start, content, expected):
    corrected = example(CLAUSE, content)
    rule_set = taught(learned(GOLD, start), (*corrected[1].facts, SUGGESTED)[0], corrected)
    for each in (rule_set, learned([*GOLD, *[active("it", "rains", "cats")] * 20], rule_set)):
        assert events(each, corrected) == expected
        assert events(each, active("x", "y", "z")) == [(2, 1, 3)]


def test_a_later_correction_lifts_a_veto():
    vetoing = taught(learned(GOLD, START), SUGGESTED, example(CLAUSE, ""))
    restored = active("it", "rains", "cats")
    assert events(taught(vetoing, SUGGESTED, restored), restored) == [(2, 1, 3)]


def test_a_fact_that_was_replaced_gives_no_veto():
    with pytest.raises(WorkbenchError, match="Make a rule of that one"):
        taught(learned(GOLD), SUGGESTED, example(CLAUSE, "evt(rains,e-2,[])"))
