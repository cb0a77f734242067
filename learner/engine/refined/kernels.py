"""Trains the competition that the interpreter runs, by FTRL-Proximal (McMahan and others, 2013).

A contest is one word's chance to begin a fact of one type. It has options for each place, and a fact scores
the host's weights plus those of one option in each place, against 0 for no fact. So the softmax over all
facts is a product of small sums. The L1 penalty leaves most weights at exactly 0.

A feature is a scope, a template and two conditions, packed in one integer. A template names two columns of
an option, each of which holds the number of a bag of conditions.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Array = NDArray[Any]

# The columns of an option. The host's own row has place 0; those from NOTHING on are bags.
COLUMNS = 13
PLACE, WAY, WORD, RIGHT, NOTHING, HOST, HOST_CORE, ARGUMENT, ARGUMENT_CORE, LINK = range(10)
SECOND, SECOND_CORE, LAST_BUT_ONE = range(10, COLUMNS)
WEIGHT, PULL, SQUARES, PRIOR = range(4)
ATOM_BITS = 21
TEMPLATE_BITS = 4
HOSTS, SHARED, OWN = range(3)
TEMPLATES = np.array(
    [
        (HOSTS, HOST, NOTHING),
        (HOSTS, HOST_CORE, HOST),
        (SHARED, NOTHING, NOTHING),
        (SHARED, HOST, NOTHING),
        (SHARED, ARGUMENT, NOTHING),
        (SHARED, LINK, NOTHING),
        (SHARED, HOST_CORE, ARGUMENT_CORE),
        (SHARED, HOST_CORE, LINK),
        (SHARED, ARGUMENT_CORE, LINK),
        (OWN, NOTHING, NOTHING),
        (OWN, HOST, NOTHING),
        (OWN, ARGUMENT, NOTHING),
        (OWN, LINK, NOTHING),
        (OWN, SECOND, NOTHING),
        (OWN, LAST_BUT_ONE, NOTHING),
        (OWN, HOST_CORE, SECOND_CORE),
    ]
)
# An option with a smaller error teaches nothing, and makes no new features.
_NEGLIGIBLE = 0.02


def _compiled(function: Function) -> Function:
    return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))


@_compiled
def cell(keys: Array, key: int) -> int:
    """Where the key is in the hash table, or the empty cell where it belongs."""
    mask = len(keys) - 1
    mixed = key * 0x2545F4914F6CDD1D
    place = int((mixed ^ mixed >> 32) * 0x2545F4914F6CDD1D >> 32 & mask)
    while keys[place] != key and keys[place] != -1:
        place = (place + 1) & mask
    return place


@_compiled
def _features(option: Array, bags: Array, atoms: Array, found: Array) -> int:
    count = 0
    for number in range(len(TEMPLATES)):
        kind = TEMPLATES[number, 0]
        if (kind == HOSTS) != (option[PLACE] == 0) or (kind == SHARED and option[WORD] == 0):
            continue
        if kind == OWN and option[WAY] < 0:
            continue
        scope = np.int64(option[WAY] if kind == OWN else option[PLACE]) << TEMPLATE_BITS | number
        first, second = option[TEMPLATES[number, 1]], option[TEMPLATES[number, 2]]
        for i in range(bags[first], bags[first + 1]):
            for j in range(bags[second], bags[second + 1]):
                if count < len(found) and (number != 1 or atoms[i] < atoms[j]):
                    found[count] = (scope << ATOM_BITS | atoms[i]) << ATOM_BITS | atoms[j]
                    count += 1
    return count


@_compiled
def _errors(options: Array, scores: Array, errors: Array) -> None:
    """Each option's probability, less its probability among the right facts."""
    odds, start = scores[0], 1
    while start < len(options):
        end, best = start, -np.inf
        while end < len(options) and options[end, PLACE] == options[start, PLACE]:
            best = max(best, scores[end])
            end += 1
        for row in range(start, end):
            errors[row] = np.exp(scores[row] - best) + 1e-30
            # The draft and a path may lead to the same word, and the interpreter takes only the better.
            for rival in range(start, row):
                if options[rival, WORD] == options[row, WORD] and errors[rival]:
                    errors[rival if errors[rival] < errors[row] else row] = 0
        total = errors[start:end].sum()
        errors[start:end] /= total
        odds += best + np.log(total)
        start = end
    errors[0] = 1.0
    chance = 1 / (1 + np.exp(-odds))
    for row in range(len(options)):
        if errors[row]:
            errors[row] = errors[row] * (chance - (options[row, RIGHT] == 2)) - (options[row, RIGHT] == 1)


@_compiled
def train(
    options: Array,
    starts: Array,
    order: Array,
    bags: Array,
    atoms: Array,
    keys: Array,
    table: Array,
    rate: float,
    penalty: float,
    room: int,
    scores: Array,
    losses: Array,
) -> int:
    """One pass over the contests in `order`, which adds at most `room` features. Gives the room left.

    It notes each option's score and each contest's greatest error. At a `rate` of 0 it does nothing more.
    """
    found = np.empty(4096, np.int64)
    errors = np.empty(len(options))
    for contest in order:
        start, end = starts[contest], starts[contest + 1]
        for row in range(start, end):
            score = 0.0
            for feature in range(_features(options[row], bags, atoms, found)):
                score += table[cell(keys, found[feature]), WEIGHT]
            scores[row] = score
        _errors(options[start:end], scores[start:end], errors)
        losses[contest] = 0
        for row in range(start, end):
            error = errors[row - start]
            losses[contest] = max(losses[contest], abs(error))
            if abs(error) < _NEGLIGIBLE or rate == 0:
                continue
            for feature in range(_features(options[row], bags, atoms, found)):
                place = cell(keys, found[feature])
                if keys[place] == -1:
                    if room == 0 or abs(error) < 0.1:
                        continue
                    keys[place] = found[feature]
                    room -= 1
                prior, before = table[place, PRIOR], table[place, SQUARES]
                after = before + error * error
                drift = (np.sqrt(after) - np.sqrt(before)) / rate * (table[place, WEIGHT] - prior)
                pull = table[place, PULL] + error - drift
                shrunk = np.sign(pull) * max(abs(pull) - penalty, 0.0)
                table[place, WEIGHT] = prior - shrunk * rate / (1 + np.sqrt(after))
                table[place, PULL], table[place, SQUARES] = pull, after
    return room
