"""In what two people's MLFs differ. Facts that seem to be rivals make one difference, not two.

>>> from mlf.inventory import DEFAULT_INVENTORY
>>> one = {("evt", (2, 1, 4)), ("poss", (3, 4)), ("prop", (5, 2))}
>>> other = {("evt", (2, 1)), ("compound_noun", (3, 4))}
>>> for difference in fact_differences(one, other, DEFAULT_INVENTORY):
...     print(difference.cause.kind, *difference.cause.labels)
arguments evt
type compound_noun poss
missing prop
"""

from collections.abc import Callable, Hashable, Iterator, Set

from mlf.inventory import Inventory
from treebank.agreement import Cause, Difference, Kind

Key = tuple[str, tuple[int, ...]]

# What two facts must share to be rivals, the closest likeness first. None is like nothing.
_LIKENESSES: tuple[Callable[[str, tuple[int, ...], bool], Hashable], ...] = (
    lambda name, tokens, hosted: (name, tokens[0]),
    lambda name, tokens, hosted: (name, frozenset(tokens)),
    lambda name, tokens, hosted: tokens if len(tokens) > 1 else None,
    lambda name, tokens, hosted: tokens[0] if hosted else None,
)


def fact_differences(first: Set[Key], second: Set[Key], inventory: Inventory) -> Iterator[Difference]:
    ours, theirs = sorted(first - second), sorted(second - first)
    for likeness in _LIKENESSES:
        if not (ours and theirs):
            break
        rivals: dict[Hashable, list[Key]] = {}
        for key in theirs:
            rivals.setdefault(likeness(*key, bool(inventory[key[0]].host)), []).append(key)
        rivals.pop(None, None)
        for key in list(ours):
            if alike := rivals.get(likeness(*key, bool(inventory[key[0]].host))):
                rival = alike.pop(0)
                ours.remove(key)
                theirs.remove(rival)
                names = tuple(sorted({key[0], rival[0]}))
                yield Difference(Cause(Kind.TYPE if len(names) == 2 else Kind.ARGUMENTS, names), key, rival)
    yield from (Difference(Cause(Kind.MISSING, key[:1]), key, None) for key in ours)
    yield from (Difference(Cause(Kind.MISSING, key[:1]), None, key) for key in theirs)
