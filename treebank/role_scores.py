"""How well a system's roles agree with gold. An argument is right when predicate, token and role all are.

>>> from treebank.frames import Argument, Frame
>>> gold = Frame(2, "play.01", (Argument(1, "A0"), Argument(3, "A1")))
>>> system = Frame(2, "play.01", (Argument(1, "A0"), Argument(3, "A2")))
>>> score = score_roles([([gold], [system])])
>>> score.accuracy
0.5
>>> score.confusion
{('A0', 'A0'): 1, ('A1', 'A2'): 1}
>>> score.semantic  # the sense counts as one more dependency
Counts(right=2, found=3, gold=3)
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import zip_longest

from treebank.frames import Frame
from treebank.scores import Counts

NO_ROLE = ""


@dataclass(frozen=True, slots=True)
class RoleScore:
    """`by_role` has the commonest gold role first.

    `confusion` counts pairs of a gold and a system role, with `NO_ROLE` where one side lacks the argument.
    `predicates` and `unlabelled` count positions alone; `senses` counts predicates with their sense.
    """

    labelled: Counts
    by_role: dict[str, Counts]
    confusion: dict[tuple[str, str], int]
    unlabelled: Counts
    predicates: Counts
    senses: Counts

    @property
    def semantic(self) -> Counts:
        """The labelled semantic score of CoNLL-2009 (Hajič et al. 2009): arguments and senses together."""
        return self.labelled + self.senses

    @property
    def accuracy(self) -> float:
        """The share of gold arguments that got their role: the measure when their positions are given."""
        return self.labelled.recall


def score_roles(pairs: Iterable[tuple[Iterable[Frame], Iterable[Frame]]]) -> RoleScore:
    """Score each sentence's gold frames and system frames."""
    confusion: Counter[tuple[str, str]] = Counter()
    unlabelled = predicates = senses = Counts()
    for gold, system in pairs:
        gold, system = tuple(gold), tuple(system)
        confusion.update(_paired_roles(gold, system))
        unlabelled += _overlap(_places(gold), _places(system))
        predicates += _overlap(_senses(gold).keys(), _senses(system).keys())
        senses += _compare_senses(_senses(gold), _senses(system))
    in_gold: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for (gold_role, system_role), count in confusion.items():
        in_gold[gold_role] += count
        found[system_role] += count
    roles = sorted({*in_gold, *found} - {NO_ROLE}, key=lambda role: (-in_gold[role], role))
    by_role = {role: Counts(confusion[role, role], found[role], in_gold[role]) for role in roles}
    labelled = sum(by_role.values(), Counts())
    return RoleScore(labelled, by_role, dict(sorted(confusion.items())), unlabelled, predicates, senses)


def _overlap(gold: Set[object], system: Set[object]) -> Counts:
    return Counts(len(gold & system), len(system), len(gold))


def _places(frames: Iterable[Frame]) -> set[tuple[int, int]]:
    return {(frame.predicate, argument.token) for frame in frames for argument in frame.arguments}


def _senses(frames: Iterable[Frame]) -> dict[int, str]:
    return {frame.predicate: frame.sense for frame in frames}


def _compare_senses(gold: dict[int, str], system: dict[int, str]) -> Counts:
    """Where gold names no sense, finding the predicate is all that can be asked."""
    right = sum(gold.get(predicate) in ("", sense) for predicate, sense in system.items())
    return Counts(right, len(system), len(gold))


def _paired_roles(gold: Iterable[Frame], system: Iterable[Frame]) -> Iterator[tuple[str, str]]:
    wanted, given = _roles_by_place(gold), _roles_by_place(system)
    for place in {*wanted, *given}:
        right = wanted[place] & given[place]
        yield from zip(right, right, strict=True)
        yield from zip_longest(sorted(wanted[place] - right), sorted(given[place] - right), fillvalue=NO_ROLE)


def _roles_by_place(frames: Iterable[Frame]) -> defaultdict[tuple[int, int], set[str]]:
    roles = defaultdict(set)
    for frame in frames:
        for token, role in frame.arguments:
            if role != NO_ROLE:
                roles[frame.predicate, token].add(role)
    return roles
