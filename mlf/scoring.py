"""Precision and recall of whole facts, for the types that the gold covers.

>>> from mlf.facts import Identifier
>>> def fact(type, *tokens):
...     return Fact(type, tuple(Identifier("i", token) for token in tokens))
>>> gold = Mlf("1", ("her", "cat"), (fact("object", 2), fact("poss", 1, 2)), frozenset({"object", "poss"}))
>>> score([(gold, [fact("object", 2), fact("poss", 2, 1), fact("same", 1, 2)])]).overall
Counts(right=1, found=2, gold=2)
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from mlf.facts import Fact
from mlf.files import Mlf
from treebank.scores import Counts


@dataclass(frozen=True, slots=True)
class Score:
    """`by_type` has the types that occur in the gold or were found, the commonest in the gold first."""

    overall: Counts = field(default_factory=Counts)
    by_type: dict[str, Counts] = field(default_factory=dict)

    def __add__(self, other: "Score") -> "Score":
        names = self.by_type | other.by_type
        return _total({name: self.of_type(name) + other.of_type(name) for name in names})

    def of_type(self, name: str) -> Counts:
        return self.by_type.get(name, Counts())

    def as_json(self) -> dict[str, object]:
        by_type = {name: counts.as_json() for name, counts in self.by_type.items()}
        return {"overall": self.overall.as_json(), "by_type": by_type}


def score(pairs: Iterable[tuple[Mlf, Iterable[Fact]]]) -> Score:
    """Compare each gold MLF with the facts that a system found for its sentence."""
    right: Counter[str] = Counter()
    found: Counter[str] = Counter()
    gold: Counter[str] = Counter()
    for mlf, facts in pairs:
        gold_keys = {fact.key for fact in mlf.covered(mlf.facts)}
        found_keys = {fact.key for fact in mlf.covered(facts)}
        for counter, keys in (right, gold_keys & found_keys), (found, found_keys), (gold, gold_keys):
            counter.update([name for name, _ in keys])
    return _total({name: Counts(right[name], found[name], gold[name]) for name in gold | found})


def _total(by_type: dict[str, Counts]) -> Score:
    ordered = dict(sorted(by_type.items(), key=lambda item: (-item[1].gold, item[0])))
    return Score(sum(ordered.values(), Counts()), ordered)
