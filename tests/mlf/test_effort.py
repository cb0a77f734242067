from hypothesis import given
from hypothesis import strategies as st

from mlf.effort import Effort, effort
from mlf.facts import Fact, Identifier
from mlf.files import Mlf


def fact(name, *tokens):
    return Fact(name, tuple(Identifier("i", token) for token in tokens))


FACTS = st.frozensets(
    st.builds(fact, st.sampled_from(["poss", "same"]), st.integers(1, 3), st.integers(1, 3))
)


@given(FACTS, FACTS)
def test_the_edits_account_for_every_difference(gold, suggested):
    work = effort(Mlf("1", (), tuple(gold)), suggested)
    assert work.added + work.changed == len(gold - suggested)
    assert work.deleted + work.changed == len(suggested - gold)


def test_one_wrong_fact_is_changed_into_only_one_missing_fact():
    gold = Mlf("1", (), (fact("poss", 1, 2), fact("poss", 1, 3)))
    assert effort(gold, [fact("poss", 1, 4)]) == Effort(added=1, changed=1, gold=2)


def test_typing_everything_is_one_and_uncovered_types_are_free():
    gold = Mlf("1", (), (fact("poss", 1, 2),), frozenset({"poss"}))
    assert effort(gold, [fact("same", 1, 2)]).per_fact == 1
