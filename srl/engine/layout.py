"""The arrays that the compiled search reads and writes, and how they are built."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srl.engine.forest import KIND, LEFTMOST, ROLE, Forest, Integers, offsets
from srl.engine.subtrees import ARGUMENT

Bytes = NDArray[np.uint8]

# Lanes in the widest vector register. Blocks are padded to whole stripes.
STRIPE = 64
# Trees in a block: few enough that the bounds' table stays in the first-level cache.
BLOCK = 32 * STRIPE
# A slot that holds no tree, or a node that is aligned with none.
NONE = -1


class Block(NamedTuple):
    """The columns of `Index.blocks`: `width` slots from `slot` on, for trees of `size` nodes."""

    size: int
    slot: int
    width: int
    label: int


class Index(NamedTuple):
    """The distinct sample trees, numbered in file order.

    `labels` holds them again, for the lower bounds: in blocks of equal size, transposed so that one label of
    one node lies side by side for all trees of the block, and cut to a byte. Labels that differ in that byte
    are different, and taking the others for equal only lowers a bound.
    """

    trees: Forest
    argument_counts: Integers
    members: Integers  # the samples, grouped by tree
    member_starts: Integers
    roles: Integers  # for each node of each sample
    role_starts: Integers
    blocks: Integers
    labels: Bytes  # from a block's `label` on: [node, column, slot]
    slot_trees: Integers

    @property
    def largest(self) -> int:
        """The size of the largest tree."""
        return int(Block(*self.blocks[-1]).size)


def build_index(samples: Forest) -> Index:
    trees, numbers = samples.merge_identical()
    is_argument = (trees.nodes[:, KIND] & ARGUMENT) > 0
    return Index(
        trees,
        np.add.reduceat(is_argument, trees.starts[:-1], dtype=np.int32),
        np.argsort(numbers, kind="stable").astype(np.int32),
        offsets(np.bincount(numbers).astype(np.int32)),
        samples.nodes[:, ROLE].copy(),
        samples.starts,
        *_transpose(trees),
    )


def _transpose(trees: Forest) -> tuple[Integers, Bytes, Integers]:
    blocks, labels, slot_trees = [], [], []
    slot = label = 0
    sizes = trees.sizes
    for size in np.unique(sizes).tolist():
        same_size = np.flatnonzero(sizes == size)
        for part in np.split(same_size, range(BLOCK, len(same_size), BLOCK)):
            padded = np.pad(part, (0, -len(part) % STRIPE), constant_values=NONE)
            rows = trees.starts[padded.clip(0), None] + np.arange(size)
            labels.append(trees.nodes[rows, :LEFTMOST].astype(np.uint8).transpose(1, 2, 0).ravel())
            slot_trees.append(padded)
            blocks.append(Block(size, slot, len(padded), label))
            slot += len(padded)
            label += len(labels[-1])
    return np.array(blocks, np.int32), np.concatenate(labels), np.concatenate(slot_trees, dtype=np.int32)


class Tables(NamedTuple):
    """Room for one tree distance. `partners` gives each query node its sample node, or `NONE`."""

    trees: Integers
    forests: Integers
    pending: NDArray[np.int64]
    partners: Integers

    @classmethod
    def fitting(cls, query_size: int, sample_size: int) -> "Tables":
        trees, forests = np.empty((2, query_size + 1, sample_size + 1), np.int32)
        return cls(trees, forests, np.empty((query_size, 2), np.int64), np.empty(query_size, np.int32))


class Frontier(NamedTuple):
    """How far one thread's search for one query has come."""

    bounds: Bytes  # for each slot
    lowest: Bytes  # the least bound of each stripe
    rows: Bytes  # two rows of the bounds' table
    heap: NDArray[np.int64]
    state: NDArray[np.int64]

    @classmethod
    def fitting(cls, index: Index) -> "Frontier":
        slots = len(index.slot_trees)
        return cls(
            np.empty(slots, np.uint8),
            np.empty(slots // STRIPE, np.uint8),
            np.empty((2, index.largest + 2, BLOCK), np.uint8),
            np.empty(slots, np.int64),
            np.zeros(3, np.int64),
        )
