"""Ruling out a sentence by the JSON text of its facts, which is several times quicker than decoding it."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import combinations

from annotator.search.word_sieve import BlockWords
from mlf.patterns import Goal


class TextSieve:
    """Asks that each goal's word hosts a fact of its type and, if `joined`, that each two goals can agree.

    Types named with other letters than ASCII are passed over, as the databases write those differently.
    """

    def __init__(self, goals: Sequence[Goal], *, joined: bool, merging: Collection[str]) -> None:
        plain = [goal for goal in goals if goal.type.isascii()]
        self._worded = [goal for goal in plain if goal.words]
        self._shapes = _shapes(plain) if joined else []
        self._merging = [re.compile(f'"{name}", ?("[^"]+"), ?("[^"]+")') for name in merging]

    def passes(self, text: str | None, block: BlockWords, place: int) -> bool:
        """Facts that are not stored yet pass."""
        if text is None:
            return True
        for goal in self._worded:
            if not any(
                _hosted(goal.type, each).search(text) for each in block.tokens_like(goal.words)[place]
            ):
                return False
        return self._agrees(text) or ((merged := self._merged(text)) != text and self._agrees(merged))

    def _agrees(self, text: str) -> bool:
        return all(one.search(text) or (other and other.search(text)) for one, other in self._shapes)

    def _merged(self, text: str) -> str:
        """With one name for all identifiers that merging facts connect."""
        for merging in self._merging:
            start = 0
            while found := merging.search(text, start):
                first, second = found.groups()
                before, after = text[: found.end()].replace(first, second), text[found.end() :]
                text, start = before + after.replace(first, second), len(before)
        return text


@lru_cache(maxsize=4096)
def _hosted(fact_type: str, token: int) -> re.Pattern[str]:
    return re.compile(f'"{fact_type}", ?"[a-z]+-{token}[".]')


def _shapes(goals: Sequence[Goal]) -> list[tuple[re.Pattern[str], re.Pattern[str] | None]]:
    """What the text must hold for each two goals that share a variable, and for each other goal."""
    pairs = [(a, b) for a, b in combinations(goals, 2) if set(a.places) & set(b.places) - {None}]
    # Goals that share more rule out more.
    pairs.sort(key=lambda pair: -len(set(pair[0].variables) & set(pair[1].variables)))
    alone = [goal for goal in goals if not any(goal in pair for pair in pairs)]
    return [
        *((_in_a_row(pair), _in_a_row(pair[::-1])) for pair in pairs),
        *((_in_a_row([goal]), None) for goal in alone),
    ]


def _in_a_row(goals: Sequence[Goal]) -> re.Pattern[str]:
    groups: dict[str, str] = {}

    def place(term: object) -> str:
        if not isinstance(term, str):
            return r"[^],]++"
        if term in groups:
            return f"(?P={groups[term]})"
        groups[term] = f"v{len(groups)}"
        return f'(?P<{groups[term]}>"[^"]++")'

    def fact(goal: Goal) -> str:
        said = max((count for count, term in enumerate(goal.places, 1) if term), default=0)
        return ", ?".join([f'"{goal.type}"', *map(place, goal.places[:said])])

    return re.compile(".*".join(map(fact, goals)))
