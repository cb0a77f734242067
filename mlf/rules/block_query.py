"""A query over packed trees. It finds just what `Query.matches` finds sentence by sentence.

>>> from mlf.rules.blocks import pack
>>> from treebank.sentence import unparsed
>>> block = Block(pack([unparsed("1", ["Dogs", "bark"]), unparsed("2", ["Stop", "it"])]).__getitem__)
>>> query = BlockQuery(Query("next(a = [lower: stop], b)"))
>>> [(part.sentences, part.matching()) for part in query.scan(block)]
[(range(0, 2), [1])]
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mlf.rules.block_features import NodeSieve
from mlf.rules.block_matching import BlockMatcher, TooMuchWorkError, distinct
from mlf.rules.blocks import Block, Nodes
from mlf.rules.query import Query

_SHRINK = 8
# Rows that differ only in a pattern's own variables are one match.
_REPEATS = 50


@dataclass(frozen=True)
class Scanned:
    """The outcome for a run of a block's sentences. `rows` is None for one that takes too much work."""

    block: Block
    slots: dict[str, int]
    sentences: Sequence[int]
    rows: Nodes | None

    def matching(self) -> list[int]:
        """The places in the block of the sentences with a match."""
        if self.rows is None:
            return []
        return np.flatnonzero(self.block.mask(self.rows[:, -1])[self.block.roots]).tolist()

    def matches(self, sentence: int, limit: int | None = None) -> list[dict[str, int]]:
        """As `Query.matches` gives them. With a `limit`, which of them is not defined."""
        if self.rows is None or not len(own := self.rows[self.rows[:, -1] == self.block.roots[sentence]]):
            return []
        unsaid = self.block.unsaid
        return [
            {name: node - root for name, node in zip(self.slots, nodes, strict=True) if node != unsaid}
            for *nodes, root in distinct(own[: limit and limit * _REPEATS, [*self.slots.values(), -1]])[
                :limit
            ].tolist()
        ]


class BlockQuery:
    def __init__(self, query: Query) -> None:
        self._query = query
        self._sieve = NodeSieve()

    def scan(self, block: Block, places: Sequence[int] | None = None) -> Iterator[Scanned]:
        """The sentences in these places, or all, in parts of bounded work: the caller can stop after any."""
        matcher = BlockMatcher(block, self._sieve)
        places = range(len(block.roots)) if places is None else places
        width = len(places)
        while part := places[:width]:
            try:
                rows = matcher.matches(self._query.plan.steps, block.roots.take(part))
            except TooMuchWorkError:
                if len(part) > 1:
                    width = max(len(part) // _SHRINK, 1)
                    continue
                rows = None
            yield Scanned(block, self._query.slots, part, rows)
            places, width = places[len(part) :], width + (rows is not None) * (width // 2 + 1)
