"""A question as a parser gives it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from mlf.asking.vocabulary import PREPOSITION_OF, QUESTION_WORDS
from treebank.sentence import Sentence

PREPOSITION_TAGS = ("APPR", "IN", "TO")

Parser = Callable[[Sequence[Sequence[str]]], list[Sentence]]
"""Gives a dependency tree, with spaCy's labels, for each list of tokens."""


class Parsed(NamedTuple):
    """`question_word` is a token's number, or 0 in a question that asks yes or no."""

    sentence: Sentence
    question_word: int


def find_question_word(sentence: Sentence) -> int:
    """It opens the question, or follows a preposition that does."""
    places = 2 if sentence.tokens[0].category in PREPOSITION_TAGS else 1
    for number, form in enumerate(sentence.forms[:places], 1):
        if form.lower() in QUESTION_WORDS or form.lower() in PREPOSITION_OF:
            return number
    return 0


def with_token(sentence: Sentence, number: int, **changes: str) -> Sentence:
    """The same sentence, if the number is 0."""
    tokens = enumerate(sentence.tokens, 1)
    return replace(
        sentence, tokens=tuple(each._replace(**changes) if at == number else each for at, each in tokens)
    )
