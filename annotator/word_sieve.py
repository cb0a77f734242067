"""The words of a block of sentences, and which of the sentences can have a pattern's words."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

import numpy as np

from annotator.models import Corpus
from annotator.search.index import BLOCK, LayerIndex
from mlf.facts import Fact
from mlf.rules.blocks import Block, Column, Mask, pack
from mlf.words import Words, language_of, lowered, sieve
from treebank.sentence import unparsed

# The index has the lower-cased form where a lemma is missing, so real lemmas show by being no token's form.
_LEAST_SHARE_OF_NEW_LEMMAS = 0.02
_SAMPLE = 500
_BETWEEN = "\0"


class BlockWords:
    """A sentence is known by its place in `keys`."""

    def __init__(self, block: Block) -> None:
        self._block = block

    @cached_property
    def keys(self) -> list[int]:
        return list(self._block.column("keys").numbers.tolist())

    def having(self, words: tuple[str, ...]) -> Mask:
        """The sentences with a token that may fit one of the words."""
        wanted = sieve(words, self.language)
        found = np.zeros(len(self.keys), bool)
        for name, vocabulary in self._vocabularies.items():
            if labels := list(_places(wanted, vocabulary)):
                column = self._block.column(name)
                is_wanted = np.zeros(len(column.labels), bool)
                is_wanted[labels] = True
                found[np.searchsorted(self._ends, np.flatnonzero(is_wanted[column.numbers]), "right")] = True
        return found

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
        forms = set(self._vocabularies["word"].split(_BETWEEN))
        lemmas = self._vocabularies["lemma"].split(_BETWEEN, _SAMPLE)[:_SAMPLE]
        if len(set(lemmas) - forms) > _LEAST_SHARE_OF_NEW_LEMMAS * len(lemmas):
            return ""
        return language_of(self._labels("word", slice(_SAMPLE)))

    @cached_property
    def _vocabularies(self) -> dict[str, str]:
        return {name: lowered(_BETWEEN.join(self._block.column(name).labels)) for name in ("word", "lemma")}

    @cached_property
    def _ends(self) -> "np.ndarray[tuple[int], np.dtype[np.intp]]":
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
        sentences = corpus.sentences.filter(number__range=(number * BLOCK + 1, (number + 1) * BLOCK))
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
