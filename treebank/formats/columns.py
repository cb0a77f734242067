"""The mechanism of all formats with a row for each token. A format says only which column holds what."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat

from treebank.formats.base import Block, Content, Format, Parsed, Warn
from treebank.formats.losses import DOCUMENTS, IDS, ROLES, UNIVERSAL_TAGS, Losses
from treebank.formats.role_columns import RoleCells
from treebank.formats.table import BLANK, NODES, NUMBERS, Column, Table, sample_rows, split_tables
from treebank.formats.validation import check_ancestry
from treebank.heads import to_dependencies
from treebank.sentence import Sentence, Token
from treebank.tree import ROOT, Tree

_GAP = r"[^\S\n]"
_SENTENCE_ID = re.compile(rf"^(#{_GAP}*sent_id(?:{_GAP}*[=:]|{_GAP}){_GAP}*)(\S(?:.*\S)?)", re.MULTILINE)
_DOCUMENT = re.compile(rf"^#(?:{_GAP}*newdoc(?:(?:{_GAP}|_)id)?|begin document)\b{_GAP}*=?(.*)", re.MULTILINE)
_BREAKS_A_ROW = re.compile(r"[\t\n\r]")
_EMPTY = {BLANK: ""}
# Parsers leave the head blank for a token that they did not attach.
_HEADS = {**NODES, BLANK: ROOT}

Places = tuple[int, ...]


@dataclass(frozen=True)
class Layout:
    """The columns that hold each field, from 0. The first that is filled is read, and all are written."""

    width: int
    form: Places
    lemma: Places
    tag: Places
    head: Places
    edge: Places
    upos: Places = ()
    morph: Places = ()
    roles: RoleCells | None = None
    id: int = 0
    optional: int = 0
    """How many of the last columns a file may lack."""
    unread: Places = ()


class ColumnFormat(Format):
    layout: Layout
    has_roles = True
    """False for a file whose role columns are blank throughout: nobody annotated it."""

    def layout_of(self, block: Block) -> Layout:
        return self.layout

    def split(self, content: Content) -> Iterator[Block]:
        document = ""
        for block in split_tables(content.text):
            if ("newdoc" in block.text or "#begin" in block.text) and (found := _DOCUMENT.search(block.text)):
                document = found[1].strip() or f"line {block.line}"
            yield Block(block.text, block.line, document=document)

    def parse(self, block: Block, warn: Warn) -> Parsed:
        layout = self.layout_of(block)
        table, columns = _tabulate(block, layout)
        tokens = _tokens(table, columns, layout)
        tree = _tree(table, columns, layout)
        frames = layout.roles.read(table, columns) if layout.roles and self.has_roles else None
        id = _SENTENCE_ID.search("\n".join(table.asides))
        return Parsed(tokens, tree, frames, id[2] if id else "")

    def render(self, sentence: Sentence, losses: Losses) -> Block:
        if not sentence.tree.is_dependency:
            losses.throughout(sentence, "phrases", "turned into dependencies by their heads")
            sentence = to_dependencies(sentence)
        rows = [self._row(sentence, token) for token in range(1, len(sentence.tokens) + 1)]
        if _BREAKS_A_ROW.search("".join(map("".join, rows))):
            losses.here(sentence, "a tab or line break in a word or label", "written as a space")
            rows = [[_on_one_line(cell) for cell in row] for row in rows]
        comments = {"sent_id": sentence.id, "text": " ".join(sentence.forms)} if IDS in self.holds else {}
        lines = [f"# {key} = {_on_one_line(value)}" for key, value in comments.items()]
        block = Block("\n".join([*lines, *map("\t".join, rows)]) + "\n\n")
        return self._with_roles(block, self.layout, sentence, losses)

    def _row(self, sentence: Sentence, number: int) -> list[str]:
        layout, token = self.layout, sentence.token(number)
        row = [BLANK] * layout.width
        for places, value in (
            ((layout.id,), str(number)),
            (layout.form, token.form),
            (layout.lemma, token.lemma),
            (layout.tag, token.tag if UNIVERSAL_TAGS in self.holds else token.category),
            (layout.upos, token.upos),
            (layout.morph, token.morph),
            (layout.head, str(sentence.tree.parents[number])),
            (layout.edge, sentence.tree.edges[number]),
        ):
            for place in places:
                row[place] = value or BLANK
        return row

    def revise(self, block: Block, sentence: Sentence, losses: Losses) -> Block:
        text = _SENTENCE_ID.sub(lambda found: found[1] + _on_one_line(sentence.id), block.text, count=1)
        return self._with_roles(block._replace(text=text), self.layout_of(block), sentence, losses)

    def _with_roles(self, block: Block, layout: Layout, sentence: Sentence, losses: Losses) -> Block:
        table, columns = _tabulate(block, layout)
        old = layout.roles.read(table, columns) if layout.roles else None
        if layout.roles and old != sentence.frames:
            if old is None and len(columns) > layout.width:
                losses.here(sentence, f"{ROLES} beside columns of another kind")
            else:
                layout.roles.write(table, _with_writable_labels(sentence, losses), old or ())
        return block._replace(text=table.text())

    def join(self, blocks: Iterable[Block]) -> Iterator[str]:
        previous = Block("\n\n")
        for block in blocks:
            if not previous.text.endswith(("\n\n", "</s>\n")):
                yield "\n"
            if block.header != previous.header:
                yield block.header
            starts_document = block.document and block.document != previous.document
            if starts_document and DOCUMENTS in self.holds and not _DOCUMENT.search(block.text):
                yield f"# newdoc id = {_on_one_line(block.document)}\n"
            yield block.text
            previous = block

    def extras(self, block: Block) -> Iterator[str]:
        layout = self.layout_of(block)
        table, columns = _tabulate(block, layout)
        if any(line[0].isdigit() for line in table.asides):
            yield "multiword rows and empty nodes"
        comments = (line for line in table.asides if not line[0].isdigit())
        if not all(_SENTENCE_ID.match(line) or _DOCUMENT.match(line) for line in comments):
            yield "comments"
        for place, column in enumerate(columns):
            if place in layout.unread and set(column) != {BLANK}:
                yield f"column {place + 1}"


def most_rows(content: Content, fit: Callable[[list[str]], bool]) -> bool:
    """Whether most of the first token rows fit: a bad row or two must not hide the format."""
    rows = sample_rows(content.sample)
    return bool(rows) and 2 * sum(map(fit, rows)) >= len(rows)


def _tabulate(block: Block, layout: Layout) -> tuple[Table, list[Column]]:
    table = Table(block, layout.id)
    return table, table.columns(layout.width - layout.optional)


def _tokens(table: Table, columns: Sequence[Column], layout: Layout) -> tuple[Token, ...]:
    ids = columns[layout.id]
    if ids != NUMBERS[1 : len(ids) + 1]:
        token = next(number for number, id in enumerate(ids, 1) if id != NUMBERS[number])
        hint = " (is a blank line missing?)" if ids[token - 1] == "1" else ""
        raise table.error(token, f"expected token number {token}, found {ids[token - 1][:20]!r}{hint}")
    forms = _field(columns, layout.form)
    if "" in forms:
        raise table.error(forms.index("") + 1, "the token has no form")
    # A gold token may rightly have no features, so predicted ones stand in only for a whole column.
    morph = layout.morph
    if len(morph) > 1:
        morph = tuple(place for place in morph if set(columns[place]) != {BLANK})[:1]
    fields = [_values(columns, places) for places in (layout.lemma, layout.tag, layout.upos, morph)]
    # Token's own constructor is a Python function, and would be the slowest step of reading.
    return tuple(map(tuple.__new__, repeat(Token), zip(forms, *fields, strict=True)))


def _tree(table: Table, columns: Sequence[Column], layout: Layout) -> Tree:
    heads = _field(columns, layout.head)
    missing = len(heads) + 1
    parents = (-1, *map(_HEADS.get, heads, repeat(missing)))
    if max(parents) >= missing:
        token = next(number for number, parent in enumerate(parents) if parent >= missing)
        raise table.error(token, f"the head {heads[token - 1][:20]!r} is not a token of the sentence")
    check_ancestry(parents, lambda token: (f"token {token}", table.line_of(token)))
    return Tree(parents, ("", *_values(columns, layout.edge)))


def _field(columns: Sequence[Column], places: Places) -> Sequence[str]:
    cells: Sequence[str] = columns[places[0]] if places else [BLANK] * len(columns[0])
    for place in places[1:]:
        if BLANK in cells:
            cells = [
                other if cell == BLANK else cell for cell, other in zip(cells, columns[place], strict=True)
            ]
    return cells


def _values(columns: Sequence[Column], places: Places) -> Iterable[str]:
    cells = columns[places[0]] if len(places) == 1 else _field(columns, places)
    return map(_EMPTY.get, cells, cells) if BLANK in cells else cells


def _on_one_line(text: str) -> str:
    return _BREAKS_A_ROW.sub(" ", text)


def _with_writable_labels(sentence: Sentence, losses: Losses) -> Sentence:
    """A column file has one frame for each predicate, and `|` between roles."""
    if not sentence.frames:
        return sentence
    frames = {}
    for frame in reversed(sentence.frames):
        arguments = (a._replace(role=_on_one_line(a.role).replace("|", "/")) for a in frame.arguments)
        frames[frame.predicate] = replace(frame, sense=_on_one_line(frame.sense), arguments=tuple(arguments))
    if len(frames) < len(sentence.frames):
        losses.here(sentence, "a second frame on one predicate")
    elif set(frames.values()) != set(sentence.frames):
        losses.here(sentence, "a tab, line break or '|' in a role", "replaced")
    return replace(sentence, frames=tuple(frames.values()))
