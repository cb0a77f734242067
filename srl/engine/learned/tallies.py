"""What the training corpus says of a feature: its commonest role, how firmly, and the core roles it takes.

These are lexical classes. A network that sees them instead of the words learns how far to trust a rare word.

>>> features, roles = np.array([[5], [5], [5], [8]], np.uint64), np.array([1, 0, 1, 0])
>>> tallies = count(features, roles, is_core=np.array([True, True]))
>>> tallies.read(np.array([[5], [8], [9]], np.uint64))[:, 0, ROLE].tolist()  # from 2; unseen is 1
[3, 2, 1]
"""

from typing import NamedTuple

import numpy as np

from srl.engine.calibration import Mask
from srl.engine.forest import Integers
from srl.engine.network import Keys, look_up, scramble

ROLE, FIRMNESS, CORE_ROLES = range(3)

_FOLDS, _LONGEST_RUN = 8, 200
_COUNTS, _SHARES = np.array([1, 2, 4, 10]), np.array([0.5, 0.8])
_LEAST_CORE_SHARE = 0.03


class Tallies(NamedTuple):
    """`verdicts` has a row for each of the sorted `keys`, and a last one for any other."""

    keys: Keys
    verdicts: Keys

    def read(self, features: Keys) -> Keys:
        return self.verdicts[look_up(self.keys, features)]


def count(features: Keys, roles: Integers, is_core: Mask) -> Tallies:
    keys = np.unique(features)
    pairs = look_up(keys, features).astype(np.int64) * len(is_core) + roles[:, None]
    pairs, counts = np.unique(pairs, return_counts=True)
    owners, seen = np.divmod(pairs, len(is_core))
    totals = np.bincount(owners, counts)
    best = np.zeros(len(keys), np.int64)
    np.maximum.at(best, owners, counts * len(is_core) + seen)
    most, commonest = np.divmod(best, len(is_core))
    verdicts = np.ones((len(keys) + 1, 3), np.uint64)
    verdicts[:-1, ROLE] = commonest + 2
    verdicts[:-1, FIRMNESS] = 2 + 3 * _COUNTS.searchsorted(totals) + _SHARES.searchsorted(most / totals)
    core = is_core[seen] & (counts > _LEAST_CORE_SHARE * totals[owners])
    np.add.at(verdicts[:, CORE_ROLES], owners[core], scramble(seen[core].astype(np.uint64) + np.uint64(1)))
    return Tallies(keys, verdicts)


def read_unseen(features: Keys, roles: Integers, is_core: Mask) -> Keys:
    """The verdicts on the training examples as on new ones: each from tallies that leave its stretch out."""
    run = min(_LONGEST_RUN, max(1, len(roles) // _FOLDS))
    folds = np.arange(len(roles)) // run % _FOLDS
    verdicts = np.empty((*features.shape, 3), np.uint64)
    for fold in range(_FOLDS):
        own = folds == fold
        verdicts[own] = count(features[~own], roles[~own], is_core).read(features[own])
    return verdicts
