from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics.agreement import AnnotationTask

from treebank.coefficients import coefficients


def patterns(items):
    """An item is a string with a label for each coder, and a dot for none."""
    return Counter(
        tuple((str(coder), label) for coder, label in enumerate(item) if label != ".") for item in items
    )


def nltk_task(items):
    triples = [(c, i, label) for i, item in enumerate(items) for c, label in enumerate(item) if label != "."]
    return AnnotationTask(triples)


def tables(labels):
    return st.integers(2, 4).flatmap(
        lambda coders: st.lists(st.text(labels, min_size=coders, max_size=coders), min_size=1, max_size=15)
    )


def test_a_worked_table_of_two_people():
    # Observed 0.6, by chance 0.6 · 0.7 + 0.4 · 0.3 = 0.54; pooled, the labels occur 130 and 70 times.
    found = coefficients(patterns(["yy"] * 45 + ["yn"] * 15 + ["ny"] * 25 + ["nn"] * 15))
    assert found == pytest.approx((0.06 / 0.46, 1 - 0.4 / (2 * 130 * 70 / (200 * 199))))


def test_krippendorffs_example_with_four_observers_and_missing_values():
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    items = ["".join(labels) for labels in zip(*observers, strict=True)]
    assert coefficients(patterns(items)).alpha == pytest.approx(0.743, abs=0.0005)


def test_pairs_that_share_no_item_weigh_by_their_items():
    # One pair agrees on its 4 items, the other on neither of its 2. Each expects a half by chance.
    found = coefficients(patterns(["aa..", "aa..", "bb..", "bb..", "..ab", "..ba"]))
    assert found.kappa == pytest.approx((4 / 6 - 0.5) / 0.5)


@pytest.mark.parametrize("items", [[], ["a."], ["aa", "aa"], ["aa", "b."]])
def test_both_are_undefined_without_two_labels_on_shared_items(items):
    assert coefficients(patterns(items)) == (None, None)


def test_kappa_alone_is_undefined_if_each_pair_keeps_to_one_label():
    assert coefficients(patterns(["aa..", "..bb"])) == (None, 1)


@given(tables("abc"))
def test_on_a_complete_table_kappa_is_nltks(items):
    varied = len(set("".join(items))) > 1
    expected = pytest.approx(nltk_task(items).multi_kappa()) if varied else None
    assert coefficients(patterns(items)).kappa == expected


@given(tables("abc."))
def test_with_gaps_alpha_is_nltks(items):
    shared = "".join(item for item in items if len(item.replace(".", "")) > 1)
    expected = pytest.approx(nltk_task(items).alpha()) if len(set(shared) - {"."}) > 1 else None
    assert coefficients(patterns(items)).alpha == expected
