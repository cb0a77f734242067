"""The sentences of a project whose facts match a pattern.

A sentence's facts are its gold, or else the suggestion in use, unless that is withheld. Matching is slow
beside reading, so three sieves come first, none of which can lose a match: the index of words, the
database's search for the fact types, and a look at the stored text for those words' facts and for
facts that share an identifier.
"""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
import numpy as np
from django.db.models import FilteredRelation, Q, QuerySet, TextField
from django.db.models.functions import Cast, Coalesce
from more_itertools import chunked

from annotator import stored
from annotator.models import Corpus, Parse, Sentence, Setup, Task
from annotator.reading import parsed
from annotator.rounds import withheld
from annotator.rule_sets import interpreter_of
from annotator.search.index import BLOCK, LayerIndex, blocks_in, numbers_in
from annotator.search.text_sieve import TextSieve
from annotator.search.word_sieve import BlockWords, blocks_of
from mlf.facts import Fact
from mlf.patterns import Goal, Match, Pattern, Words, match
from mlf.rules.blocks import Mask
from projects.models import Project
from treebank.errors import WorkbenchError

_MOST_BLOCKS_A_QUERY = 20
_INTERPRETED_AT_ONCE = 100


class Candidate(NamedTuple):
    """A sentence with all its facts. `revision` is the key of its gold's, or None for a suggestion."""

    key: int
    corpus: Corpus
    number: int
    revision: int | None
    facts: tuple[Fact, ...]
    words: Words

    @property
    def is_gold(self) -> bool:
        return self.revision is not None


class Found(NamedTuple):
    sentence: Candidate
    matches: list[Match]

    @property
    def tokens(self) -> list[int]:
        return sorted({token for each in self.matches for token in each.tokens})


@dataclass(frozen=True)
class Scope:
    """Where to look. `among` is any filter on sentences; `corpus` also spares reading the others' index."""

    project: Project
    corpus: Corpus | None = None
    gold_only: bool = False
    among: QuerySet[Sentence] | None = None

    def setups(self) -> QuerySet[Setup]:
        setups = Setup.objects.filter(corpus__project=self.project, task=Task.MLF).order_by("corpus")
        return (setups.filter(corpus=self.corpus) if self.corpus else setups).select_related(
            "corpus", "suggestion_set"
        )


def search_facts(scope: Scope, pattern: Pattern) -> Iterator[Found]:
    """In corpus order. It reads only about as far as it is asked, so a first page is quick."""
    for sentence in candidates(scope, pattern.goals, joined=True):
        if matches := match(pattern, sentence.facts, sentence.words):
            yield Found(sentence, matches)


def candidates(
    scope: Scope,
    goals: Sequence[Goal],
    *,
    joined: bool = False,
    merging: Collection[str] = (),
    also: Callable[[BlockWords], Mask] | None = None,
) -> Iterator[Candidate]:
    """In corpus order, at least all sentences with a fact for each goal that pass the further sieve `also`.

    With `joined`, those may be left out in which the variables cannot agree.
    The two identifiers of a fact whose type is `merging` then count as one.
    """
    sieve = TextSieve(goals, joined=joined, merging=merging)
    for setup in scope.setups():
        yield from _CorpusSearch(scope, setup, goals, sieve, also).candidates()


@dataclass
class _CorpusSearch:
    scope: Scope
    setup: Setup
    goals: Sequence[Goal]
    sieve: TextSieve
    also: Callable[[BlockWords], Mask] | None

    def candidates(self) -> Iterator[Candidate]:
        corpus, sentences = self.setup.corpus, self._with_facts()
        index = LayerIndex(corpus.pk, self.setup.layer_id)
        for window in _windows(len(blocks_in(corpus))):
            places = self._sifted([block for number in window for block in blocks_of(corpus, index, number)])
            if not places:
                continue
            if len(places) < len(window) * BLOCK // 2:
                wanted = sentences.filter(pk__in=list(places))
            else:
                wanted = sentences.filter(corpus=corpus, number__range=numbers_in(window[0], window[-1]))
            rows = [
                row
                for row in sorted(wanted)
                if row[1] in places and self.sieve.passes(row[3], *places[row[1]])
            ]
            for some in chunked(rows, _INTERPRETED_AT_ONCE):
                suggested = self._suggested([key for _, key, _, text in some if text is None])
                for number, key, revision, text in some:
                    facts = _decoded(text) if text else suggested.get(key, ())
                    block, place = places[key]
                    yield Candidate(key, corpus, number, revision, facts, block.words(place, facts))

    def _sifted(self, blocks: list[BlockWords]) -> dict[int, tuple[BlockWords, int]]:
        places: dict[int, tuple[BlockWords, int]] = {}
        for block in blocks:
            passing = np.ones(len(block.keys), bool)
            for words in {goal.words for goal in self.goals if goal.words}:
                if passing.any():
                    passing &= block.having(words)
            if self.also and passing.any():
                passing &= self.also(block)
            places |= {block.keys[place]: (block, place) for place in np.flatnonzero(passing).tolist()}
        return places

    def _with_facts(self) -> QuerySet[Sentence, tuple[int, int, int | None, str | None]]:
        """Number, key, gold revision and the facts as JSON. None where the rules' job is yet to come."""
        sentences = Sentence.objects.all() if self.scope.among is None else self.scope.among
        sentences = sentences.alias(mlf_gold=FilteredRelation("gold", condition=Q(gold__task=Task.MLF)))
        if self.scope.gold_only or not self.setup.suggestion_set_id:
            content: Any = "mlf_gold__revision__content"
            sentences = sentences.filter(mlf_gold__isnull=False)
        else:
            in_use = Q(suggestions__suggestion_set=self.setup.suggestion_set_id)
            content = Coalesce("mlf_gold__revision__content", "in_use__content")
            sentences = sentences.alias(in_use=FilteredRelation("suggestions", condition=in_use))
            sentences = sentences.exclude(pk__in=withheld(Task.MLF))
        rows = sentences.annotate(facts_text=Cast(content, TextField()))
        # The databases differ in how they write other letters in JSON.
        for name in {goal.type for goal in self.goals if goal.type.isascii()}:
            rows = rows.filter(Q(facts_text__contains=json.dumps(name)) | Q(facts_text__isnull=True))
        return rows.order_by().values_list("number", "pk", "mlf_gold__revision", "facts_text")

    def _suggested(self, keys: list[int]) -> dict[int, tuple[Fact, ...]]:
        in_use = self.setup.suggestion_set
        if not keys or not in_use or not in_use.rule_set:
            return {}
        interpreter, found = interpreter_of(in_use.rule_set), {}
        for batch in parsed(Parse.objects.filter(layer=in_use.layer_id, sentence__in=keys)):
            for key, tree in batch.items():
                # The job's log names a sentence on which the rules are refused.
                with suppress(WorkbenchError):
                    found[key] = tuple(each.fact for each in interpreter.interpret(tree))
        return found


def _windows(blocks: int) -> Iterator[range]:
    """Few blocks at first, for a common pattern; then many, for a rare one."""
    start, size = 0, 1
    while start < blocks:
        yield range(start, min(start + size, blocks))
        start, size = start + size, min(size * 3, _MOST_BLOCKS_A_QUERY)


def _decoded(text: str) -> tuple[Fact, ...]:
    return tuple(map(_fact, _ROWS.decode(text)))


_ROWS = msgspec.json.Decoder(list[tuple[str | None, ...]])


@lru_cache(maxsize=1 << 16)
def _fact(row: tuple[str | None, ...]) -> Fact:
    return stored.decode_facts([row])[0]
