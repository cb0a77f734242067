r"""`.mlf` files: for each sentence its id, its tokens, and one fact a line.

>>> text = '''% covers = object poss
...
... % id = s1
... % tokens = her cat
... poss(i-1,i-2).
...
... % id = s2
... % tokens = a dog
... object(dog,r-1,i-1).
... '''
>>> file = read(text, "pets.mlf")
>>> print(*file.problems)
pets.mlf:9: sentence s2 is left out: the word is dog, but token 1 is a
>>> "".join(write(file.mlfs, file.inventory))
'% covers = object poss\n\n% id = s1\n% tokens = her cat\nposs(i-1,i-2).\n\n'
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from mlf import declarations
from mlf.facts import Fact
from mlf.inventory import DEFAULT_INVENTORY, FactType, Inventory, called
from mlf.notation import parse_fact, render_fact
from mlf.validation import unknown_type
from treebank.errors import InputError, Problem
from treebank.formats.ids import UniqueIds

_ALL_TYPES = "*"
_HEADER = re.compile(r"%\s*(id|tokens|covers)\s*=(.*)", re.IGNORECASE)
_SIGNATURE = re.compile(rb"(?:^|[\r\n])[^\w%#]{0,8}%[ \t]*(?:tokens|covers)[ \t]*=", re.IGNORECASE)
_DECLARATION = re.compile(r"type\s+\w")
# Spaces part the tokens, so one inside a token is written \u0020. Other backslashes stand for themselves.
_ESCAPE = re.compile(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})")
_NEEDS_ESCAPE = re.compile(r"[\s\x00-\x1f\ufeff]|\\(?=u[0-9a-fA-F]{4})")


@dataclass(frozen=True, slots=True)
class Mlf:
    """The facts of one sentence. It speaks only for the types that it `covers`; None is all of them."""

    id: str
    forms: tuple[str, ...]
    facts: tuple[Fact, ...]
    covers: frozenset[str] | None = None
    file: str = field(default="", compare=False)
    position: int = field(default=0, compare=False)
    line: int = field(default=0, compare=False)

    def covered(self, facts: Iterable[Fact]) -> list[Fact]:
        return [fact for fact in facts if self.covers is None or fact.type in self.covers]


@dataclass(frozen=True, slots=True)
class MlfFile:
    """`inventory` is the one given to `read`, with the types that the file has `declared`."""

    inventory: Inventory
    mlfs: list[Mlf]
    problems: list[Problem]
    declared: dict[str, FactType] = field(default_factory=dict)


@dataclass(slots=True)
class _Block:
    """The lines of one sentence."""

    line: int
    covers: frozenset[str] | None
    headers: dict[str, str] = field(default_factory=dict)
    facts: list[tuple[int, str]] = field(default_factory=list)


def is_mlf(data: bytes) -> bool:
    # Without its zero bytes, UTF-16 spells the headers as every other encoding does.
    return bool(_SIGNATURE.search(data[: 1 << 16].replace(b"\0", b"")))


def read(text: str, file: str, inventory: Inventory = DEFAULT_INVENTORY) -> MlfFile:
    """A sentence with a bad line is reported and left out whole: part of an MLF would pass for all of it."""
    types = dict(inventory)
    result = MlfFile(types, [], [])
    has_tokens = False
    for position, block in enumerate(_blocks(text, file, types, result.declared), 1):
        has_tokens = has_tokens or "tokens" in block.headers
        sentence_id = _unescape(block.headers.get("id", "")) or str(position)
        try:
            forms, facts = _parse_block(block, types)
        except InputError as error:
            message = f"sentence {sentence_id} is left out: {error.cause}"
            result.problems.append(Problem(file, error.line, message))
        else:
            result.mlfs.append(Mlf(sentence_id, forms, facts, block.covers, file, position, block.line))
    if result.problems and not has_tokens:
        raise InputError("this is not an MLF file: it has no line that begins with '% tokens ='", file=file)
    return result


def _blocks(
    text: str, file: str, types: dict[str, FactType], declared: dict[str, FactType]
) -> Iterator[_Block]:
    """Headers part the sentences, so blank lines may be missing or doubled. Declarations extend `types`."""
    block: _Block | None = None
    covers: frozenset[str] | None = None
    after_gap = False
    for number, padded in enumerate(text.split("\n"), 1):
        line = padded.strip()
        if not line:
            after_gap = True
        elif line[0] != "%":
            if line.startswith("type") and _DECLARATION.match(line):
                declared |= _declare(line, declared, types, file, number)
                types |= declared
            else:
                block = block or _Block(number, covers)
                block.facts.append((number, line))
        elif header := _HEADER.match(line):
            key, value = header[1].lower(), header[2].strip()
            complete = block and (block.facts or (after_gap and "tokens" in block.headers))
            if block and (complete or key in block.headers):
                yield block
                block = None
            if key == "covers":
                covers = _parse_covers(value, types, file, number)
            else:
                block = block or _Block(number, covers)
                block.headers[key] = value
            if block:
                block.covers = covers
            after_gap = False
    if block:
        yield block


def _declare(line: str, declared: Inventory, known: Inventory, file: str, number: int) -> Inventory:
    fact_type = declarations.parse(line, file, number, known)
    if declared.get(fact_type.name, fact_type) != fact_type:
        raise InputError(f"the type {fact_type.label} is declared twice, differently", file=file, line=number)
    return {fact_type.name: fact_type}


def _parse_covers(value: str, inventory: Inventory, file: str, number: int) -> frozenset[str] | None:
    if value == _ALL_TYPES:
        return None
    names = set()
    for name in value.replace(",", " ").split():
        if not (fact_type := called(inventory, name)):
            raise InputError(unknown_type(name, inventory), file=file, line=number)
        names.add(fact_type.name)
    return frozenset(names)


def _parse_block(block: _Block, inventory: Inventory) -> tuple[tuple[str, ...], tuple[Fact, ...]]:
    tokens = block.headers.get("tokens")
    if not tokens:
        raise InputError("it has no '% tokens =' line with its words", line=block.line)
    forms = tuple(filter(None, tokens.replace("\t", " ").split(" ")))
    if "\\u" in tokens:
        forms = tuple(map(_unescape, forms))
    facts: dict[Fact, None] = {}
    for number, line in block.facts:
        try:
            facts[parse_fact(line, forms, inventory)] = None
        except InputError as error:
            raise InputError(error.cause, line=number) from None
    return forms, tuple(facts)


def covered_labels(mlf: Mlf, inventory: Inventory) -> list[str]:
    return [each.label for name, each in inventory.items() if mlf.covers is None or name in mlf.covers]


def write(mlfs: Iterable[Mlf], inventory: Inventory) -> Iterator[str]:
    """The text of a file, a sentence at a time. An id that an earlier sentence has taken is renamed."""
    if declared := declarations.beyond_default(inventory):
        yield "".join(f"{declarations.render(fact_type)}\n" for fact_type in declared) + "\n"
    ids = UniqueIds()
    covers: frozenset[str] | None = None
    for mlf in mlfs:
        if mlf.covers != covers:
            covers = mlf.covers
            names = [_ALL_TYPES] if covers is None else covered_labels(mlf, inventory)
            yield f"% covers = {' '.join(names)}\n\n"
        sentence_id = " ".join(map(_escape, ids.claim(mlf.id).split(" ")))
        facts = "".join([f"{render_fact(fact, mlf.forms, inventory)}.\n" for fact in mlf.facts])
        yield f"% id = {sentence_id}\n% tokens = {' '.join(map(_escape, mlf.forms))}\n{facts}\n"


def _escape(word: str) -> str:
    return word if word.isalpha() else _NEEDS_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", word)


def _unescape(word: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), word)
