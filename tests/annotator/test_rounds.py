import pytest
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied

from annotator.annotations import StaleSave, adjudicate, current_gold, history
from annotator.models import Round
from annotator.rounds import dispute_version, round_of, set_plan, withheld
from annotator.schemes import extend_scheme
from mlf.facts import Fact, Identifier
from mlf.inventory import FactType
from tests.annotator.samples import annotate, clauses, correct_roles, mlfs
from treebank.frames import Argument, Frame

HOLDS = (Fact("holds", (Identifier("e", 2),)),)


@pytest.fixture
def corpus(project, import_files):
    return import_files(project, {"a.conllu": clauses(100)})


@pytest.fixture
def sentence(corpus):
    for task in ("mlf", "roles"):
        set_plan(corpus, task, double_share=100)
    return corpus.sentences.get(number=1)


@pytest.fixture
def second(project):
    user = User.objects.create_user("second")
    project.memberships.create(user=user, role="annotator")
    return user


@pytest.fixture
def dispute(sentence, annotator, second):
    annotate(sentence, annotator, "not(e-2)")
    annotate(sentence, second, "holds(e-2)")
    return round_of(sentence, "mlf")


@pytest.fixture
def decided(project, sentence, dispute, curator):
    return adjudicate(project, sentence, "mlf", curator, HOLDS, version=dispute_version(dispute))


@pytest.mark.parametrize(("double", "unassisted"), [(0, 0), (10, 50), (40, 25), (100, 100)])
def test_even_a_small_corpus_gets_the_shares_asked_for(corpus, double, unassisted):
    set_plan(corpus, "mlf", double_share=double, unassisted_share=unassisted)
    assert Round.objects.count() == pytest.approx(double, abs=1)
    assert withheld("mlf").count() == pytest.approx(double * unassisted / 100, abs=1)


def test_a_new_plan_leaves_gold_and_begun_rounds_alone(corpus, sentence, annotator):
    annotate(sentence, annotator, "not(e-2)")
    set_plan(corpus, "mlf", double_share=0)
    assert [each.sentence for each in Round.objects.filter(task="mlf")] == [sentence]
    annotate(single := corpus.sentences.get(number=2), annotator, "not(e-2)")
    set_plan(corpus, "mlf", double_share=100)
    assert not single.rounds.filter(task="mlf").exists()


def test_an_entry_is_no_gold_and_only_its_author_sees_it(sentence, annotator, second, curator):
    entry = annotate(sentence, annotator, "not(e-2)")
    assert current_gold(sentence, "mlf") is None
    assert [list(history(sentence, "mlf", each)) for each in (annotator, second, curator)] == [
        [entry],
        [],
        [],
    ]


def test_equal_entries_are_gold_until_one_of_them_changes(sentence, annotator, second):
    annotate(sentence, annotator, "not(e-2)", "holds(e-2)")
    annotate(sentence, second, "holds(e-2)", "not(e-2)")
    assert current_gold(sentence, "mlf").origin == "agreed"
    annotate(sentence, annotator, "not(e-2)")
    assert (current_gold(sentence, "mlf"), round_of(sentence, "mlf").state) == (None, "disputed")


def test_nobody_sees_the_suggestion_while_an_unassisted_entry_can_change(corpus, annotator, second):
    set_plan(corpus, "mlf", double_share=100, unassisted_share=100)
    sentence = corpus.sentences.get(number=1)
    annotate(sentence, annotator, "not(e-2)")
    annotate(sentence, second, "holds(e-2)")
    assert withheld("mlf").filter(sentence=sentence).exists()
    annotate(sentence, second, "not(e-2)")
    assert not withheld("mlf").filter(sentence=sentence).exists()
    with pytest.raises(PermissionDenied):
        annotate(sentence, second, "holds(e-2)")


def test_a_round_waits_for_all_its_annotators(corpus, annotator, second, curator):
    set_plan(corpus, "mlf", double_share=100, annotators=3)
    sentence = corpus.sentences.get(number=1)
    for user in (annotator, second, curator):
        assert current_gold(sentence, "mlf") is None
        annotate(sentence, user, "not(e-2)")
    assert current_gold(sentence, "mlf").origin == "agreed"


def test_frames_that_differ_only_in_their_sense_are_disputed(sentence, annotator, second):
    for user, sense in [(annotator, "bark.01"), (second, "bark.02")]:
        correct_roles(sentence, user, (Frame(2, sense, (Argument(1, "ARG0"),)),))
    assert round_of(sentence, "roles").state == "disputed"


def test_a_decision_is_gold_and_keeps_the_entries(sentence, decided, dispute, annotator):
    gold = current_gold(sentence, "mlf")
    assert (gold.origin, gold.revision) == ("adjudicated", decided)
    assert [each.revision.content for each in dispute.entries.all()] == [[["not", "e-2"]], [["holds", "e-2"]]]
    assert history(sentence, "mlf", annotator).count() == 3


def test_a_decision_that_missed_a_change_is_refused(project, sentence, dispute, annotator, curator):
    version = dispute_version(dispute)
    annotate(sentence, annotator)
    with pytest.raises(StaleSave):
        adjudicate(project, sentence, "mlf", curator, HOLDS, version=version)


def test_a_curator_who_can_see_the_versions_cannot_add_one(sentence, dispute, curator):
    with pytest.raises(PermissionDenied, match="Disputes"):
        annotate(sentence, curator, "not(e-2)")


def test_only_a_curator_changes_a_decision(sentence, decided, annotator, admin):
    with pytest.raises(PermissionDenied, match="only a curator"):
        annotate(sentence, annotator, "not(e-2)")
    assert annotate(sentence, admin, "not(e-2)") == current_gold(sentence, "mlf").revision


def test_an_annotator_adds_a_new_type_to_a_decision(project, sentence, decided, annotator):
    extend_scheme(project, [FactType("past", "", ("event",))])
    annotate(sentence, annotator, "holds(e-2)", "past(e-2)")
    gold = current_gold(sentence, "mlf")
    assert (gold.origin, len(gold.revision.content)) == ("adjudicated", 2)


def test_imported_gold_ends_only_rounds_that_nobody_has_entered(project, sentence, annotator, import_files):
    annotate(sentence, annotator, "not(e-2)")
    corpus = import_files(project, {"a.mlf": mlfs(2, "holds(e-2)")})
    other = corpus.sentences.get(number=2)
    assert (current_gold(sentence, "mlf"), history(sentence, "mlf", annotator).count()) == (None, 1)
    assert (current_gold(other, "mlf").origin, round_of(other, "mlf")) == ("imported", None)
