"""MLFs as JSON Lines, a sentence to a line, and as CSV, a fact to a row."""

from collections.abc import Iterable, Iterator

from mlf.exports.terms import term_of
from mlf.facts import Fact
from mlf.files import Mlf, covered_labels
from mlf.inventory import Inventory
from mlf.notation import render_fact
from treebank.records import Row, csv_lines, json_line

_COLUMNS = ("sentence", "type", "token", "word", "identifiers", "words", "fact", "text")


def write_json_lines(mlfs: Iterable[Mlf], inventory: Inventory) -> Iterator[str]:
    for mlf in mlfs:
        facts = [_record(fact, mlf, inventory) for fact in mlf.facts]
        covers = covered_labels(mlf, inventory)
        yield json_line({"id": mlf.id, "tokens": mlf.forms, "facts": facts, "covers": covers})


def _record(fact: Fact, mlf: Mlf, inventory: Inventory) -> dict[str, object]:
    return {
        "type": inventory[fact.type].label,
        "word": term_of(fact, mlf, inventory).word,
        "identifiers": [each and str(each) for each in fact.identifiers],
        "tokens": [token or None for token in fact.tokens],
        "text": render_fact(fact, mlf.forms, inventory),
    }


def write_csv(mlfs: Iterable[Mlf], inventory: Inventory) -> Iterator[str]:
    return csv_lines(_COLUMNS, (row for mlf in mlfs for row in _rows(mlf, inventory)))


def _rows(mlf: Mlf, inventory: Inventory) -> Iterator[Row]:
    text = " ".join(mlf.forms)
    if not mlf.facts:
        yield mlf.id, "", "", "", "", "", "", text
    for fact in mlf.facts:
        identifiers = " ".join(str(each or "_") for each in fact.identifiers)
        words = [mlf.forms[token - 1] if token else "_" for token in fact.tokens]
        label, written = inventory[fact.type].label, render_fact(fact, mlf.forms, inventory)
        yield mlf.id, label, fact.tokens[0], words[0], identifiers, " ".join(words), written, text
