import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.splits import Trial, plan_trial
from tests.annotator.samples import clauses
from treebank.errors import WorkbenchError

KEYS = st.frozensets(st.integers(1, 40))


@pytest.fixture
def with_gold(project, import_files):
    return lambda count: import_files(project, {"a.conllu": clauses(count, role="ARG0")})


def keys(corpus, *splits):
    return set(corpus.sentences.filter(split__in=splits).values_list("pk", flat=True))


@given(KEYS, KEYS)
def test_each_held_out_sentence_is_scored_once_by_a_model_that_never_saw_it(training, held_out):
    rounds = list(Trial(training, held_out, "").rounds())
    assert sorted(key for _, fold in rounds for key in fold) == sorted(held_out)
    assert all(lesson <= training and lesson.isdisjoint(fold) for lesson, fold in rounds)


def test_a_corpus_trains_on_train_and_is_judged_on_dev(with_gold):
    corpus = with_gold(300)
    trial = plan_trial("roles", [corpus], corpus)
    assert (trial.training, trial.held_out) == (keys(corpus, "train"), keys(corpus, "dev"))


def test_with_little_dev_it_is_cross_validated_without_the_test_split(with_gold):
    corpus = with_gold(60)
    assert keys(corpus, "test")
    assert plan_trial("roles", [corpus], corpus).held_out == keys(corpus, "train", "dev")


def test_what_the_rival_has_seen_is_not_scored(with_gold):
    corpus = with_gold(60)
    assert plan_trial("roles", [corpus], corpus, seen=keys(corpus, "train")).held_out == keys(corpus, "dev")


def test_named_corpora_are_used_whole(with_gold):
    trial = plan_trial("roles", [with_gold(30)], with_gold(20))
    assert (len(trial.training), len(trial.held_out)) == (30, 20)


def test_unannotated_sentences_teach_nothing(with_gold):
    corpus = with_gold(5)
    with pytest.raises(WorkbenchError, match="no gold"):
        plan_trial("mlf", [corpus], corpus)
