import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner.engine.basic import learn
from learner.engine.evaluation import crossvalidate, deal
from mlf.inventory import DEFAULT_INVENTORY
from tests.learner.engine.examples import example
from treebank.errors import InputError
from treebank.scores import Counts


def nouns(tags):
    return [example(f"(NP ({tag} cat))", "object(cat,r-1,i-1)") for tag in tags]


def test_no_sentence_is_scored_by_rules_learned_from_it():
    score = crossvalidate(learn, nouns("AAABC"), DEFAULT_INVENTORY, folds=10)
    assert score.overall == Counts(right=3, found=3, gold=5)


@pytest.mark.parametrize(("tags", "folds"), [("A", 10), ("AB", 1)])
def test_too_little_to_cross_validate(tags, folds):
    with pytest.raises(InputError, match="at least 2"):
        crossvalidate(learn, nouns(tags), DEFAULT_INVENTORY, folds)


@given(st.integers(1, 40), st.integers(2, 12))
def test_folds_share_out_the_items_evenly(count, folds):
    hands = deal(range(count), folds)
    assert sorted(item for hand in hands for item in hand) == list(range(count))
    assert {len(hand) for hand in hands} <= {count // folds, count // folds + 1} - {0}


def test_the_seed_decides_the_folds():
    assert deal(range(30), 3, seed=1) == deal(range(30), 3, seed=1) != deal(range(30), 3, seed=2)
