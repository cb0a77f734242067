"""The sentences that answer a question: whole matches in corpus order, then those that miss least."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from django.urls import reverse

from annotator.asking.understanding import understand_question
from annotator.models import Task
from annotator.schemes import inventory_of
from annotator.search.fact_search import Candidate, Scope, candidates
from annotator.search.word_sieve import BlockWords
from mlf import conventions
from mlf.asking.answers import Inquiry, Reply, is_question
from mlf.asking.implied import IMPLIED, with_implied_types
from mlf.inventory import Inventory
from mlf.patterns.goals import Goal, Pattern, render_goal, render_pattern
from mlf.rules.blocks import Mask

RESULTS_A_PAGE = 20
MOST_EXAMINED = 30_000


class Missing(NamedTuple):
    """A fact of the pattern that a sentence does not meet, and the same for people."""

    fact: str
    text: str


class Result(NamedTuple):
    sentence: Candidate
    reply: Reply
    missing: list[Missing]

    @property
    def is_question(self) -> bool:
        return is_question(self.sentence.words)

    @property
    def highlights(self) -> list[int]:
        return [token for answer in self.reply.answers for token in answer.tokens]

    @property
    def url(self) -> str:
        return reverse(
            "annotator:review", args=[self.sentence.corpus.project_id, self.sentence.key, Task.MLF]
        )


@dataclass(frozen=True)
class Asked:
    """`complete` is false if the search gave up after `MOST_EXAMINED` sentences."""

    pattern: str
    variables: tuple[str, ...]
    other_readings: list[str]
    pipeline: str
    results: list[Result]
    has_next: bool
    complete: bool


def ask(scope: Scope, question: str, language: str = "", page: int = 1) -> Asked:
    """Of several readings of a question in words, the first that some sentence answers wholly is taken."""
    inventory = with_implied_types(inventory_of(scope.project))
    readings, pipeline = understand_question(scope, question, inventory, language)
    answered = (each for each in readings if next(_Search(scope, each).whole(), None))
    pattern = next(answered, readings[0]) if len(readings) > 1 else readings[0]
    search = _Search(scope, pattern)
    found = list(islice(search.ranked(), (page - 1) * RESULTS_A_PAGE, page * RESULTS_A_PAGE + 1))
    return Asked(
        pattern=render_pattern(pattern, inventory),
        variables=search.inquiry.asked,
        other_readings=[render_pattern(each, inventory) for each in readings if each != pattern],
        pipeline=pipeline,
        results=[
            Result(sentence, reply, [_missing(goal, search.inquiry, inventory) for goal in reply.missing])
            for sentence, reply in found[:RESULTS_A_PAGE]
        ],
        has_next=len(found) > RESULTS_A_PAGE,
        complete=search.examined <= MOST_EXAMINED,
    )


class _Search:
    def __init__(self, scope: Scope, pattern: Pattern) -> None:
        self.scope = scope
        self.inquiry = Inquiry(pattern)
        self.stored = [goal for goal in pattern.goals if goal.type not in IMPLIED]
        self.examined = 0
        self._answered: set[int] = set()

    def whole(self) -> Iterator[tuple[Candidate, Reply]]:
        merging = (conventions.SAME, conventions.MEMBER)
        return self._replies(candidates(self.scope, self.stored, joined=True, merging=merging), 0)

    def ranked(self) -> Iterator[tuple[Candidate, Reply]]:
        yield from self.whole()
        core = self.inquiry.core
        # What only other goals speak of may be unsaid in a partial match.
        said = Goal(core.type, tuple(t if t in self.inquiry.asked else None for t in core.places), core.words)
        for missing in range(1, self.inquiry.most_missing + 1):
            sentences = candidates(
                self.scope, [said], joined=True, also=partial(self._with_most_words, missing)
            )
            yield from self._replies(sentences, missing)

    def _with_most_words(self, missing: int, block: BlockWords) -> Mask:
        lacking = [~block.having(goal.words) for goal in self.stored if goal.words]
        enough: Mask = np.sum(lacking, axis=0) <= missing
        return enough

    def _replies(self, sentences: Iterator[Candidate], missing: int) -> Iterator[tuple[Candidate, Reply]]:
        for sentence in sentences:
            self.examined += 1
            if self.examined > MOST_EXAMINED:
                return
            if sentence.key not in self._answered:
                for reply in self.inquiry.replies(sentence.facts, sentence.words, missing):
                    self._answered.add(sentence.key)
                    yield sentence, reply


def _missing(goal: Goal, inquiry: Inquiry, inventory: Inventory) -> Missing:
    fact = render_goal(goal, inventory, inquiry.pattern.asked)
    if goal == inquiry.core:
        return Missing(fact, f"“{goal.words[0]}” itself (the particle differs)")
    if goal.type == conventions.NEGATION:
        return Missing(fact, "the negation")
    return Missing(fact, f"“{goal.words[0]}”" if goal.words else fact)
