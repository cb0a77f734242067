"""What the rules ask of one sentence, each answer computed once and shared between them.

>>> morph_parts("Case=Acc,Nom|Number=Sing")
('Case=Acc,Nom|Number=Sing', 'Acc', 'Case=Acc', 'Nom', 'Case=Nom', 'Sing', 'Number=Sing')
>>> morph_parts("Masc.Nom")
('Masc.Nom', 'Masc', 'Nom')
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from mlf.rules.relations import Geometry, Table, inverted
from treebank.sentence import ROOT_CATEGORY, Sentence
from treebank.tree import ROOT

KINDS = ("token", "phrase", "root", "top")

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
        self.sentence = sentence
        self.geometry = Geometry(sentence)
        self.unsaid = len(sentence.tree.parents)
        self.having = Memo(self._having)
        self.passing = Memo(self._passing)
        self.tables = Memo(self._table)

    def _having(self, feature: str) -> dict[str, int]:
        """The nodes that have each value of the feature."""
        if feature == "kind":
            tokens = (2 << len(self.sentence.tokens)) - 2
            phrases = self.geometry.everything ^ tokens ^ 1 << ROOT
            return dict(zip(KINDS, (tokens, phrases, 1 << ROOT, self.geometry.idom()[ROOT]), strict=True))
        nodes: dict[str, int] = {}
        for node, value in _values(self.sentence, feature):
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
        make = getattr(self.geometry, link.name)
        match link.name:
            case "dom" | "chain":
                table = make(self.passing[link.via])
            case "sec":
                table = make(lambda label: all(test.names(label) != test.negated for test in link.via.tests))
            case "near":
                table = make(link.distance)
            case _:
                table = make()
        return [*table, 0]


def _values(sentence: Sentence, feature: str) -> Iterable[tuple[int, str]]:
    tokens = sentence.tokens
    match feature:
        case "cat":
            return enumerate([ROOT_CATEGORY, *[token.category for token in tokens], *sentence.tree.phrases])
        case "fun":
            return enumerate(sentence.tree.edges)
        case "word":
            return enumerate([token.form for token in tokens], 1)
        case "lower":
            return enumerate([token.form.lower() for token in tokens], 1)
        case "lemma":
            return enumerate([token.lemma_or_form for token in tokens], 1)
        case "upos":
            return enumerate([token.upos for token in tokens], 1)
        case _:
            return [(node, part) for node, token in enumerate(tokens, 1) for part in morph_parts(token.morph)]


@lru_cache(maxsize=4096)
def morph_parts(morph: str) -> tuple[str, ...]:
    """The values that a test of `morph` can name: the whole, and each part with and without its attribute."""
    parts = [morph]
    for item in re.split(r"[|.]", morph):
        attribute, _, values = item.rpartition("=")
        for value in values.split(","):
            parts += (value, f"{attribute}={value}") if attribute else (value,)
    return tuple(dict.fromkeys(parts))
