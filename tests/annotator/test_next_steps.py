import pytest
from django.utils import timezone

from annotator.models import Draft, Flag
from annotator.rounds import set_plan
from tests.annotator.samples import annotate, clause, clauses


@pytest.fixture
def corpus(project, import_files):
    return import_files(project, {"a.conllu": clauses(2)})


@pytest.fixture
def steps(project, as_user):
    """{title: step}, each leading to a page that the person may open."""

    def offered(user):
        client = as_user(user)
        found = client.get(project.get_absolute_url()).context["steps"]
        assert all(client.get(step.url, follow=True).status_code == 200 for step in found)
        return {step.title: step for step in found}

    return offered


def test_steps_follow_the_role(corpus, steps, viewer, annotator, curator):
    Flag.objects.create(sentence=corpus.sentences.first(), user=annotator)
    assert list(steps(viewer)) == ["Browse the sentences", "Read the guide"]
    assert list(steps(annotator)) == ["Start annotating", "Read the guide"]
    assert list(steps(curator)) == ["Look at the flags", "Start annotating", "Read the guide"]


def test_a_lone_admin_is_told_what_the_project_lacks(corpus, steps, admin):
    corpus.setups.update(suggestion_set=None)
    assert list(steps(admin))[2:] == ["Choose rules", "Invite annotators"]


def test_an_annotator_goes_on_where_they_were(project, corpus, steps, annotator, import_files):
    later = import_files(project, {"b.conllu": clauses(3)}, name="Later")
    annotate(later.sentences.first(), annotator)
    assert steps(annotator)["Go on annotating"].reason == "Later, MLF: 2 sentences waiting."


def test_only_its_author_is_led_to_a_draft(corpus, steps, annotator, curator):
    fields = {"task": "roles", "key": "a", "content": [], "version": 0, "written_at": timezone.now()}
    Draft.objects.create(sentence=corpus.sentences.first(), user=annotator, **fields)
    assert steps(annotator)["Finish your draft"].url.endswith("/roles/")
    assert "Finish your draft" not in steps(curator)


def test_a_curator_is_led_to_training_and_export(project, steps, curator, import_files):
    corpus = import_files(project, {"a.conllu": clause("1", role="ARG0") + clause("2")})
    corpus.sentences.get(number=2).gold.all().delete()
    for sentence in corpus.sentences.all():
        annotate(sentence, curator)
    assert list(steps(curator)) == ["Go on annotating", "Train a role model", "Export the gold"]


def test_a_curator_is_led_to_the_disputes(corpus, steps, curator, annotator, admin, as_user):
    set_plan(corpus, "mlf", double_share=100)
    annotate(corpus.sentences.first(), annotator)
    annotate(corpus.sentences.first(), admin, "not(e-2)")
    assert [step.reason for step in steps(curator).values()][:2] == [
        "The annotators differ on 1 sentence.",
        f"{corpus}, MLF: 1 sentence waiting.",
    ]
    assert "1 disputed</a>" in as_user(annotator).get(corpus.project.get_absolute_url()).text
