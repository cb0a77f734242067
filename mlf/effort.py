"""An annotator's work: the facts to add, delete or change so that a suggestion becomes the gold.

>>> from mlf.facts import Identifier
>>> def fact(type, *tokens):
...     return Fact(type, tuple(Identifier("i", token) for token in tokens))
>>> gold = Mlf("1", ("her", "old", "cat"), (fact("object", 3), fact("poss", 1, 3), fact("prop", 2, 3)))
>>> work = effort(gold, [fact("object", 3), fact("poss", 1, 2), fact("object", 2)])
>>> work, work.per_fact
(Effort(added=1, deleted=1, changed=1, gold=3), 1.0)
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from mlf.facts import Fact
from mlf.files import Mlf


@dataclass(frozen=True, slots=True)
class Effort:
    added: int = 0
    deleted: int = 0
    changed: int = 0
    gold: int = 0

    def __add__(self, other: "Effort") -> "Effort":
        return Effort(
            self.added + other.added,
            self.deleted + other.deleted,
            self.changed + other.changed,
            self.gold + other.gold,
        )

    @property
    def edits(self) -> int:
        return self.added + self.deleted + self.changed

    @property
    def per_fact(self) -> float:
        """Edits for each gold fact: 0 when every suggestion is right, 1 for typing everything."""
        return self.edits / max(self.gold, 1)


def effort(gold: Mlf, suggested: Iterable[Fact]) -> Effort:
    """On the covered types. A wrong fact is changed into a missing one of its type and first token."""
    wanted = {fact.key for fact in gold.covered(gold.facts)}
    offered = {fact.key for fact in gold.covered(suggested)}
    missing = Counter((name, tokens[0]) for name, tokens in wanted - offered)
    wrong = Counter((name, tokens[0]) for name, tokens in offered - wanted)
    return Effort(
        (missing - wrong).total(), (wrong - missing).total(), (missing & wrong).total(), len(wanted)
    )
