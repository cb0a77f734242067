"""The relations between nodes. A set of nodes is an integer, with bit n for node n.

A relation is a table that gives for each node `a` the set of nodes `b` it is related to.

>>> list(members(0b10110))
[1, 2, 4]
>>> inverted([0b110, 0, 0])
[0, 1, 1]
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from operator import or_
from typing import NamedTuple

from treebank.heads import lexical_heads
from treebank.sentence import Sentence
from treebank.tree import ROOT

Table = list[int]


def members(nodes: int) -> Iterator[int]:
    while nodes:
        lowest = nodes & -nodes
        yield lowest.bit_length() - 1
        nodes ^= lowest


def inverted(table: Table) -> Table:
    inverse = [0] * len(table)
    for source, targets in enumerate(table):
        if targets:
            for target in members(targets):
                inverse[target] |= 1 << source
    return inverse


class Geometry:
    """Makes the relation tables of one sentence."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.tree = sentence.tree
        self.nodes = range(len(self.tree.parents))
        self.everything = (1 << len(self.nodes)) - 1

    @cached_property
    def heads(self) -> Sequence[int]:
        """Each node's lexical head; the virtual root has none, which is 0."""
        return self.nodes if self.tree.is_dependency else (0, *lexical_heads(self.sentence)[1:])

    @cached_property
    def projections(self) -> Sequence[int]:
        """For each token the largest phrase that it heads, else itself."""
        largest = list(range(self.tree.token_count + 1))
        if not self.tree.is_dependency:
            for node in self._upwards:
                if node >= len(largest):
                    largest[self.heads[node]] = node
        return largest

    @cached_property
    def governors(self) -> Sequence[int]:
        """For each token the head of the phrase in which its projection stands; 0 at the top."""
        return [0, *(self.heads[self.tree.parents[node]] for node in self.projections[1:])]

    @cached_property
    def dependents(self) -> Sequence[Sequence[int]]:
        dependents: list[list[int]] = [[] for _ in self.governors]
        for token, governor in enumerate(self.governors):
            if governor:
                dependents[governor].append(token)
        return dependents

    @cached_property
    def _upwards(self) -> list[int]:
        """Every node but the root, each before its parent."""
        order = [ROOT]
        for node in order:
            order += self.tree.children[node]
        return order[:0:-1]

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        count, parents = self.tree.token_count, self.tree.parents
        ends = [count, *range(1, count + 1), *[0] * len(self.tree.phrases)]
        for node in self._upwards:
            if parents[node] > count:
                ends[parents[node]] = max(ends[parents[node]], ends[node])
        return list(zip((1, *self.tree.positions[1:]), ends, strict=True))

    @cached_property
    def _beginning_at(self) -> list[int]:
        nodes = [0] * (self.tree.token_count + 2)
        for node, (begin, _) in enumerate(self._spans):
            nodes[begin] |= 1 << node
        return nodes

    def idom(self) -> Table:
        table = [0] * len(self.nodes)
        for node, parent in enumerate(self.tree.parents[1:], 1):
            table[parent] |= 1 << node
        return table

    def dom(self, via: int) -> Table:
        table = [0] * len(self.nodes)
        for node in self._upwards:
            table[self.tree.parents[node]] |= 1 << node | (table[node] if via >> node & 1 else 0)
        return table

    def chain(self, via: int) -> Table:
        return [below & via | 1 << node for node, below in enumerate(self.dom(via))]

    def first(self) -> Table:
        return [1 << children[0] if children else 0 for children in self.tree.children]

    def last(self) -> Table:
        return [1 << children[-1] if children else 0 for children in self.tree.children]

    def head(self) -> Table:
        return [1 << head if head else 0 for head in self.heads]

    def dep(self) -> Table:
        table = [sum([1 << token for token in family]) for family in self.dependents]
        return table + [0] * len(self.tree.phrases)

    def labelled(self, edges: Iterable[tuple[int, int, str]], accepts: Callable[[str], bool]) -> Table:
        table = [0] * len(self.nodes)
        for source, target, label in edges:
            if accepts(label):
                table[source] |= 1 << target
        return table

    def sibling(self) -> Table:
        children = self.idom()
        return [0, *(children[self.tree.parents[node]] ^ 1 << node for node in self.nodes[1:])]

    def lp(self) -> Table:
        table = [0] * len(self.nodes)
        for children in self.tree.children:
            later = 0
            for child in reversed(children):
                table[child] = later
                later |= 1 << child
        return table

    def ilp(self) -> Table:
        table = [0] * len(self.nodes)
        for children in self.tree.children:
            for left, right in pairwise(children):
                table[left] = 1 << right
        return table

    def before(self) -> Table:
        begun = list(accumulate(self._beginning_at, or_))
        return [self.everything ^ begun[end] for _, end in self._spans]

    def next(self) -> Table:
        return [self._beginning_at[end + 1] for _, end in self._spans]

    def near(self, distance: int) -> Table:
        beginning_at = self._beginning_at
        return [
            sum(beginning_at[max(begin - distance, 0) : begin + distance + 1]) for begin, _ in self._spans
        ]

    def eq(self) -> Table:
        return [1 << node for node in self.nodes]

    def other(self) -> Table:
        return [self.everything ^ 1 << node for node in self.nodes]


class RelationKind(NamedTuple):
    """`down` and `up` guess how many `b` an `a` has and the reverse, which guides the order of matching.

    `forms` spells what may follow the two nodes. A `reflexive` relation lets its variables bind one node.
    """

    down: float
    up: float
    forms: tuple[str, ...] = ("",)
    reflexive: bool = False


_WITH_DESCRIPTION = ("", ",[…]")

RELATIONS = {
    "idom": RelationKind(2, 1),
    "dom": RelationKind(6, 3, _WITH_DESCRIPTION),
    "chain": RelationKind(2, 2, _WITH_DESCRIPTION, reflexive=True),
    "first": RelationKind(1, 0.5),
    "last": RelationKind(1, 0.5),
    "head": RelationKind(1, 2, reflexive=True),
    "sec": RelationKind(0.1, 0.1, _WITH_DESCRIPTION),
    "dep": RelationKind(2, 1),
    "drafted": RelationKind(0.1, 0.1, _WITH_DESCRIPTION),
    "sibling": RelationKind(3, 3),
    "lp": RelationKind(2, 2),
    "ilp": RelationKind(1, 1),
    "before": RelationKind(15, 15),
    "next": RelationKind(1, 1),
    "near": RelationKind(8, 8, (",3",)),
    "eq": RelationKind(1, 1, reflexive=True),
    "other": RelationKind(30, 30),
}
