"""Small sentences with their gold."""

from mlf.files import Mlf
from mlf.inventory import DEFAULT_INVENTORY
from mlf.notation import parse_fact
from tests.treebank.sketches import sketch


def example(sentence, facts, covers=None):
    """A sentence or its sketch, and facts parted by spaces."""
    sentence = sketch(sentence) if isinstance(sentence, str) else sentence
    parsed = tuple(parse_fact(fact, sentence.forms, DEFAULT_INVENTORY) for fact in facts.split())
    return sentence, Mlf(sentence.id, sentence.forms, parsed, covers)
