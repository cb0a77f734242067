"""What a question means, whether it is written as facts or in words."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache, partial
from typing import NamedTuple

from annotator.search.fact_search import Scope
from annotator.search.index import LayerIndex, blocks_in
from annotator.search.word_sieve import BlockWords
from mlf.asking.questions import LANGUAGES, Lexicon, language_of_question, tidied, understand
from mlf.inventory import Inventory
from mlf.patterns import Pattern, parse_pattern
from mlf.patterns.words import fold
from treebank import pipelines
from treebank.errors import Problem, WorkbenchError
from treebank.sentence import Sentence

MAX_QUESTION_CHARACTERS = 300
_FACTS = re.compile(r"\s*(%|\w+\(|\w+\s*\(.*,.*\)\W*$)")
_SIZES = ("sm", "md", "lg", "trf")
_BLOCKS_FOR_LEMMAS = 10
_MOST_LEMMAS = 2


class NoPipelineError(WorkbenchError):
    def __init__(self, language: str) -> None:
        self.commands = pipelines.install_commands(pipelines.SMALL_PIPELINES[language])
        self.cause = f"A question in words needs spaCy and a pipeline for {LANGUAGES[language]}."
        super().__init__("\n".join([f"{self.cause} On the server, run:", *self.commands]))


class Understanding(NamedTuple):
    """`pipeline` is empty for a question that was written as facts."""

    readings: list[Pattern]
    pipeline: str


def understand_question(scope: Scope, text: str, inventory: Inventory, language: str = "") -> Understanding:
    if _FACTS.match(text):
        return Understanding([parse_pattern(text, inventory)], "")
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise WorkbenchError(f"A question in words may have {MAX_QUESTION_CHARACTERS} characters.")
    language = language or language_of_question(text)
    if not (name := pipeline_for(language)):
        raise NoPipelineError(language)
    pipeline = _loaded(name)
    (question,) = _parse(pipeline, [pipeline.tokens(tidied(text))])
    words = {fold(each) for token in question.tokens for each in (token.form, token.lemma)}
    readings = understand(question, language, partial(_parse, pipeline), _lexicon(scope, words))
    if unknown := sorted({goal.type for each in readings for goal in each.goals} - set(inventory)):
        raise WorkbenchError(
            f"The question gives facts of the type {unknown[0]}, which this project lacks. Write it as facts."
        )
    return Understanding(readings, name)


def pipeline_for(language: str) -> str | None:
    """The largest that is installed."""
    names = [name for name in pipelines.installed_pipelines() if name.startswith(f"{language}_")]
    return max(names, key=lambda name: [name.endswith(size) for size in reversed(_SIZES)], default=None)


@cache
def _loaded(name: str) -> pipelines.Pipeline:
    return pipelines.Pipeline(name)


def _parse(pipeline: pipelines.Pipeline, sentences: Sequence[Sequence[str]]) -> list[Sentence]:
    trees = []
    for each in pipeline.parse_tokens(sentences):
        if isinstance(each, Problem):
            raise WorkbenchError(f"The question cannot be parsed: {each.message}")
        trees.append(each)
    return trees


def _lexicon(scope: Scope, words: Collection[str]) -> Lexicon:
    """The commonest lemmas of these words at the start of each corpus."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for setup in scope.setups():
        index = LayerIndex(setup.corpus_id, setup.layer_id)
        for number in blocks_in(setup.corpus)[:_BLOCKS_FOR_LEMMAS]:
            for word, lemma in BlockWords(index.block(number)).lemmatised(words):
                counts[word][lemma] += 1
    return {word: _usual(lemmas) for word, lemmas in counts.items()}


def _usual(lemmas: Counter[str]) -> list[str]:
    """Without a tagger's rare slips."""
    return [lemma for lemma, count in lemmas.most_common(_MOST_LEMMAS) if count * 5 > lemmas.total()]
