"""Sentences written out for tests: with their facts, or as a parser gives them."""

from mlf.inventory import DEFAULT_INVENTORY
from mlf.notation import parse_fact
from mlf.patterns.words import Words
from treebank.sentence import Sentence, Token
from treebank.tree import Tree


def annotated(text, facts, language=""):
    """Tokens are `form` or `form/lemma`, and facts are parted by white space."""
    forms, lemmas = zip(*(each.partition("/")[::2] for each in text.split()), strict=True)
    read = [parse_fact(each, forms, DEFAULT_INVENTORY) for each in facts.split()]
    return read, Words(forms, lemmas, read, language)


def parse_of(text):
    """Tokens are `form/lemma/tag/head/edge`."""
    rows = [each.split("/") for each in text.split()]
    tokens = tuple(Token(form, lemma or form, tag) for form, lemma, tag, _, _ in rows)
    return Sentence("1", tokens, Tree((-1, *(int(row[3]) for row in rows)), ("", *(row[4] for row in rows))))
