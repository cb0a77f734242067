"""Words and lemmas in a row."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from annotator.listing import needle_of, searchable
from annotator.models import Corpus, Sentence
from annotator.search.conditions import MOST_MATCHES, Match, Numbers, Verdict
from annotator.search.trees import blocks_with, trees_of


def runs(condition: str, text: str, words: Sequence[str]) -> list[Match]:
    """Where the words have the text.

    >>> [each.tokens for each in runs("word", "*dogs bark", ["Hotdogs", "bark", "at", "dogs"])]
    [[1, 2]]
    """
    needle, line = needle_of(text), searchable(words)
    ends = list(accumulate(len(searchable([word])) - 1 if word.strip() else 0 for word in words))
    found: dict[range, None] = {}
    at = line.find(needle) if needle.strip() else -1
    while at >= 0 and len(found) < MOST_MATCHES:
        first, last = bisect_right(ends, at), bisect_left(ends, at + len(needle) - 1)
        found[range(first + 1, last + 2)] = None
        at = line.find(needle, at + 1)
    return [Match(condition, list(tokens)) for tokens in found]


class LemmaCondition:
    def __init__(self, text: str, task: str) -> None:
        self.text = text
        self.task = task

    def sift(self, corpus: Corpus, numbers: Numbers) -> Iterator[Verdict]:
        needle = needle_of(self.text)
        for block, keys, through in blocks_with(corpus, self.task, numbers):
            lines = block.column("lemma lines").labels
            yield Verdict(through, [key for place, key in keys.items() if needle in lines[place]])

    def matches(self, sentences: Sequence[Sentence]) -> dict[int, list[Match]]:
        return {
            key: runs("lemma", self.text, [token.lemma_or_form for token in tree.tokens])
            for key, tree in trees_of(sentences, self.task).items()
        }
