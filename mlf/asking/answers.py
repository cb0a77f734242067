"""What one sentence answers to a pattern, wholly or in part.

>>> from mlf.inventory import DEFAULT_INVENTORY
>>> from mlf.notation import parse_fact
>>> from mlf.patterns import parse_pattern
>>> forms = "Ann sells red lamps".split()
>>> lines = ["object(Ann,r-1,i-1)", "evt(sells,e-2,[i-1,i-4])", "prop(red,r-3,i-4)", "object(lamps,r-4,i-4)"]
>>> facts = [parse_fact(line, forms, DEFAULT_INVENTORY) for line in lines]
>>> inquiry = Inquiry(parse_pattern("evt(sells,E,[X,Y]), object(Bob,_,X)", DEFAULT_INVENTORY))
>>> inquiry.replies(facts, Words(forms, [], facts), missing=0)
[]
>>> (reply,) = inquiry.replies(facts, Words(forms, [], facts), missing=1)
>>> reply.answers[0].text, reply.missing[0].words
('red lamps', ('Bob',))
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from mlf import conventions as types
from mlf.asking.implied import CIRCUMSTANCES, implied_facts, is_among, negated, unifier
from mlf.asking.phrases import phrase, text_of
from mlf.asking.vocabulary import QUESTION_WORDS
from mlf.facts import Fact
from mlf.patterns.goals import Goal, Pattern
from mlf.patterns.matching import Match, fitting, join
from mlf.patterns.words import Fit, Words

MOST_MISSING = 2


class Answer(NamedTuple):
    variable: str
    tokens: tuple[int, ...]
    text: str


class Reply(NamedTuple):
    """`evidence` are the other tokens that matched. The core is `missing` if its verb has other particles."""

    answers: tuple[Answer, ...]
    evidence: tuple[int, ...]
    negated: bool
    missing: tuple[Goal, ...]


class Inquiry:
    """A partial match keeps the `core` goal and the answers. It misses one goal, or two of many."""

    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        self.asked = pattern.asked or _open_variables(pattern)
        worded = [goal for goal in pattern.goals if goal.words]
        self.core = next((goal for goal in worded if goal.type == types.VERB), (worded or pattern.goals)[0])
        self.most_missing = min(MOST_MISSING, max(len(worded) // 2, 1)) if worded else 0
        self._types = {goal.type for goal in pattern.goals}
        self._relaxed: dict[tuple[int, ...], list[Goal] | None] = {}

    def replies(self, facts: Sequence[Fact], words: Words, missing: int) -> list[Reply]:
        """With just so many goals missing: one reply for what is affirmed, and one for what is negated."""
        goals, core = self.pattern.goals, self.pattern.goals.index(self.core)
        known = [*facts, *implied_facts(facts, words, self._types)]
        choices = [fitting(self.pattern, goal, known, words) for goal in goals]
        hopeless = {place for place, each in enumerate(choices) if not each}
        if len(hopeless) > missing:
            return []
        for unmet in combinations(range(len(goals)), missing):
            dropped = tuple(place for place in unmet if place != core)
            if not hopeless.issubset(unmet) or not (kept := self._without(dropped)):
                continue
            near = (
                fitting(self.pattern, self.core, known, words, Fit.NEAR) if core in unmet else choices[core]
            )
            places = [place for place in range(len(goals)) if place not in dropped]
            found = join(
                kept, [near if each == core else choices[each] for each in places], words, unifier(facts)
            )
            if matches := [each for each in found if self._tells(each, words)]:
                lacking = tuple(goals[place] for place in unmet)
                return self._replies(matches, places.index(core), facts, words, lacking)
        return []

    def _without(self, dropped: tuple[int, ...]) -> list[Goal] | None:
        """The other goals, with `_` for what only joined them to these. None if an answer is lost."""
        if dropped not in self._relaxed:
            kept = [goal for place, goal in enumerate(self.pattern.goals) if place not in dropped]
            uses = Counter(name for goal in kept for name in goal.variables)
            loose = {
                name for place in dropped for name in self.pattern.goals[place].variables if uses[name] == 1
            }
            loose -= set(self.asked)
            freed = [
                replace(goal, places=tuple(None if t in loose else t for t in goal.places)) for goal in kept
            ]
            self._relaxed[dropped] = freed if all(uses[name] for name in self.asked) else None
        return self._relaxed[dropped]

    def _tells(self, found: Match, words: Words) -> bool:
        """A sentence that asks the same question does not answer it."""
        asks = is_question(words)
        return not (
            asks and any(is_among(found.bindings[name], words, QUESTION_WORDS) for name in self.asked)
        )

    def _replies(
        self, matches: list[Match], core: int, facts: Sequence[Fact], words: Words, missing: tuple[Goal, ...]
    ) -> list[Reply]:
        denied = negated(facts, words)
        groups: dict[bool, list[Match]] = {False: [], True: []}
        for found in matches:
            groups[found.facts[core].identifiers[0] in denied].append(found)
        replies = []
        for is_negated, group in groups.items():
            answers = _widest(
                [self._answer(name, each, facts, words) for name in self.asked for each in group]
            )
            if group:
                evidence = _evidence(group, words).difference(*(each.tokens for each in answers))
                replies.append(Reply(answers, tuple(sorted(evidence)), is_negated, missing))
        return replies

    def _answer(self, name: str, found: Match, facts: Sequence[Fact], words: Words) -> Answer:
        head = found.bindings[name]
        circumstances = [fact.identifiers for fact in found.facts if fact.type in CIRCUMSTANCES]
        markers = [
            marker for _, answer, *rest in circumstances if answer == head for marker in rest if marker
        ]
        apart = {each for other, each in found.bindings.items() if other != name}
        # "Red" is no part of the answer to "What is red?".
        if self.core.type == types.PROPERTY:
            apart |= {
                host for fact in found.facts if fact.type == types.PROPERTY if (host := fact.identifiers[0])
            }
        tokens = phrase([head, *markers], facts, words, apart)
        return Answer(name, tuple(tokens), text_of(tokens, words.forms))


def is_question(words: Words) -> bool:
    return words.forms[-1] == "?"


def _open_variables(pattern: Pattern) -> tuple[str, ...]:
    """Where none is marked, those are asked for that the pattern gives no word."""
    named = {term for goal in pattern.goals if goal.words for term in (goal.places[0], goal.reifier)}
    aliases = {
        term for goal in pattern.goals for term in (goal.word_variable, goal.reifier) if goal.places[0]
    }
    return tuple(name for name in pattern.variables if name not in named | aliases)


def _widest(answers: Collection[Answer]) -> tuple[Answer, ...]:
    """Each once, and none that is part of another for the same variable."""
    return tuple(
        one
        for one in dict.fromkeys(answers)
        if not any(
            one.variable == other.variable and set(one.tokens) < set(other.tokens) for other in answers
        )
    )


def _evidence(matches: list[Match], words: Words) -> set[int]:
    tokens = {token for found in matches for token in found.tokens}
    return tokens.union(*map(words.particles, tokens))
