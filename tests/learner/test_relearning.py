import pytest

from annotator.annotations import current_gold
from annotator.models import RuleSet
from annotator.reading import setup_of
from annotator.rule_sets import add_rule_set, read_rules, use_rule_set
from annotator.suggestions import suggestion_for
from jobs.models import Job
from learner.relearning import relearn_where_due, start_relearning
from tests.annotator.samples import annotate, clauses, mlfs


@pytest.fixture
def corpus(project, import_files):
    """Its gold negates every verb, which no starter rule foresees."""
    return import_files(project, {"a.conllu": clauses(40), "a.mlf": mlfs(30, "not(e-2)")})


def in_use(corpus):
    return setup_of(corpus, "mlf").suggestion_set.rule_set


def test_better_rules_are_promoted_with_a_report(project, corpus, admin, annotator, as_user, run_jobs):
    mine = annotate(corpus.sentences.get(number=31), annotator, "not(e-2)")
    started = as_user(admin).post(f"/api/projects/{project.pk}/relearn/", {"target": corpus.pk})
    result = run_jobs()[0].result
    assert (result["promoted"], result["overall"]["new"]["f1"], result["overall"]["in_use"]["f1"]) == (
        True,
        1,
        0,
    )
    assert result["by_type"][0]["type"] == "not"
    suggestion = suggestion_for(setup_of(corpus, "mlf").suggestion_set, corpus.sentences.get(number=40))
    assert [fact.key for fact in suggestion] == [("not", (2,))]
    assert current_gold(corpus.sentences.get(number=31), "mlf").revision == mine
    assert "was better" in as_user(admin).get(started.data["page"]).text
    assert "100.0%" in as_user(admin).get(f"/projects/{project.pk}/rules/").text


def test_rules_that_are_no_better_are_kept_but_not_used(project, corpus, run_jobs):
    text = "v = [upos: VERB] ==> not(v)."
    written = add_rule_set(project, "mine", "written", text, read_rules(project, text))
    use_rule_set(corpus.layers.get(), written)
    start_relearning(corpus)
    assert not run_jobs()[-1].result["promoted"]
    assert in_use(corpus) == written
    assert RuleSet.objects.filter(origin="learned").count() == 1


def test_without_gold_to_compare_on_nothing_is_promoted(project, corpus, import_files, run_jobs):
    bare = import_files(project, {"b.conllu": clauses(3)})
    start_relearning(bare, [corpus])
    result = run_jobs()[0].result
    assert (result["trained_on"], result["held_out"], result["promoted"]) == (30, 0, False)


def test_beat_relearns_once_for_each_lot_of_new_gold(corpus, annotator, run_jobs, settings):
    settings.RELEARN_AFTER = 2
    counts = []
    for number in (31, 32, 33):
        relearn_where_due()
        relearn_where_due()
        run_jobs()
        counts.append(Job.objects.filter(kind="relearn").count())
        annotate(corpus.sentences.get(number=number), annotator, "not(e-2)")
    assert counts == [1, 1, 2]


def test_a_tick_reads_no_gold_until_some_has_changed(
    project, corpus, import_files, django_assert_num_queries
):
    import_files(project, {"b.conllu": clauses(3, verb="howl")})
    relearn_where_due()
    with django_assert_num_queries(1):
        relearn_where_due()


def test_gold_that_comes_during_a_job_is_learned_from_after_it(
    project, corpus, annotator, run_jobs, settings
):
    settings.RELEARN_AFTER = 1
    relearn_where_due()
    annotate(corpus.sentences.get(number=31), annotator, "not(e-2)")
    relearn_where_due()
    run_jobs()
    relearn_where_due()
    assert Job.objects.filter(kind="relearn").count() == 2


def test_gold_that_is_imported_later_is_learned_from(project, import_files):
    import_files(project, {"a.conllu": clauses(30)})
    relearn_where_due()
    import_files(project, {"a.mlf": mlfs(30, "not(e-2)")})
    relearn_where_due()
    assert Job.objects.filter(kind="relearn").count() == 1
