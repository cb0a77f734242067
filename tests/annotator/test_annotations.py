from functools import partial

import pytest

from annotator.annotations import StaleSave, current_gold, history, save_annotation
from annotator.reading import setup_of
from annotator.suggestions import suggestion_for
from mlf.facts import Fact, Identifier
from tests.annotator.samples import annotate, clauses
from treebank.errors import WorkbenchError
from treebank.frames import Argument, Frame


@pytest.fixture
def corpus(project, import_files):
    return import_files(project, {"a.conllu": clauses(3)})


@pytest.fixture
def sentence(corpus):
    return corpus.sentences.get(number=2)


def test_saves_add_revisions_and_the_last_is_gold(sentence, annotator):
    annotate(sentence, annotator, "not(e-2)")
    last = annotate(sentence, annotator, "holds(e-2)")
    assert [each.content for each in history(sentence, "mlf", annotator)] == [
        [["not", "e-2"]],
        [["holds", "e-2"]],
    ]
    assert current_gold(sentence, "mlf").revision == last


@pytest.mark.parametrize("second", ["annotator", "curator"])
def test_a_stale_save_is_refused_whoever_makes_it(sentence, annotator, request, second):
    first = annotate(sentence, annotator, "not(e-2)", version=0)
    with pytest.raises(StaleSave):
        annotate(sentence, request.getfixturevalue(second), "holds(e-2)", version=0)
    assert list(history(sentence, "mlf", annotator)) == [first]


def test_a_save_sent_twice_is_stored_once(sentence, annotator):
    assert annotate(sentence, annotator, "not(e-2)", version=0) == annotate(
        sentence, annotator, "not(e-2)", version=0
    )
    assert history(sentence, "mlf", annotator).count() == 1


def test_gold_records_whether_the_suggestion_was_accepted(project, corpus, sentence, annotator):
    shown = setup_of(corpus, "mlf").suggestion_set
    facts = suggestion_for(shown, sentence)
    first = save_annotation(project, sentence, "mlf", annotator, facts[::-1], version=0, suggestion_set=shown)
    assert current_gold(sentence, "mlf").origin == "accepted"
    save_annotation(project, sentence, "mlf", annotator, facts[1:], version=first.pk, suggestion_set=shown)
    assert current_gold(sentence, "mlf").origin == "corrected"


@pytest.mark.parametrize("origin", ["accepted", "corrected"])
@pytest.mark.parametrize("with_suggestion", [True, False])
def test_gold_that_is_saved_unchanged_keeps_its_origin(
    project, corpus, sentence, annotator, origin, with_suggestion
):
    suggestions = setup_of(corpus, "mlf").suggestion_set
    save = partial(
        save_annotation, project, sentence, "mlf", annotator, suggestion_for(suggestions, sentence)
    )
    first = save(version=0, suggestion_set=suggestions if origin == "accepted" else None)
    save(version=first.pk, suggestion_set=suggestions if with_suggestion else None)
    assert current_gold(sentence, "mlf").origin == origin


@pytest.mark.parametrize(
    ("task", "content", "cause"),
    [
        ("mlf", (Fact("holds", (Identifier("e", 3),)),), "Fact 1"),
        ("mlf", (Fact("unheard_of", (Identifier("e", 2),)),), "unheard_of"),
        ("roles", (Frame(2, "", (Argument(3, "ARG0"),)),), "no token 3"),
        ("roles", (Frame(2), Frame(2, "bark.01")), "two frames"),
    ],
)
def test_what_cannot_be_stored_is_refused(project, sentence, annotator, task, content, cause):
    with pytest.raises(WorkbenchError, match=cause):
        save_annotation(project, sentence, task, annotator, content, version=0)
