from hypothesis import given
from hypothesis import strategies as st

from treebank.frames import Argument, Frame
from treebank.role_scores import NO_ROLE, score_roles
from treebank.scores import Counts

triples = st.sets(st.tuples(st.integers(1, 3), st.integers(1, 3), st.sampled_from(["A0", "A1", "A2"])))


def frames(*triples):
    return [Frame(predicate, "", (Argument(token, role),)) for predicate, token, role in triples]


@given(triples, triples)
def test_counts_are_those_of_the_sets_of_arguments(gold, system):
    score = score_roles([(frames(*gold), frames(*system))])
    assert score.labelled == Counts(len(gold & system), len(system), len(gold))


def test_confusion_tells_wrong_from_missed_and_spurious():
    gold = frames((2, 1, "A0"), (2, 1, "A2"), (2, 3, "A1"))
    system = frames((2, 1, "A2"), (2, 3, "A2"), (4, 3, "A1"))
    assert score_roles([(gold, system)]).confusion == {
        ("A2", "A2"): 1,
        ("A1", "A2"): 1,
        ("A0", NO_ROLE): 1,
        (NO_ROLE, "A1"): 1,
    }


def test_the_commonest_role_comes_first():
    gold = frames((2, 1, "A0"), (2, 3, "A1"), (4, 3, "A1"))
    score = score_roles([(gold, gold[:2])])
    assert score.accuracy == 2 / 3
    assert list(score.by_role.items()) == [("A1", Counts(1, 1, 2)), ("A0", Counts(1, 1, 1))]


def test_nothing_scores_zero():
    assert score_roles([]).accuracy == 0


def test_a_wrong_sense_costs_one_dependency_and_spares_the_arguments():
    arguments = (Argument(1, "A0"), Argument(3, "A1"))
    gold = [Frame(2, "play.01", arguments), Frame(4, "go.01")]
    system = [Frame(2, "play.02", arguments), Frame(4, "go.01"), Frame(5, "be.01", (Argument(1, "A1"),))]
    score = score_roles([(iter(gold), iter(system))])
    assert (score.predicates, score.senses) == (Counts(2, 3, 2), Counts(1, 3, 2))
    assert (score.unlabelled, score.semantic) == (Counts(2, 3, 2), Counts(3, 6, 4))


def test_any_sense_is_right_where_gold_has_none():
    assert score_roles([([Frame(2)], [Frame(2, "play.01"), Frame(3)])]).senses == Counts(1, 2, 1)
