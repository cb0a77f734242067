import pytest

from annotator.acceptance import Stretch, acceptance_of
from annotator.annotations import save_annotation
from annotator.models import SuggestionSet
from annotator.reading import setup_of
from annotator.suggestions import store_suggestions
from tests.annotator.samples import annotate, clauses, mlfs
from treebank.frames import Argument, Frame

EVENT = ("evt(bark,e-2,[i-1])", "holds(e-2)")


@pytest.fixture
def corpus(project, import_files):
    return import_files(project, {"a.conllu": clauses(11), "a.mlf": mlfs(1, "holds(e-2)")})


@pytest.fixture
def save(corpus, annotator):
    """The starter rules suggest the `EVENT` and an object."""

    def save_facts(number, *facts, with_object=True, **options):
        sentence = corpus.sentences.get(number=number)
        options.setdefault("suggestion_set", setup_of(corpus, "mlf").suggestion_set)
        annotate(sentence, annotator, *facts, *[f"object(Dogs{number},r-1,i-1)"] * with_object, **options)

    return save_facts


def totals(project):
    return {each.task: each.total for each in acceptance_of(project)}


def test_a_changed_fact_is_dropped_and_added(project, save):
    save(2, "evt(bark,e-2,[_,i-1])", "holds(e-2)", "not(e-2)")
    assert totals(project) == {"mlf": Stretch(sentences=1, kept=2, dropped=1, added=2)}


def test_a_sentence_counts_once_against_its_first_suggestion(project, save):
    save(2, *EVENT)
    save(2, suggestion_set=None)
    assert totals(project) == {"mlf": Stretch(1, kept=1, dropped=2, added=0)}


def test_work_that_began_from_no_suggestion_does_not_count(project, save):
    save(1, *EVENT)
    save(2, *EVENT, suggestion_set=None)
    save(2, *EVENT[:1])
    assert totals(project) == {}


def test_roles_count_one_by_one_whatever_the_sense(project, corpus, annotator):
    sentence = corpus.sentences.get(number=1)
    shown = SuggestionSet.objects.create(layer=setup_of(corpus, "roles").layer, task="roles", source="a test")
    store_suggestions(shown, {sentence.pk: (Frame(2, "bark.01", (Argument(1, "A0"), Argument(2, "A1"))),)})
    decided = (Frame(2, "bark.02", (Argument(1, "A0"),)),)
    save_annotation(project, sentence, "roles", annotator, decided, version=0, suggestion_set=shown)
    assert totals(project) == {"roles": Stretch(1, kept=1, dropped=1, added=0)}


def test_the_curve_follows_the_order_of_the_work(project, save, viewer, as_user):
    for number in range(11, 1, -1):
        save(number, *EVENT, with_object=number < 7)
    save(11, "holds(e-2)", "evt(bark,e-2,[i-1])", with_object=False)
    [acceptance] = acceptance_of(project)
    assert acceptance.curve == [(5, 2 / 3), (10, 1)]
    [listed] = as_user(viewer).get(f"/api/projects/{project.pk}/acceptance/").data
    assert [each["share"] for each in listed["stretches"]] == [2 / 3, 1]
    page = as_user(viewer).get(project.get_absolute_url()).text
    assert all(figure in page for figure in ("83.3%", "66.7%", "25 of 30 kept"))


def test_empty_suggestions_have_no_share(project, corpus, save, viewer, as_user):
    empty = SuggestionSet.objects.create(layer=setup_of(corpus, "mlf").layer, task="mlf", source="a test")
    store_suggestions(empty, {corpus.sentences.get(number=2).pk: ()})
    save(2, suggestion_set=empty)
    assert totals(project)["mlf"].share is None
    assert "0 of 0 kept and 1 added" in as_user(viewer).get(project.get_absolute_url()).text
