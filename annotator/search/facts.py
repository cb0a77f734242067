"""Fact patterns, over each sentence's gold or else its suggestion."""

from collections.abc import Iterator, Sequence

import numpy as np

from annotator.models import Corpus, Sentence
from annotator.search import fact_search
from annotator.search.conditions import MOST_MATCHES, Match, Numbers, Verdict
from mlf import patterns
from mlf.inventory import Inventory
from mlf.notation import render_fact


class FactCondition:
    def __init__(self, pattern: patterns.Pattern, inventory: Inventory) -> None:
        self.pattern = pattern
        self.inventory = inventory
        self.found: dict[int, fact_search.Found] = {}

    def sift(self, corpus: Corpus, numbers: Numbers) -> Iterator[Verdict]:
        assert corpus.project
        for sentence in fact_search.candidates(
            fact_search.Scope(corpus.project, corpus),
            self.pattern.goals,
            joined=True,
            also=lambda block: np.fromiter(map(numbers.__contains__, block.keys), bool),
        ):
            try:
                matches = patterns.match(self.pattern, sentence.facts, sentence.words)
            except patterns.TooManyWaysError:
                yield Verdict(sentence.number, too_costly=[sentence.key])
                continue
            if matches:
                self.found[sentence.key] = fact_search.Found(sentence, matches)
            yield Verdict(sentence.number, [sentence.key] if matches else [])

    def matches(self, sentences: Sequence[Sentence]) -> dict[int, list[Match]]:
        return {each.pk: list(self._described(each)) for each in sentences}

    def _described(self, sentence: Sentence) -> Iterator[Match]:
        candidate, matches = self.found[sentence.pk]
        for match in matches[:MOST_MATCHES]:
            variables = {name: [identifier.token] for name, identifier in match.bindings.items()}
            text = ", ".join(render_fact(fact, sentence.forms, self.inventory) for fact in match.facts)
            yield Match("facts", match.tokens, variables, text, suggested=not candidate.is_gold)
