"""Confidence: how often a role was right on held-out samples whose votes looked the same.

Here the vote is always 9 to 1, but is right only six times in ten:

>>> signs = log_odds(np.full((1000, 1), 0.9))
>>> round(float(confidence(calibrate(signs, np.arange(1000) % 10 < 6), signs)[0]), 2)
0.6
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from srl.engine.samples import Origin

Reals = NDArray[np.float64]
Mask = NDArray[np.bool_]

FOLDS = 5
# Samples to hold out in all, and the sentences held out in a row: one text's sentences flatter each other.
ENOUGH_SAMPLES = 2000
LONGEST_RUN = 25
_NEWTON_STEPS = 25


def held_out_folds(origins: Sequence[Origin]) -> Iterator[Mask]:
    """Which samples to hold out, by whole sentences. A large corpus needs one fold, and a small one all."""
    sizes = [len(list(run)) for _, run in groupby(origins, lambda origin: (origin.file, origin.sentence))]
    if len(sizes) < 2:
        return
    folds = max(FOLDS, len(origins) // ENOUGH_SAMPLES)
    run = min(LONGEST_RUN, max(1, len(sizes) // (2 * folds)))
    fold_of = np.repeat(np.arange(len(sizes)) // run % folds, sizes)
    for fold in range(min(FOLDS, len(sizes), max(1, ENOUGH_SAMPLES * folds // len(origins)))):
        yield fold_of == fold


def log_odds(shares: NDArray[Any]) -> Reals:
    return np.asarray(np.log((shares + 0.01) / (1.01 - shares)), np.float64)


def calibrate(signs: Reals, right: Mask) -> Reals:
    """The weights of a logistic regression. The first sign is the log odds of the role's share of the vote.

    With little evidence the weights stay near a cautious trust in that share.
    """
    inputs = _with_constant(signs)
    prior = np.eye(inputs.shape[1])[0] / 3
    weights = np.zeros_like(prior)
    for _ in range(_NEWTON_STEPS):
        expected = confidence(weights, signs)
        slope = np.einsum("ni,n->i", inputs, expected - right) + weights - prior
        curvature = np.einsum("ni,nj,n->ij", inputs, inputs, expected * (1 - expected)) + np.eye(len(prior))
        weights = weights - np.linalg.solve(curvature, slope)
    return np.asarray(weights, np.float64)


def confidence(weights: Reals, signs: Reals) -> Reals:
    return np.asarray((1 + np.tanh((_with_constant(signs) * weights).sum(axis=1) / 2)) / 2)


def _with_constant(signs: Reals) -> Reals:
    return np.column_stack((signs, np.ones(len(signs))))
