"""The words of a block of sentences, and which of the sentences can have a pattern's words."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from annotator.models import Corpus
from annotator.search.index import BLOCK, LayerIndex, numbers_in
from mlf.facts import Fact
from mlf.patterns.words import Words, language_of, lowered, sieve
from mlf.rules.blocks import Block, Column, Mask, Nodes, pack
from treebank.sentence import unparsed

# The index has the lower-cased form where a lemma is missing, so real lemmas show by being no token's form.
_LEAST_SHARE_OF_NEW_LEMMAS = 0.02
_SAMPLE = 200
_BETWEEN = "\0"


class BlockWords:
    """A sentence is known by its place in `keys`."""

    def __init__(self, block: Block) -> None:
        self._block = block
        self._found: dict[tuple[str, ...], dict[int, list[int]]] = {}

    @cached_property
    def keys(self) -> list[int]:
        return list(self._block.column("keys").numbers.tolist())

    def having(self, words: tuple[str, ...]) -> Mask:
        """The sentences with a token that may fit one of the words."""
        found = np.zeros(len(self.keys), bool)
        found[list(self.tokens_like(words))] = True
        return found

    def tokens_like(self, words: tuple[str, ...]) -> dict[int, list[int]]:
        """For each of those sentences, the numbers of these tokens."""
        if words not in self._found:
            found = self._found.setdefault(words, {})
            if len(tokens := self._sifted(sieve(words, self.language))):
                places = np.searchsorted(self._ends, tokens, "right")
                numbers = tokens + 1 - (self._ends - self._block.token_counts)[places]
                for place, number in zip(places.tolist(), numbers.tolist(), strict=True):
                    found.setdefault(place, []).append(number)
        return self._found[words]

    def _sifted(self, wanted: re.Pattern[str]) -> Nodes:
        passing = np.zeros(len(self._block.column("word").numbers), bool)
        for name, vocabulary in self._vocabularies.items():
            if labels := list(_places(wanted, vocabulary)):
                column = self._block.column(name)
                is_wanted = np.zeros(len(column.labels), bool)
                is_wanted[labels] = True
                passing |= is_wanted.take(column.numbers)
        return np.flatnonzero(passing)

    def lemmatised(self, words: Collection[str]) -> Iterator[tuple[str, str]]:
        """For each token whose lower-cased form or lemma is one of the words, that word and its lemma."""
        lemmas = self._block.column("lemma")
        for name, vocabulary in self._vocabularies.items():
            wanted = {at: label for at, label in enumerate(vocabulary.split(_BETWEEN)) if label in words}
            numbers = self._block.column(name).numbers
            for token in np.flatnonzero(np.isin(numbers, list(wanted))).tolist():
                yield wanted[numbers[token]], lemmas.labels[lemmas.numbers[token]]

    def words(self, place: int, facts: Sequence[Fact]) -> Words:
        tokens = slice(self._ends[place - 1] if place else 0, self._ends[place])
        return Words(self._labels("word", tokens), self._labels("lemma", tokens), facts, self.language)

    @cached_property
    def language(self) -> str:
        """That of the stemmer, or none if these sentences have lemmas."""
        forms = f"{_BETWEEN}{self._vocabularies['word']}{_BETWEEN}"
        lemmas = self._block.column("lemma").labels[-_SAMPLE:]
        new = (each for each in lemmas if f"{_BETWEEN}{lowered(each)}{_BETWEEN}" not in forms)
        if next(islice(new, int(_LEAST_SHARE_OF_NEW_LEMMAS * len(lemmas)), None), None):
            return ""
        return language_of(self._labels("word", slice(_SAMPLE)))

    @cached_property
    def _vocabularies(self) -> dict[str, str]:
        return {name: lowered(_BETWEEN.join(self._block.column(name).labels)) for name in ("word", "lemma")}

    @cached_property
    def _ends(self) -> Nodes:
        return np.cumsum(self._block.token_counts)

    def _labels(self, name: str, tokens: slice) -> list[str]:
        numbers, labels = self._block.column(name)
        return [labels[number] for number in numbers[tokens].tolist()]


def blocks_of(corpus: Corpus, index: LayerIndex, number: int) -> Iterator[BlockWords]:
    """The sentences of one block: those that the layer has, and then any that it lacks, without lemmas."""
    parsed = BlockWords(index.block(number))
    if parsed.keys:
        yield parsed
    if len(parsed.keys) < min(BLOCK, corpus.sentence_count - number * BLOCK):
        sentences = corpus.sentences.filter(number__range=numbers_in(number, number))
        forms = dict(sentences.exclude(pk__in=parsed.keys).values_list("pk", "forms"))
        columns = pack([unparsed("", each) for each in forms.values()])
        columns["keys"] = Column(np.fromiter(forms, np.uint64))
        yield BlockWords(Block(columns.__getitem__))


def _places(wanted: re.Pattern[str], vocabulary: str) -> Iterator[int]:
    place = offset = 0
    for found in wanted.finditer(vocabulary):
        place += vocabulary.count(_BETWEEN, offset, found.start())
        offset = found.start()
        yield place
