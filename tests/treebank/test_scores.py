import pytest
from hypothesis import given
from hypothesis import strategies as st

from treebank.scores import Counts


def test_shares_of_nothing_are_zero():
    for counts in Counts(), Counts(0, 3, 0), Counts(0, 0, 3):
        assert (counts.precision, counts.recall, counts.f1) == (0, 0, 0)


@given(st.integers(1, 99), st.integers(0, 99), st.integers(0, 99))
def test_f1_is_the_harmonic_mean(right, wrong, missed):
    counts = Counts(right, right + wrong, right + missed)
    assert counts.f1 == pytest.approx(2 / (1 / counts.precision + 1 / counts.recall))
