"""Merging several people's MLFs. Facts of one type on the same first token are one choice.

>>> from mlf.facts import Identifier
>>> from mlf.inventory import DEFAULT_INVENTORY
>>> ann, plays, tapes = Identifier("i", 1), Identifier("e", 2), Identifier("i", 3)
>>> one = [Fact("object", (ann,)), Fact("evt", (plays, ann, tapes))]
>>> other = [Fact("object", (ann,)), Fact("evt", (plays, ann))]
>>> merged = merge_facts([one, other], DEFAULT_INVENTORY)
>>> [fact.key for fact in merged.agreed]
[('object', (1,))]
>>> [[fact.key for fact in alternative.claims] for alternative in merged.differences[0]]
[[('evt', (2, 1, 3))], [('evt', (2, 1))]]
"""

from collections.abc import Iterable, Sequence

from mlf.facts import Fact
from mlf.inventory import Inventory
from treebank.merging import Merged, merge

Anchors = tuple[tuple[int, int], ...]


def merge_facts(versions: Sequence[Iterable[Fact]], inventory: Inventory) -> Merged[Fact]:
    """Sorts make no difference: they follow from what the tokens host, which is a choice of its own."""

    def place(fact: Fact) -> tuple[tuple[int, int], str, Anchors]:
        anchors = _anchors(fact)
        return anchors[0], fact.type, anchors if inventory[fact.type].several else ()

    return merge(versions, place, key=lambda fact: (fact.type, _anchors(fact)))


def _anchors(fact: Fact) -> Anchors:
    return tuple((each.token, each.copy) if each else (0, 0) for each in fact.identifiers)
