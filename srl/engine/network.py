"""A small classifier over sparse features: their vectors are summed into one hidden layer.

An example is a row of feature keys. `keys_of` makes a column of them from names, and `combine` crosses
columns, so that a corpus's features are built a column at a time.

>>> relations, voices = keys_of(["subj", "subj", "obj"] * 30), keys_of(["active", "passive", "active"] * 30)
>>> features = table([relations, combine(relations, voices)])
>>> network = fit(features, np.array([0, 1, 1] * 30), classes=2)
>>> network.scores(features[:3]).argmax(axis=1).tolist()
[0, 1, 1]

Training is seeded and runs on one thread, without the GIL: the same examples give the same network.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from srl.engine.forest import Integers

Keys = NDArray[np.uint64]
Floats = NDArray[np.float32]

ABSENT = 0
"""The key of the empty name. A feature that has it, or is combined with it, is left out."""

_MIXER = np.uint64(0x9E3779B97F4A7C15)


@lru_cache(maxsize=1 << 17)
def key_of(name: str) -> int:
    digest = blake2b(name.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest) if name else ABSENT


def keys_of(names: Iterable[str]) -> Keys:
    return np.fromiter(map(key_of, names), np.uint64)


def scramble(keys: Keys) -> Keys:
    """Other keys, one for one, of which sums do not collide. `ABSENT` stays."""
    product = keys * _MIXER
    return np.asarray(product ^ (product >> np.uint64(29)))


def combine(first: Keys, *others: Keys) -> Keys:
    """The key of each tuple of keys. Shapes are broadcast."""
    for other in others:
        first = (scramble(first) + other) * ((first != ABSENT) & (other != ABSENT))
    return first


def table(templates: Sequence[Keys]) -> Keys:
    """A row of features for each example. A template is one column, or several that form a bag."""
    widths = [template.shape[1] if template.ndim > 1 else 1 for template in templates]
    features = np.column_stack(templates)
    features *= np.repeat(scramble(np.arange(1, len(widths) + 1, dtype=np.uint64)) | np.uint64(1), widths)
    return features


class Training(NamedTuple):
    """A feature needs `least_count` occurrences. Few examples get more epochs, to reach `least_steps`."""

    width: int = 48
    epochs: int = 5
    least_steps: int = 30_000
    least_count: int = 2
    rate: float = 0.1
    feature_dropout: float = 0.25
    hidden_dropout: float = 0.2
    seed: int = 0


class Network(NamedTuple):
    """`embeddings` has a row for each of the sorted `keys`, and a last one that every example has."""

    keys: Keys
    embeddings: Floats
    output: Floats

    def hidden(self, features: Keys) -> Floats:
        from srl.engine.network_kernels import embed

        hidden = np.empty((len(features), self.embeddings.shape[1]), np.float32)
        embed(look_up(self.keys, features), self.embeddings, hidden)
        return hidden

    def scores(self, features: Keys) -> Floats:
        """Log probabilities, but for a constant in each row."""
        return project(self.hidden(features), self.output)

    def arrays(self, prefix: str = "") -> dict[str, NDArray[Any]]:
        stored = self._replace(embeddings=self.embeddings.astype(np.float16))
        return {prefix + name: array for name, array in stored._asdict().items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], prefix: str = "") -> "Network":
        keys, embeddings, output = (arrays[prefix + name] for name in cls._fields)
        return cls(keys, embeddings.astype(np.float32), output)


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def project(vectors: Floats, axes: Floats) -> Floats:
    """`vectors @ axes.T`, with the same rounding for any number of rows and threads, unlike BLAS."""
    from srl.engine.network_kernels import multiply

    product = np.empty((len(vectors), len(axes)), np.float32)
    multiply(vectors, axes, product)
    return product


def fit(
    features: Keys,
    labels: NDArray[Any],
    classes: int,
    training: Training = Training(),  # noqa: B008
    after_epoch: Callable[[int, int], None] | None = None,
) -> Network:
    """Learn to tell `labels`, which count from 0, by stochastic gradient descent with dropout."""
    from srl.engine.network_kernels import descend

    keys = _frequent(features, training.least_count)
    rows, labels = look_up(keys, features), labels.astype(np.int32)
    random = np.random.default_rng(training.seed)
    embeddings = np.zeros((len(keys) + 1, training.width), np.float32)
    embeddings[-1] = 0.1
    output = random.normal(0, training.width**-0.5, (classes, training.width)).astype(np.float32)
    squares = np.full(len(embeddings), 0.01, np.float32)
    epochs = max(training.epochs, min(40, training.least_steps // max(len(rows), 1)))
    dropout = training.feature_dropout, training.hidden_dropout
    for epoch in range(epochs):
        order = random.permutation(len(rows))
        rates = training.rate * (1 - np.linspace(epoch, epoch + 1, len(rows), endpoint=False) / epochs)
        descend(
            rows, labels, order, rates, *dropout, int(random.integers(2**62)), embeddings, squares, output
        )
        if after_epoch:
            after_epoch(epoch + 1, epochs)
    # Rounded as it will be stored, so that a loaded network gives the same results.
    return Network(keys, embeddings.astype(np.float16).astype(np.float32), output)


def _frequent(features: Keys, least_count: int) -> Keys:
    """Counted a few columns at a time, since sorting makes a copy."""
    groups = np.array_split(features, 8, axis=1)
    keys, counts = map(
        np.concatenate, zip(*(np.unique(group, return_counts=True) for group in groups), strict=True)
    )
    distinct, numbers = np.unique(keys, return_inverse=True)
    return np.asarray(distinct[(np.bincount(numbers, counts) >= least_count) & (distinct != ABSENT)])


def look_up(keys: Keys, features: Keys) -> Integers:
    """Each feature's place among the keys, or -1."""
    from srl.engine.network_kernels import find_places

    rows = np.empty(features.shape, np.int32)
    find_places(keys, np.ascontiguousarray(features), rows)
    return rows
