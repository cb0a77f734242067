import pytest

from srl.engine.finding.spelling import Use, learn


@pytest.mark.parametrize(
    ("senses", "built"),
    [
        ({"play": "play.01", "go": "go.01", "run": "run.02"}, "hum.01"),
        ({"jugar": "jugar.a1", "ir": "ir.a1"}, "hum.a1"),
        ({"play": "play1", "go": "go1"}, "hum1"),
        ({"play": "play", "go": "go"}, "hum"),
        ({"play": "01", "go": "01", "run": "02"}, "01"),
        ({}, ""),
    ],
)
def test_a_new_lemma_is_spelt_as_the_corpus_spells(senses, built):
    assert learn([Use(*use) for use in senses.items()]).build("hum") == built


def test_an_ending_is_rewritten_as_is_usual_for_it():
    spelling = learn([Use(f"{stem}ation", f"{stem}ate.01") for stem in ("rot", "loc", "don")])
    assert spelling.build("speculation") == "speculate.01"


def test_a_particle_can_come_first_and_other_children_are_no_particles():
    spelling = learn([Use("geben", "aufgeben.01", (("SVP", "auf"), ("OA", "es")))])
    assert spelling.build("holen", [("OA", "es"), ("SVP", "ab")]) == "abholen.01"
