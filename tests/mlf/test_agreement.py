import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlf.agreement import fact_differences
from mlf.inventory import DEFAULT_INVENTORY

tokens = st.lists(st.integers(1, 3), min_size=1, max_size=3).map(tuple)
keys = st.sets(st.tuples(st.sampled_from(["evt", "prop", "poss", "same"]), tokens), max_size=8)


@pytest.mark.parametrize(
    ("one", "other", "causes"),
    [
        (("evt", (2, 1, 4)), ("evt", (2, 0, 4)), [("arguments", "evt")]),
        (("poss", (1, 2)), ("poss", (2, 1)), [("arguments", "poss")]),
        (("object", (2,)), ("evt", (2, 1)), [("type", "evt", "object")]),
        (("object", (2,)), ("holds", (2,)), [("missing", "object"), ("missing", "holds")]),
        (("prop", (3, 4)), ("prop", (5, 4)), [("missing", "prop"), ("missing", "prop")]),
    ],
)
def test_which_facts_are_rivals(one, other, causes):
    found = fact_differences({one}, {other}, DEFAULT_INVENTORY)
    assert [(cause.kind, *cause.labels) for cause, _, _ in found] == causes


@given(keys, keys)
def test_each_unshared_fact_is_in_exactly_one_difference(one, other):
    found = list(fact_differences(one, other, DEFAULT_INVENTORY))
    assert sorted(each.first for each in found if each.first) == sorted(one - other)
    assert sorted(each.second for each in found if each.second) == sorted(other - one)
