"""Runs planned steps over a block: `matching`, with each step a join of arrays.

Partial matches are the rows of a table. After the plan's slots, the last column says where a row came from.
"""

from collections.abc import Sequence

import numpy as np

from mlf.rules.block_features import NodeSieve
from mlf.rules.blocks import Block, Mask, Nodes
from mlf.rules.index import Link, Memo, NodeTest
from mlf.rules.planning import Bind, Check, CheckLink, Choose, Exclude, Step

# Counted in cells of a table. It bounds the memory of one attempt, and its time to about a tenth of a second.
MAX_WORK = 10_000_000
_WORK_OF_A_STEP = 2000
# These hold between distant nodes, so a join by them tries every pair in a sentence.
_LOOSE = frozenset({"dom", "chain", "sec", "drafted", "before", "near", "other"})


class TooMuchWorkError(Exception):
    """Fewer sentences at a time may still do."""


def distinct(rows: Nodes) -> Nodes:
    """Sorted. `np.unique` takes several times as long over rows."""
    rows = rows[np.lexsort(rows.T[::-1])]
    return np.delete(rows, np.flatnonzero((rows[1:] == rows[:-1]).all(axis=1)), axis=0)


class BlockMatcher:
    def __init__(self, block: Block, sieve: NodeSieve) -> None:
        self.block = block
        self._passing: Memo[NodeTest, Mask] = Memo(lambda test: sieve.passing(block, test))
        self._spent = 0

    def matches(self, steps: Sequence[Step], roots: Nodes) -> Nodes:
        """The rows of the sentences with these roots: the node in each slot, and then the root."""
        self._spent = 0
        rows = self._run(steps, np.arange(len(roots))[:, None], roots)
        rows[:, -1] = roots[rows[:, -1]]
        return rows

    def _spend(self, work: int) -> None:
        self._spent += work
        if self._spent > MAX_WORK:
            raise TooMuchWorkError

    def _run(self, steps: Sequence[Step], rows: Nodes, roots: Nodes) -> Nodes:
        """`roots` has the root of each origin."""
        for step in steps:
            if not len(rows):
                break
            self._spend(rows.size + _WORK_OF_A_STEP)
            match step:
                case Bind():
                    rows = self._bind(step, rows, roots)
                case Check():
                    rows = rows[self._passing[step.test][rows[:, step.slot]]]
                case CheckLink():
                    rows = rows[self._related(step.link, rows[:, step.source], rows[:, step.target])]
                case Exclude():
                    rows = np.delete(rows, self._continued(step.steps, rows, roots)[:, -1], axis=0)
                case Choose():
                    rows = self._choose(step, rows, roots)
        return rows

    def _continued(self, steps: Sequence[Step], rows: Nodes, roots: Nodes) -> Nodes:
        """The origin of each result is its place in `rows`."""
        numbered = np.column_stack([rows[:, :-1], np.arange(len(rows))])
        return self._run(steps, numbered, roots[rows[:, -1]])

    def _choose(self, step: Choose, rows: Nodes, roots: Nodes) -> Nodes:
        parts = []
        for steps, keep in step.branches:
            if len(found := self._continued(steps, rows, roots)):
                unsaid = np.full(len(found), self.block.unsaid)
                kept = [unsaid if slot is None else found[:, slot] for slot in keep]
                parts.append(self._extended(rows[found[:, -1]], kept))
                if step.optional:
                    rows = np.delete(rows, found[:, -1], axis=0)
        if step.optional:
            unsaid = np.full(len(rows), self.block.unsaid)
            parts.append(self._extended(rows, [unsaid] * len(step.branches[0].keep)))
        self._spend(4 * sum(part.size for part in parts))
        return distinct(np.concatenate(parts)) if parts else rows[:0]

    def _extended(self, rows: Nodes, columns: Sequence[Nodes]) -> Nodes:
        self._spend(len(rows) * (rows.shape[1] + len(columns)))
        return np.column_stack([rows[:, :-1], *columns, rows[:, -1]])

    def _bind(self, step: Bind, rows: Nodes, roots: Nodes) -> Nodes:
        if not len(candidates := np.flatnonzero(self._passing[step.test])):
            return rows[:0]
        if close := [(link, slot) for link, slot in step.links if link.name not in _LOOSE]:
            link, slot = close[0]
            of_bound, of_new = self._keys(link.name)[:: -1 if link.inverse_of else 1]
            places, nodes = self._join(of_bound[rows[:, slot]], candidates, of_new[candidates])
        else:
            places, nodes = self._join(roots[rows[:, -1]], candidates, self.block.root[candidates])
        for link, slot in step.links:
            related = self._related(link, rows[places, slot], nodes)
            places, nodes = places[related], nodes[related]
        self._spend(len(nodes) * len(step.apart))
        apart = np.ones(len(nodes), bool)
        for slot in step.apart:
            apart &= rows[places, slot] != nodes
        return self._extended(rows[places[apart]], [nodes[apart]])

    def _join(self, wanted: Nodes, candidates: Nodes, keys: Nodes) -> tuple[Nodes, Nodes]:
        """Each pair of a place in `wanted` and a candidate with that key."""
        sizes = np.bincount(keys, minlength=self.block.unsaid + 1)
        sizes[self.block.unsaid] = 0
        counts = sizes[wanted]
        total = int(counts.sum())
        self._spend(3 * total + len(candidates))
        offsets = np.repeat(np.cumsum(sizes)[wanted] - np.cumsum(counts), counts)
        by_key = candidates[np.argsort(keys, kind="stable")]
        return np.repeat(np.arange(len(wanted)), counts), by_key[offsets + np.arange(total)]

    def _keys(self, relation: str) -> tuple[Nodes, Nodes]:
        """Two tables, in which related nodes `a` and `b` have the same entry."""
        block = self.block
        match relation:
            case "idom" | "first" | "last":
                return block.nodes, block.parent
            case "sibling" | "lp":
                return block.parent, block.parent
            case "ilp":
                return block.siblings[1], block.nodes
            case "head":
                return block.head, block.nodes
            case "dep":
                return block.nodes, block.governor
            case "next":
                return np.where(block.is_token[block.end + 1], block.end + 1, block.unsaid), block.begin
        assert relation == "eq"
        return block.nodes, block.nodes

    def _related(self, link: Link, a: Nodes, b: Nodes) -> Mask:
        if link.inverse_of:
            return self._related(link.inverse_of, b, a)
        self._spend(len(a) + _WORK_OF_A_STEP)
        unsaid = self.block.unsaid
        related: Mask = (a != unsaid) & (b != unsaid) & self._holds(link, a, b)
        if link.name not in _LOOSE:
            of_a, of_b = self._keys(link.name)
            related &= (of_a[a] == of_b[b]) & (of_a[a] != unsaid)
        return related

    def _holds(self, link: Link, a: Nodes, b: Nodes) -> Mask | bool:
        """What a relation asks besides equal keys."""
        block = self.block
        holds: Mask | bool = True
        match link.name:
            case "first" | "last":
                holds = block.siblings[link.name == "last"][b] == block.unsaid
            case "sibling" | "other":
                holds = a != b
            case "lp":
                holds = block.begin[a] < block.begin[b]
            case "before":
                holds = block.end[a] < block.begin[b]
            case "near":
                holds = abs(block.begin[a] - block.begin[b]) <= link.distance
            case "dom":
                holds = self._dominates(a, b, self._passing[link.via])
            case "chain":
                via = self._passing[link.via]
                holds = (a == b) | via[b] & self._dominates(a, b, via)
            case "sec":
                parents, children = block.secondary_edges(link.via.accepts)
                holds = np.isin(a * block.unsaid + b, parents * block.unsaid + children)
            case "drafted":
                holds = False
        return holds

    def _dominates(self, a: Nodes, b: Nodes, via: Mask) -> Mask:
        found = np.zeros(len(a), bool)
        places = np.arange(len(a))
        while len(places):
            self._spend(len(places) + _WORK_OF_A_STEP)
            b = self.block.parent[b]
            found[places[b == a]] = True
            onward = np.flatnonzero(via[b])
            places, a, b = places[onward], a[onward], b[onward]
        return found
