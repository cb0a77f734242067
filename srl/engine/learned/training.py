"""Learning the costs. A space flatters the samples that it was learned from, so the weights of the edits
and the confidence are learned from held-out ones, in a trial space that has not seen them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, count
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from srl.engine import finding
from srl.engine.approaches import is_core
from srl.engine.calibration import Mask, Reals, calibrate, held_out_folds
from srl.engine.forest import Integers
from srl.engine.learned.alignment import PRIOR, Weights, count_edits
from srl.engine.learned.features import describe
from srl.engine.learned.labeller import SIGNS, LearnedLabeller, embed
from srl.engine.learned.space import STEPS, learn_space
from srl.engine.samples import Query, Samples
from srl.engine.settings import LEARNED_APPROACHES, Progress
from treebank.sentence import Sentence

# A trial on more samples would take longer and teach the same.
_TRIAL_SAMPLES = 20_000
# A space is learned from at most so many samples, to bound memory. All samples are neighbours in it.
_SPACE_SAMPLES = 50_000
# How much evidence it takes to move a weight from its prior, and the share of votes that no cost can mend.
_CAUTION = 3
_NOISE = 0.02


class _Trial(NamedTuple):
    labeller: LearnedLabeller
    queries: list[Query]
    roles: Integers


def learn(samples: Samples, queries: Sequence[Query], progress: Progress | None) -> LearnedLabeller:
    """`queries` are those that the samples were made from."""
    folds, done = list(held_out_folds(samples.origins)), count(1)

    def after_step() -> None:
        if progress:
            progress(next(done), STEPS * (len(folds) + 1))

    trials = [_trial(samples, queries, held_out, after_step) for held_out in folds]
    weights = _learn_weights(trials)
    calibrations = dict(_calibrate(trials, weights))
    del trials
    return replace(_untuned(samples, queries, after_step), weights=weights, calibrations=calibrations)


def _untuned(samples: Samples, queries: Sequence[Query], after_step: Callable[[], None]) -> LearnedLabeller:
    cores = np.array([is_core(role) for role in samples.vocabulary.roles])
    kept = _thinned(len(samples), _SPACE_SAMPLES)
    contexts = describe(list(compress(queries, kept)))
    space = learn_space(contexts, samples.select(kept).roles, cores, after_step)
    del contexts
    return LearnedLabeller(samples, space, embed(queries, space), Weights(PRIOR), {})


def _trial(
    samples: Samples, queries: Sequence[Query], held_out: Mask, after_step: Callable[[], None]
) -> _Trial:
    kept = ~held_out & _thinned(len(samples), _TRIAL_SAMPLES)
    known = list(compress(queries, kept))
    labeller = _untuned(samples.select(kept), known, after_step)
    unseen = _with_guessed_senses(list(compress(queries, held_out)), known)
    return _Trial(labeller, unseen, samples.select(held_out).roles)


def _thinned(size: int, most: int) -> Mask:
    """The first part of every thousand samples, so as to keep about `most`."""
    return np.arange(size) % 1000 * size < 1000 * most


def _with_guessed_senses(queries: list[Query], known: list[Query]) -> list[Query]:
    sentences = _sentences(queries)
    found = finding.train(_sentences(known), "arguments").find(sentences, "arguments")
    senses = {
        (id(sentence), frame.predicate): frame.sense
        for sentence, frames in zip(sentences, found, strict=True)
        for frame in frames
    }
    return [query._replace(sense=senses[id(query.sentence), query.origin.predicate]) for query in queries]


def _sentences(queries: list[Query]) -> list[Sentence]:
    return list({id(query.sentence): query.sentence for query in queries}.values())


def _learn_weights(trials: list[_Trial]) -> Weights:
    """The weights under which the right roles get the most of the vote, on the prior's alignments."""
    evidence = []
    for labeller, queries, roles in trials:
        matches = labeller.match(queries)
        edits = count_edits(matches.queries, matches.samples, matches.partners)
        paid = np.column_stack((edits, matches.squares.ravel())).reshape(*matches.squares.shape, -1)
        evidence.append(
            (paid, ~matches.repeated, labeller.samples.roles[matches.candidates] == roles[:, None])
        )

    def loss(logs: Reals) -> tuple[float, Reals]:
        weights = PRIOR * np.exp(logs)
        total, slope = _CAUTION * float(np.square(logs).sum()), 2 * _CAUTION * logs
        for paid, counted, right in evidence:
            distances = np.einsum("acw,w->ac", paid, weights)
            votes = np.exp(distances.min(axis=1, keepdims=True) - distances) * counted
            votes /= votes.sum(axis=1, keepdims=True)
            share = (votes * right).sum(axis=1, keepdims=True)
            total -= np.log(share + _NOISE).sum()
            slope += weights * np.einsum("acw,ac->w", paid, votes * (right - share) / (share + _NOISE))
        return total, slope

    bounds = [(-3, 3)] * len(PRIOR)
    best = minimize(loss, np.zeros_like(PRIOR), jac=True, method="L-BFGS-B", bounds=bounds)
    return Weights(np.round(PRIOR * np.exp(best.x), 3))


def _calibrate(trials: list[_Trial], weights: Weights) -> Iterator[tuple[str, Reals]]:
    matched = [replace(trial.labeller, weights=weights).match(trial.queries) for trial in trials]
    for approach in LEARNED_APPROACHES:
        signs, right = [np.empty((0, SIGNS))], [np.empty(0, bool)]
        for (labeller, queries, roles), matches in zip(trials, matched, strict=True):
            chosen, own_signs = labeller.decide(queries, matches, approach)
            signs.append(own_signs)
            right.append(chosen == roles)
        yield approach, calibrate(np.concatenate(signs), np.concatenate(right))
