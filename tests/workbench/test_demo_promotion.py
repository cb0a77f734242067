from jobs.kinds import periodic_chores
from jobs.models import Job
from learner import promotion
from workbench.demo.views import WITH_MLFS, open_demo


def test_the_demo_has_a_curve_a_diff_and_scores_by_layer(admin, run_jobs):
    project = open_demo(admin)
    while run_jobs():
        for chore in periodic_chores():
            chore()
        Job.objects.filter(kind__in=["label", "role-audit", "role-grid"]).update(state="cancelled")
    corpus = project.corpora.get(name=WITH_MLFS)
    assert len(promotion.quality_curve(corpus.layers.first())) == 2
    assert project.jobs.get(kind="diff-facts").result["sentences"] == corpus.sentence_count
    scores = promotion.scores_by_layer(corpus)
    assert (len(scores.result["layers"]), scores.outdated) == (2, False)
    assert scores.result["held_out"] > 0
