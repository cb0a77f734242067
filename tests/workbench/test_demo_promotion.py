from learner import promotion
from workbench.demo.views import WITH_MLFS


def test_the_demo_has_a_curve_a_diff_and_scores_by_layer(busy_project):
    corpus = busy_project.corpora.get(name=WITH_MLFS)
    assert len(promotion.quality_curve(corpus.layers.first())) == 2
    assert busy_project.jobs.get(kind="diff-facts").result["sentences"] == corpus.sentence_count
    scores = promotion.scores_by_layer(corpus)
    assert (len(scores.result["layers"]), scores.outdated) == (2, False)
    assert scores.result["held_out"] > 0
