from xml.etree import ElementTree

from benchmarks import replay, simulation
from tests.annotator.samples import clauses
from tests.learner.promoting import covering


def test_the_replayed_work_ends_once_the_product_has_learned_the_gold(db, tmp_path, settings):
    settings.RELEARN_AFTER = 20
    (trees := tmp_path / "a.conllu").write_text(clauses(23))
    (gold := tmp_path / "a.mlf").write_text(covering("not", 22, "not(e-2)"))
    corpus, wanted = simulation.set_up(trees, gold, "ud")
    log = []
    efforts = list(simulation.annotate(corpus, wanted, simulation.shuffled, log.append))
    assert [each.per_fact for each in efforts] == [1] * 20 + [0] * 2
    assert [line.split()[-1] for line in log] == ["promoted"]


def test_the_plot_labels_its_points():
    picture = ElementTree.fromstring(replay.plot([(100, 0.4), (200, 0.25)]))
    assert {"100", "40.0%", "200", "25.0%"} <= set(picture.itertext())
