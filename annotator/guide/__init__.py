"""The examples in the annotators' guide, whose text is the template `annotator/guide.html`."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files as package_files
from typing import NamedTuple

from mlf import files
from mlf.facts import Fact, Identifier
from mlf.files import Mlf, MlfFile
from mlf.inventory import DEFAULT_INVENTORY, OF_MEMBERS, FactType, Inventory
from mlf.notation import render_fact

EXAMPLES = "examples.mlf"


class Line(NamedTuple):
    type: str
    words: str
    notation: str


@dataclass(frozen=True)
class Example:
    forms: tuple[str, ...]
    lines: list[Line]


@cache
def read_examples() -> MlfFile:
    """Each is a whole MLF. Its id is the fact type or the construction that it shows."""
    return files.read((package_files(__name__) / EXAMPLES).read_text("utf-8"), EXAMPLES)


def examples(inventory: Inventory = DEFAULT_INVENTORY) -> dict[str, Example]:
    return {mlf.id: _example(mlf, inventory) for mlf in read_examples().mlfs}


def type_examples(inventory: Inventory) -> list[tuple[FactType, Example]]:
    """Each type with only its own facts. One that the project has declared gets a pattern."""
    written = {mlf.id: mlf for mlf in read_examples().mlfs if mlf.id in DEFAULT_INVENTORY}
    return [
        (each, _example(written.get(name) or pattern_of(each), inventory, only=name))
        for name, each in inventory.items()
    ]


def pattern_of(fact_type: FactType) -> Mlf:
    """A fact about a sentence whose words are the names of its places."""
    sorts = [fact_type.host.replace(OF_MEMBERS, "i")] * bool(fact_type.host)
    forms = ("word",) * len(sorts) + fact_type.arguments
    sorts += "i" * len(fact_type.arguments)
    identifiers = tuple(Identifier(sort, token) for token, sort in enumerate(sorts, 1))
    return Mlf(fact_type.name, forms, (Fact(fact_type.name, identifiers),))


def _example(mlf: Mlf, inventory: Inventory, only: str = "") -> Example:
    facts = [fact for fact in mlf.facts if only in ("", fact.type) and fact.type in inventory]
    return Example(mlf.forms, [_line(fact, mlf.forms, inventory) for fact in facts])


def _line(fact: Fact, forms: tuple[str, ...], inventory: Inventory) -> Line:
    label = inventory[fact.type].label
    return Line(label, _in_words(fact, forms, inventory), render_fact(fact, forms, inventory))


def _in_words(fact: Fact, forms: tuple[str, ...], inventory: Inventory) -> str:
    words = [forms[each.token - 1] + "′" * each.copy if each else "_" for each in fact.identifiers]
    if inventory[fact.type].host and words[1:]:
        return f"{words[0]}: {', '.join(words[1:])}"
    return ", ".join(words)
