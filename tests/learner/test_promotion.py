import pytest

from annotator.reading import setup_of
from annotator.rule_sets import rule_set_in_use
from jobs.models import Job
from learner import promotion
from learner.relearning import relearn_where_due
from learner.scoring import score_written_rule_sets
from tests.annotator.samples import clauses
from tests.learner.promoting import NEGATING, copy_layer, covering, relearned, use, write


@pytest.fixture
def corpus(project, import_files):
    """Of its 30 gold sentences, five are dev."""
    corpus = import_files(project, {"a.conllu": clauses(40), "a.mlf": covering("not", 30, "not(e-2)")})
    corpus.sentences.update(split="train")
    corpus.sentences.filter(number__in=[1, 2, 3, 29, 30]).update(split="dev")
    return corpus


@pytest.fixture
def layer(corpus):
    return corpus.layers.get()


@pytest.fixture
def api(project):
    return f"/api/projects/{project.pk}"


def test_a_pinned_layer_is_not_promoted_over_until_it_is_unpinned(
    corpus, layer, api, admin, as_user, run_jobs
):
    starter = rule_set_in_use(layer)
    assert as_user(admin).put(f"{api}/layers/{layer.pk}/pin/").status_code == 204
    assert relearned(corpus, run_jobs)["outcome"] == "pinned"
    assert rule_set_in_use(layer) == starter
    as_user(admin).delete(f"{api}/layers/{layer.pk}/pin/")
    assert relearned(corpus, run_jobs)["outcome"] == "promoted"


def test_rules_that_were_not_compared_are_not_replaced(project, corpus, layer):
    beaten, chosen = rule_set_in_use(layer), use(corpus, NEGATING)
    assert promotion.promote(layer, write(project, NEGATING), beaten) == "overtaken"
    assert rule_set_in_use(layer) == chosen


def test_each_rollback_goes_further_back_and_pins(corpus, layer, api, admin, as_user):
    use(corpus, NEGATING), use(corpus, NEGATING)
    states = []
    for _ in range(3):
        status = as_user(admin).post(f"{api}/layers/{layer.pk}/rollback/").status_code
        rules = as_user(admin).get(f"{api}/layers/{layer.pk}/rules/").data
        states.append((status, rules["in_use"], rules["previous"], rules["pinned"]))
    assert states == [(202, 2, 1, True), (202, 1, None, True), (400, 1, None, True)]


def test_a_refused_rollback_does_not_pin(layer, api, admin, as_user):
    assert "nothing to roll back" in as_user(admin).post(f"{api}/layers/{layer.pk}/rollback/").data["detail"]
    assert not promotion.is_pinned(layer)


def test_only_admins_of_the_project_pin_and_roll_back(layer, api, curator, outsider, as_user):
    elsewhere = f"/api/projects/{outsider.memberships.get().project_id}"
    assert as_user(curator).put(f"{api}/layers/{layer.pk}/pin/").status_code == 403
    assert as_user(curator).post(f"{api}/layers/{layer.pk}/rollback/").status_code == 403
    assert as_user(outsider).put(f"{elsewhere}/layers/{layer.pk}/pin/").status_code == 404


def test_the_curve_runs_from_the_starter_to_what_was_learned(
    project, corpus, layer, viewer, as_user, run_jobs
):
    relearned(corpus, run_jobs)
    assert promotion.quality_curve(layer) == [(0, 0), (25, 1)]
    assert "<polyline" in as_user(viewer).get(f"/projects/{project.pk}/rules/").text


def test_a_written_rule_set_is_scored_once_by_itself(project, layer, api, viewer, as_user, run_jobs):
    score_written_rule_sets()
    assert not run_jobs()
    write(project, NEGATING)
    for _ in range(2):
        score_written_rule_sets()
        run_jobs()
    assert Job.objects.filter(kind="score-rules").count() == 1
    scores = as_user(viewer).get(f"{api}/layers/{layer.pk}/scores/").data["results"]
    assert [(each["rule_set"], each["score"]["overall"]["f1"]) for each in scores] == [(2, 1), (1, 0)]


def test_scoring_again_uses_only_gold_that_taught_no_rule_set(corpus, layer, api, curator, as_user, run_jobs):
    relearned(corpus, run_jobs)
    started = as_user(curator).post(f"{api}/layers/{layer.pk}/scores/")
    run_jobs()
    assert list(layer.scorings.values_list("sentences", flat=True)) == [5, 5]
    assert "Scored on 5 held-out" in as_user(curator).get(started.data["page"]).text


def test_an_edited_copy_has_seen_what_its_original_had(project, corpus, run_jobs):
    learned = project.rule_sets.get(number=relearned(corpus, run_jobs, learner="basic")["rule_set"])
    assert promotion.seen_by(write(project, learned.text + NEGATING)) == promotion.seen_by(learned) != set()
    assert not promotion.seen_by(write(project, NEGATING))


def test_layers_are_scored_on_the_sentences_that_both_have(
    project, corpus, layer, curator, as_user, run_jobs
):
    other = copy_layer(corpus, 25)
    assert relearned(corpus, run_jobs, layer=other)["promoted"]
    assert setup_of(corpus, "mlf").suggestion_set.rule_set.origin == "starter"
    scores = promotion.scores_by_layer(corpus)
    assert scores.result["held_out"] == 3
    assert [counts["f1"] for counts in scores.result["rows"][0]["counts"]] == [0, 1]
    assert not scores.outdated
    use(corpus, NEGATING)
    page = as_user(curator).get(f"/projects/{project.pk}/corpora/{corpus.pk}/scores/").text
    assert "other parser" in page
    assert "have changed since" in page


def test_relearning_another_layer_does_not_put_off_the_one_in_use(corpus, layer, run_jobs):
    relearned(corpus, run_jobs, layer=copy_layer(corpus, 25))
    relearn_where_due()
    assert run_jobs()[0].parameters["layer"] == layer.pk


def test_a_layer_of_another_corpus_is_refused(project, corpus, import_files, api, admin, as_user):
    foreign = import_files(project, {"b.conllu": clauses(2, verb="howl")}).layers.get()
    refused = as_user(admin).post(f"{api}/relearn/", {"target": corpus.pk, "layer": foreign.pk})
    assert "is not a layer of" in refused.data["detail"]


def test_a_long_rule_set_is_shown_in_pages_and_can_be_searched(project, corpus, admin, as_user):
    rule_set = write(project, "".join(f"v = [word: w{n}x] ==> not(v).\n" for n in range(120)))
    assert as_user(admin).get(rule_set.get_absolute_url()).text.count("<pre") == 50
    found = as_user(admin).get(rule_set.get_absolute_url(), {"q": "W110x"}).text
    assert (found.count("<pre"), "Rule 111" in found) == (1, True)
