"""Running a search: the database filters, then each condition sifts what is left, until time is up.

A position counts the sentences of the searched corpora, in order. A search that runs out of time says at
which position it stopped, and the next one can start there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet

from annotator.listing import Filters, ListedSentence, Sort, list_sentences, listed
from annotator.models import Corpus, Sentence
from annotator.search.conditions import Condition, Match, Numbers
from annotator.search.words import runs
from projects.models import Project
from treebank.errors import WorkbenchError

_FULL_PAGE = 100
_MOST_PARAMETERS = 10_000


class Budget(NamedTuple):
    """Seconds for a search: `most`, or `enough` if it has found a page and is not half done.

    Each condition gets `least`, whatever the earlier ones took.
    """

    most: float
    enough: float
    least: float = 0.1


FOR_A_FIRST_PAGE = Budget(0.7, 0.4)
# It must cover the same sentences as the first page did, even if the server is busier now.
FOR_A_LATER_PAGE = Budget(5, 5)
FOR_ALL = Budget(20, 20)


@dataclass(frozen=True)
class Search:
    project: Project
    user: User
    filters: Filters
    conditions: Sequence[Condition] = ()
    start: int = 0
    stop: int | None = None

    def sentences(self) -> QuerySet[Sentence]:
        return list_sentences(self.project, self.filters, self.user)


@dataclass
class Found:
    """The keys of the sentences found from position `start` up to `stop`, of `total`."""

    keys: list[int] | QuerySet[Sentence, int]
    start: int
    stop: int
    total: int
    too_costly: list[int] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        return self.stop == self.total


def find(search: Search, budget: Budget | None = None) -> Found:
    scan = _Scan(search, budget or (FOR_A_FIRST_PAGE if search.stop is None else FOR_A_LATER_PAGE))
    if not search.conditions:
        return Found(search.sentences().values_list("pk", flat=True), 0, scan.total, scan.total)
    stop = scan.run()
    return Found(_sorted(search, scan.keys), min(search.start, stop), stop, scan.total, scan.too_costly)


def find_all(search: Search) -> list[int]:
    """For those who act on the result, and must not take a part of it for the whole."""
    found = find(search, FOR_ALL)
    if not found.is_complete or found.too_costly:
        raise WorkbenchError(
            "This search takes too long to cover every sentence. Narrow its pattern, or choose one corpus."
        )
    return list(found.keys)


class _Scan:
    def __init__(self, search: Search, budget: Budget) -> None:
        self.search = search
        self.budget = budget
        self.began = monotonic()
        corpus = search.filters.corpus
        self.corpora = [corpus] if corpus else list(search.project.corpora.all())
        self.total = sum(each.sentence_count for each in self.corpora)
        self.keys: list[int] = []
        self.too_costly: list[int] = []

    def run(self) -> int:
        """Gives the position reached, which is always some way on."""
        start, stop = self.search.start, self.total if self.search.stop is None else self.search.stop
        before = 0
        for corpus in self.corpora:
            first, last = max(start - before, 0) + 1, min(stop - before, corpus.sentence_count)
            if first <= last:
                through = self._sift(corpus, first, last)
                if through < last or monotonic() > self.began + self.budget.most:
                    return before + through
            before += corpus.sentence_count
        return min(stop, self.total)

    def _sift(self, corpus: Corpus, first: int, last: int) -> int:
        """Gives the number of the last sentence that every condition has judged."""
        filtered = self.search.sentences().filter(corpus=corpus, number__range=(first, last))
        numbers: Numbers = dict(filtered.order_by("number").values_list("pk", "number"))
        too_costly: dict[int, int] = {}
        for done, condition in enumerate(self.search.conditions, 1):
            passing: list[int] = []
            earliest, later = monotonic() + self.budget.least, len(self.search.conditions) - done
            for verdict in condition.sift(corpus, numbers) if numbers else ():
                passing += verdict.passing
                too_costly |= {key: numbers[key] for key in verdict.too_costly}
                deadline = self._deadline(later, len(passing), verdict.through < (first + last) / 2)
                if monotonic() > max(earliest, deadline):
                    last = min(last, verdict.through)
                    break
            numbers = {key: numbers[key] for key in passing}
        self.keys += numbers
        self.too_costly += [key for key, number in too_costly.items() if number <= last]
        return last

    def _deadline(self, later: int, passing: int, far_from_done: bool) -> float:
        """For a condition that has so many `later` ones after it, and so many sentences `passing`."""
        if far_from_done and not later and len(self.keys) + passing >= _FULL_PAGE:
            return self.began + self.budget.enough
        return self.began + self.budget.most - later * self.budget.least


def _sorted(search: Search, keys: list[int]) -> list[int]:
    if search.filters.sort == Sort.ORDER:
        return keys
    sentences, wanted = search.sentences(), set(keys)
    narrowed = sentences.filter(pk__in=keys) if len(keys) <= _MOST_PARAMETERS else sentences
    return [key for key in narrowed.values_list("pk", flat=True) if key in wanted]


@dataclass(frozen=True)
class Result(ListedSentence):
    matches: list[Match]

    @property
    def highlights(self) -> list[int]:
        return sorted({token for match in self.matches for token in match.tokens})

    @property
    def described(self) -> list[Match]:
        return [match for match in self.matches if match.text]


def results(search: Search, keys: Sequence[int]) -> list[Result]:
    """One page of what `find` has found for this very search."""
    rows = listed(search.project, keys, search.filters.task, search.user)
    sentences = [row.sentence for row in rows]
    matches = [{each.pk: runs("word", search.filters.word, each.forms) for each in sentences}]
    matches += [dict(condition.matches(sentences)) for condition in search.conditions if sentences]
    return [
        Result(**vars(row), matches=[match for each in matches for match in each.get(row.sentence.pk, ())])
        for row in rows
    ]
