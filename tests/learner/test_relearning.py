import pytest

from annotator.annotations import current_gold
from annotator.models import RuleSet
from annotator.reading import setup_of
from annotator.suggestions import rated_suggestion, suggestion_for
from jobs.models import Job
from jobs.operations import cancel_job
from jobs.running import claim
from learner.engine import LEARNERS
from learner.relearning import relearn_where_due, start_relearning
from mlf import rules
from tests.annotator.samples import annotate, clauses, mlfs
from tests.learner.promoting import NEGATING, covering, relearned, use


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
    row = result["rows"][1]
    assert (result["promoted"], row["type"], [each["f1"] for each in row["counts"]]) == (True, "not", [1, 0])
    suggestion = suggestion_for(setup_of(corpus, "mlf").suggestion_set, corpus.sentences.get(number=40))
    assert ("not", (2,)) in [fact.key for fact in suggestion]
    assert current_gold(corpus.sentences.get(number=31), "mlf").revision == mine
    assert "was better" in as_user(admin).get(started.data["page"]).text
    f1 = result["rows"][0]["counts"][0]["f1"]
    assert f"{f1:.1%}" in as_user(admin).get(f"/projects/{project.pk}/rules/").text


def test_rules_that_are_no_better_are_kept_but_not_used(project, corpus, run_jobs):
    written = use(corpus, NEGATING)
    start_relearning(corpus)
    assert not run_jobs()[-1].result["promoted"]
    assert in_use(corpus) == written
    assert RuleSet.objects.filter(origin="learned").count() == 1


def test_without_gold_to_compare_on_nothing_is_promoted(project, corpus, import_files, run_jobs):
    bare = import_files(project, {"b.conllu": clauses(3)})
    start_relearning(bare, [corpus])
    result = run_jobs()[0].result
    assert (result["trained_on"], result["held_out"], result["promoted"]) == (30, 0, False)


@pytest.mark.parametrize(("least", "jobs"), [(4, [1, 1, 1, 1, 2]), (1, [1, 1, 1, 2, 2])])
def test_beat_waits_for_enough_new_gold_and_a_tenth_more(corpus, annotator, run_jobs, settings, least, jobs):
    settings.RELEARN_AFTER = least
    counts = []
    for number in range(31, 36):
        relearn_where_due()
        relearn_where_due()
        run_jobs()
        counts.append(Job.objects.filter(kind="relearn").count())
        annotate(corpus.sentences.get(number=number), annotator, "not(e-2)")
    assert counts == jobs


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
    for number in (31, 32, 33):
        annotate(corpus.sentences.get(number=number), annotator, "not(e-2)")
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


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_hand_written_rule_and_its_comment_outlive_two_promotions(project, import_files, run_jobs, learner):
    written = "% Agreed on Monday.\nrule mine: n=[upos:NOUN] ==> object(n)."
    corpus = import_files(project, {"a.conllu": clauses(90), "a.mlf": covering("not", 30, "not(e-2)")})
    use(corpus, written)
    assert relearned(corpus, run_jobs, learner=learner)["promoted"]
    import_files(project, {"a.mlf": covering("not holds", 80, "not(e-2)", "holds(e-2)")})
    assert relearned(corpus, run_jobs, learner=learner)["promoted"]
    assert written in in_use(corpus).text
    assert suggested(corpus, 90) == {"object", "not", "holds"}


def suggested(corpus, number):
    facts = suggestion_for(setup_of(corpus, "mlf").suggestion_set, corpus.sentences.get(number=number))
    return {fact.type for fact in facts}


@pytest.mark.parametrize("learner", LEARNERS)
def test_learned_rules_for_types_that_the_gold_does_not_cover_stay(project, import_files, run_jobs, learner):
    corpus = import_files(project, {"a.conllu": clauses(40), "a.mlf": covering("not", 30, "not(e-2)")})
    use(corpus, "rule (support: 9): n = [upos: NOUN] ==> object(n).")
    assert relearned(corpus, run_jobs, learner=learner)["promoted"]
    assert suggested(corpus, 40) == {"object", "not"}


def test_a_learner_that_loses_a_hand_written_rule_makes_no_rule_set(corpus, run_jobs, monkeypatch):
    monkeypatch.setitem(LEARNERS, "forgetful", lambda *_, **__: rules.parse(NEGATING))
    start_relearning(corpus, learner="forgetful")
    assert "lost the hand-written rule" in run_jobs()[0].error
    assert not RuleSet.objects.filter(origin="learned").exists()


def test_a_cancel_stops_the_learner(corpus, monkeypatch):
    job, steps = start_relearning(corpus, learner="slow"), []
    run = claim(job.pk)

    def slow(examples, inventory, *, start, progress):
        for step in range(3):
            progress(step, 3)
            steps.append(step)
            cancel_job(job)
            run.beat()

    monkeypatch.setitem(LEARNERS, "slow", slow)
    run.perform()
    assert steps == [0]
    assert not RuleSet.objects.filter(origin="learned").exists()


def test_beat_waits_until_there_is_gold_in_the_train_split(corpus):
    corpus.sentences.update(split="dev")
    relearn_where_due()
    assert not Job.objects.filter(kind="relearn").exists()


def test_suggested_facts_are_stored_with_their_confidence(corpus, run_jobs):
    use(corpus, f"rule (support: 8, precision: 0.75): {NEGATING} n = [upos: NOUN] ==> object(n).")
    suggestions, sentence = setup_of(corpus, "mlf").suggestion_set, corpus.sentences.first()
    on_the_spot = rated_suggestion(suggestions, sentence).confidence
    run_jobs()
    stored = suggestions.suggestions.get(sentence=sentence).confidence
    assert stored == on_the_spot == [["not", [2], 0.7]]
