"""The compiled loops of `network`."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from srl.engine.forest import Integers
from srl.engine.network import Floats, Keys

Function = TypeVar("Function", bound=Callable[..., Any])
single = np.float32

# The output layer is shared by all examples, so it takes smaller steps than a feature's vector.
OUTPUT_RATE = 0.05
# A class whose error is smaller is not worth an update.
NEGLIGIBLE = 1e-3


def vectorised(function: Function) -> Function:
    """Compile with the freedom to reorder sums, which vector instructions need."""
    jit = numba.njit(nogil=True, cache=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz"})
    return cast(Function, jit(function))


@vectorised
def find_places(keys: Keys, features: Keys, rows: Integers) -> None:
    """Keys are hashes, spread evenly, so a key's size tells nearly where it is among the sorted ones."""
    bits = int(np.log2(min(len(keys), features.size) + 2))
    shift = np.uint64(64 - bits)
    firsts = np.searchsorted(keys, np.arange(1 << bits).astype(np.uint64) << shift)
    for example in range(len(features)):
        for column in range(features.shape[1]):
            key = features[example, column]
            place = firsts[key >> shift]
            while place < len(keys) and keys[place] < key:
                place += 1
            rows[example, column] = place if place < len(keys) and keys[place] == key else -1


@vectorised
def embed(rows: Integers, embeddings: Floats, hidden: Floats) -> None:
    for example in range(len(rows)):
        total = hidden[example]
        for unit in range(len(total)):
            total[unit] = embeddings[-1, unit]
        for row in rows[example]:
            if row >= 0:
                for unit in range(len(total)):
                    total[unit] += embeddings[row, unit]
        for unit in range(len(total)):
            total[unit] = max(total[unit], single(0))


@vectorised
def multiply(vectors: Floats, axes: Floats, product: Floats) -> None:
    for example in range(len(vectors)):
        for axis in range(len(axes)):
            total = single(0)
            for unit in range(axes.shape[1]):
                total += vectors[example, unit] * axes[axis, unit]
            product[example, axis] = total


@vectorised
def _draw(state: int) -> tuple[int, float]:
    """The next state of a linear congruential generator, and a number between 0 and 1."""
    state = state * 6364136223846793005 + 1442695040888963407
    return state, ((state >> 40) & 0xFFFFFF) / 0x1000000


@vectorised
def _back_propagate(
    hidden: Floats, label: int, rate: float, output: Floats, odds: Floats, slope: Floats
) -> None:
    """Take a step on the output layer, and leave the loss's gradient by the hidden layer in `slope`."""
    multiply(hidden.reshape(1, -1), output, odds.reshape(1, -1))
    best, total = odds.max(), single(0)
    for choice in range(len(odds)):
        odds[choice] = np.exp(odds[choice] - best) if odds[choice] > best - 10 else 0
        total += odds[choice]
    slope.fill(0)
    for choice in range(len(odds)):
        error = single(odds[choice] / total - (choice == label))
        if abs(error) > NEGLIGIBLE:
            step, weights = single(rate * OUTPUT_RATE * error), output[choice]
            for unit in range(len(hidden)):
                slope[unit] += error * weights[unit]
                weights[unit] -= step * hidden[unit]


@vectorised
def descend(
    rows: Integers,
    labels: Integers,
    order: NDArray[np.int64],
    rates: NDArray[np.float64],
    feature_dropout: float,
    hidden_dropout: float,
    state: int,
    embeddings: Floats,
    squares: Floats,
    output: Floats,
) -> None:
    """One epoch. A feature's steps shrink with its past gradients' `squares`, as in AdaGrad."""
    width = embeddings.shape[1]
    hidden, gates, slope = np.empty(width, single), np.empty(width, single), np.empty(width, single)
    odds, kept = np.empty(len(output), single), np.empty(rows.shape[1] + 1, np.int32)
    boost = single(1 / (1 - feature_dropout))
    for step in range(len(order)):
        count = 0
        for row in rows[order[step]]:
            state, chance = _draw(state)
            kept[count] = row
            count += (row >= 0) & (chance >= feature_dropout)
        hidden.fill(0)
        for row in kept[:count]:
            for unit in range(width):
                hidden[unit] += embeddings[row, unit]
        for unit in range(width):
            state, chance = _draw(state)
            total = hidden[unit] * boost + embeddings[-1, unit]
            gates[unit] = ((total > 0) & (chance >= hidden_dropout)) / (1 - hidden_dropout)
            hidden[unit] = total * gates[unit]

        _back_propagate(hidden, labels[order[step]], rates[step], output, odds, slope)
        square = single(0)
        for unit in range(width):
            slope[unit] *= gates[unit]
            square += slope[unit] * slope[unit]
        if square == 0:
            continue
        kept[count] = len(embeddings) - 1
        for row in kept[: count + 1]:
            squares[row] += square / width
            size = single(rates[step]) / np.sqrt(squares[row])
            for unit in range(width):
                embeddings[row, unit] -= size * slope[unit]
