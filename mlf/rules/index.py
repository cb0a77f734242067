"""What the rules ask of one sentence, each answer computed once and shared between them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from mlf.rules import features, sorts
from mlf.rules.relations import Geometry, Table, inverted
from treebank.sentence import Sentence

Key = TypeVar("Key")
Answer = TypeVar("Answer")


class Memo(dict[Key, Answer], Generic[Key, Answer]):
    """Computes what is missing; a look-up is several times cheaper than the call of a cached function."""

    def __init__(self, compute: Callable[[Key], Answer]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Answer:
        answer = self[key] = self._compute(key)
        return answer


@dataclass(frozen=True, slots=True)
class ValueTest:
    """A test with its classes written out."""

    feature: str
    literals: frozenset[str]
    wildcards: re.Pattern[str] | None
    negated: bool

    def names(self, value: str) -> bool:
        return value in self.literals or bool(self.wildcards and self.wildcards.match(value))


@dataclass(frozen=True, slots=True, eq=False)
class NodeTest:
    """All the tests on one node. The planner makes one object of equal ones, so identity can be the key."""

    tests: tuple[ValueTest, ...]

    def accepts(self, label: str) -> bool:
        return all(test.names(label) != test.negated for test in self.tests)


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    """A relation as followed from a bound node: from `a` to `b`, or the reverse if it is an `inverse_of`."""

    name: str
    via: NodeTest
    distance: int
    inverse_of: "Link | None" = None


class SentenceIndex:
    """`unsaid` is a node number past the last: it passes no test and is related to nothing."""

    def __init__(self, sentence: Sentence) -> None:
        self.geometry = Geometry(sentence)
        self.unsaid = len(sentence.tree.parents)
        self.set_draft(())

    def set_draft(self, draft: Sequence[sorts.Key]) -> None:
        """From now on rules see these facts as the draft. Earlier answers may no longer hold."""
        self.draft = draft
        self.values = Memo(self._values)
        self.having = Memo(self._having)
        self.passing = Memo(self._passing)
        self.tables = Memo(self._table)

    def _values(self, feature: str) -> features.Column:
        neighbour, _, own = feature.rpartition(".")
        if neighbour:
            return features.neighbours_values(self.geometry, neighbour, self.values[own])
        if feature == "draft":
            return features.draft_values(self.draft, self.geometry.tree.token_count)
        return features.own_values(self.geometry, feature)

    def _having(self, feature: str) -> dict[str, int]:
        """The nodes that have each value of the feature."""
        nodes: dict[str, int] = {}
        for node, values in enumerate(self.values[feature]):
            for value in values:
                nodes[value] = nodes.get(value, 0) | 1 << node
        return nodes

    def _passing(self, node_test: NodeTest) -> int:
        passing = self.geometry.everything
        for test in node_test.tests:
            having, named = self.having[test.feature], 0
            for value in filter(test.names, having) if test.wildcards else having.keys() & test.literals:
                named |= having[value]
            passing &= ~named if test.negated else named
        return passing

    def _table(self, link: Link) -> Table:
        if link.inverse_of:
            return inverted(self.tables[link.inverse_of])
        geometry = self.geometry
        match link.name:
            case "dom" | "chain":
                table = getattr(geometry, link.name)(self.passing[link.via])
            case "sec":
                table = geometry.labelled(geometry.tree.secondary, link.via.accepts)
            case "drafted":
                table = geometry.labelled(features.drafted_arguments(self.draft), link.via.accepts)
            case "near":
                table = geometry.near(link.distance)
            case _:
                table = getattr(geometry, link.name)()
        return [*table, 0]
