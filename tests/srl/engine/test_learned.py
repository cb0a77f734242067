from dataclasses import replace
from random import Random

import numpy as np
import pytest

from srl.engine import load, train
from srl.engine.learned.alignment import CONTEXT, UNIT, count_edits
from srl.engine.samples import labelled_queries
from tests.srl.engine.random_frames import random_sentence, sentence
from treebank import formats
from treebank.errors import WorkbenchError
from treebank.frames import Argument, Frame
from treebank.sentence import Sentence

RANDOM = Random(2)
CORPUS = [replace(random_sentence(RANDOM, 7), id=str(number)) for number in range(60)]
GOLD, QUERIES = CORPUS[:45], CORPUS[45:]


@pytest.fixture(scope="module")
def model():
    return train(GOLD, "learned")


def read(path):
    return [s for s in formats.open_file(path.read_bytes(), path.name).read() if isinstance(s, Sentence)]


def outcomes(model, sentences):
    """For each argument, whether its role is right, and the confidence in it."""
    pairs = [
        (argument in gold.arguments, confidence[frame.predicate, argument.token])
        for query, (frames, confidence) in zip(sentences, model.suggest(sentences), strict=True)
        for gold, frame in zip(query.frames or (), frames, strict=True)
        for argument in frame.arguments
    ]
    return np.array(pairs).T


@pytest.mark.parametrize("given", ["arguments", "predicates", "nothing"])
def test_results_are_the_same_when_trained_again_stored_or_asked_one_by_one(model, given):
    expected = model.suggest(QUERIES, given=given)
    stored = load(train(GOLD, "learned").to_bytes())
    assert [stored.suggest([query], given=given)[0] for query in QUERIES] == expected
    assert model.label([], given=given) == []


@pytest.mark.parametrize("cores", [1, 5])
def test_the_number_of_cores_changes_nothing(model, monkeypatch, cores):
    expected = model.suggest(QUERIES)
    monkeypatch.setattr("srl.engine.threads.available_cores", lambda: cores)
    assert train(GOLD, "learned").suggest(QUERIES) == expected


def test_the_weights_are_learned_on_the_costs_that_are_shown(model):
    matches = model.learned.match(list(labelled_queries(QUERIES)))
    weights, counted = model.learned.weights.values, ~matches.repeated.ravel()
    paid = count_edits(matches.queries, matches.samples, matches.partners) @ weights[:CONTEXT]
    paid += matches.squares.ravel() * weights[CONTEXT]
    assert paid[counted] == pytest.approx(matches.distances.ravel()[counted] / UNIT, abs=1 / UNIT)


@pytest.mark.parametrize("k", [1, 30, 100])
def test_neighbours_are_distinct_samples_nearest_first(model, k):
    for found in model.neighbours(QUERIES, k):
        assert len({near.sample for near in found.neighbours}) == min(k, len(GOLD))
        assert found.neighbours == sorted(found.neighbours, key=lambda near: (near.distance, near.sample))


def test_new_gold_counts_at_once_even_with_a_new_role(model):
    correction = sentence("storm/X/2/cause/AM-CAU flood/Y/0/top/V", id="new")
    grown = model.including([correction])
    explanation = grown.explain(correction, correction.frames[0], 1)
    assert (explanation.role, explanation.votes[0].origin.sentence) == ("AM-CAU", "new")
    assert explanation.votes[0].distance == 0
    assert model.including([]).label(QUERIES) == model.label(QUERIES)


def test_one_sentence_is_enough_and_approach_c_is_refused():
    clause = sentence("she/N/2/subj/A0 sing/V/0/root/V")
    model = train([clause], "learned")
    assert model.label([clause]) == [clause.frames]
    with pytest.raises(WorkbenchError, match="choose from A, B, D"):
        model.label([clause], "C")


@pytest.mark.parametrize("language", ["de", "zh"])
def test_it_beats_the_papers_best_is_calibrated_and_reads_no_answers(corpora, language):
    gold, test = (read(corpora / f"roles-other/{language}-{part}.conllu") for part in ("dev", "test"))
    learned, paper = (train(gold, costs, "arguments") for costs in ("learned", "hamming"))
    results = outcomes(learned, test), outcomes(paper, test)
    assert results[0][0].mean() > results[1][0].mean() + 0.08
    for right, confidence in results:
        assert abs(np.bincount((confidence * 10).astype(int), right - confidence)).sum() < 0.07 * len(right)

    def blind(frame):
        return Frame(frame.predicate, "", tuple(Argument(token, "?") for token, _ in frame.arguments))

    blinded = [replace(query, frames=tuple(map(blind, query.frames or ()))) for query in test]
    assert learned.label(blinded) == learned.label(test)
