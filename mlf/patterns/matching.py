"""The ways in which a sentence's facts meet all the goals of a pattern."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from mlf.facts import Fact, Identifier
from mlf.patterns.goals import Goal, Pattern
from mlf.patterns.words import Fit, Words, fold
from treebank.errors import WorkbenchError

MAX_STEPS = 50_000

Bindings = Mapping[str, Identifier]
Unifier = Callable[[Identifier, Identifier], Identifier | None]
"""What a variable that is bound to the first stands for once it meets the second, or None if it cannot."""


class Match(NamedTuple):
    """`facts` has one for each goal, in their order. A word's variable is bound to the word's host."""

    bindings: Bindings
    facts: tuple[Fact, ...]

    @property
    def tokens(self) -> list[int]:
        """What to highlight: the first token of each fact, and whatever a variable stands for."""
        bound = {identifier.token for identifier in self.bindings.values()}
        return sorted(bound | {fact.tokens[0] for fact in self.facts})


class TooManyWaysError(WorkbenchError):
    def __init__(self) -> None:
        super().__init__(
            f"The pattern takes more than {MAX_STEPS:,} steps in one sentence. "
            "Join its facts by variables, or give them words."
        )


def match(pattern: Pattern, facts: Sequence[Fact], words: Words) -> list[Match]:
    """Every way to give each goal a fact of its own."""
    choices = []
    for goal in pattern.goals:
        choices.append(fitting(pattern, goal, facts, words))
        if not choices[-1]:
            return []
    return list(join(pattern.goals, choices, words))


def fitting(
    pattern: Pattern, goal: Goal, facts: Sequence[Fact], words: Words, how: Fit = Fit.WHOLE
) -> list[Fact]:
    """The facts of the goal's type whose word fits just so well. All do if the goal has no word."""
    typed = [fact for fact in facts if fact.type == goal.type]
    if not goal.words or not typed:
        return typed
    bare = goal.places[0] in pattern.with_particles
    return [
        fact
        for fact in typed
        if (host := fact.identifiers[0])
        and max([words.fit(each, host, bare=bare) for each in goal.words]) is how
    ]


def join(
    goals: Sequence[Goal], choices: Sequence[Sequence[Fact]], words: Words, unify: Unifier | None = None
) -> Iterator[Match]:
    """The ways to take one of its choices for each goal so that the variables agree."""
    order = _order(goals, choices)
    steps = 0

    def extend(bindings: Bindings, taken: dict[int, Fact]) -> Iterator[Match]:
        nonlocal steps
        if len(taken) == len(goals):
            yield Match(bindings, tuple(taken[place] for place in range(len(goals))))
            return
        place = order[len(taken)]
        steps += len(choices[place])
        if steps > MAX_STEPS:
            raise TooManyWaysError
        for fact in choices[place]:
            bound = _bind(goals[place], fact, bindings, words, unify)
            if bound is not None and fact not in taken.values():
                yield from extend(bound, taken | {place: fact})

    return extend({}, {})


def _order(goals: Sequence[Goal], choices: Sequence[Sequence[Fact]]) -> list[int]:
    """Next comes the goal with fewest choices among those that share a variable with the earlier ones."""
    waiting = sorted(range(len(goals)), key=lambda place: len(choices[place]))
    order: list[int] = []
    bound: set[str] = set()
    while waiting:
        place = next((each for each in waiting if not bound.isdisjoint(goals[each].variables)), waiting[0])
        waiting.remove(place)
        order.append(place)
        bound.update(goals[place].variables)
    return order


def _bind(goal: Goal, fact: Fact, before: Bindings, words: Words, unify: Unifier | None) -> Bindings | None:
    bindings = dict(before)
    for term, identifier in goal.pairs(fact):
        if not isinstance(term, str):
            if term != identifier:
                return None
        elif identifier is None:
            return None
        elif (known := bindings.setdefault(term, identifier)) != identifier:
            if not (unified := unify and unify(known, identifier)):
                return None
            bindings[term] = unified
    if goal.word_variable and (host := fact.identifiers[0]):
        first = bindings.setdefault(goal.word_variable, host)
        if fold(words.lemma(first.token)) != fold(words.lemma(host.token)):
            return None
    return bindings
