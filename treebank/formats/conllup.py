"""CoNLL-U Plus, whose first line names its columns, and with it Universal Propositions 2.

There a predicate's own row has all of its frame: `look.01  A0:5|A1:28  A0:2-5|A1:22-30`.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from tempfile import TemporaryFile

from treebank.errors import InputError
from treebank.formats.base import Block, Content
from treebank.formats.columns import Layout
from treebank.formats.conllu import Conllu
from treebank.formats.fixed_roles import FixedRolesFormat
from treebank.formats.losses import Losses
from treebank.formats.role_columns import FLAG, NOTHING, PREDICATE_MARKS
from treebank.formats.table import BLANK, NODES, Column, Table
from treebank.frames import Argument, Frame
from treebank.sentence import Sentence

USUAL_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
ROLE_COLUMNS = ("UP:PRED", "UP:ARGHEADS", "UP:ARGSPANS")
HEADER = f"# global.columns = {' '.join(USUAL_COLUMNS + ROLE_COLUMNS)}\n"

_HEADER = re.compile(r"^#[^\S\n]*global\.columns[^\S\n]*=.*\n", re.MULTILINE)


@dataclass(frozen=True)
class PredicateRows:
    sense: int
    heads: int
    spans: int | None

    def read(self, table: Table, columns: Sequence[Column]) -> tuple[Frame, ...]:
        return tuple(
            Frame(token, "" if sense == FLAG else sense, self._arguments(table, token))
            for token, sense in enumerate(columns[self.sense], 1)
            if sense not in NOTHING
        )

    def _arguments(self, table: Table, predicate: int) -> tuple[Argument, ...]:
        arguments = []
        for role, head in _pairs(table.rows[predicate - 1][self.heads]):
            if not role or not 0 < NODES.get(head, 0) <= len(table.rows):
                raise table.error(predicate, f"the argument {role}:{head} is not a role and a token's number")
            if role not in PREDICATE_MARKS:
                arguments.append(Argument(NODES[head], role))
        return tuple(sorted(arguments, key=lambda argument: argument.token))

    def write(self, table: Table, sentence: Sentence, old: Sequence[Frame]) -> None:
        before = {frame.predicate: frame for frame in old}
        after = {frame.predicate: frame for frame in sentence.frames or ()}
        for token, row in enumerate(table.rows, 1):
            if (frame := after.get(token)) != before.get(token):
                row[self.sense] = (frame.sense or FLAG) if frame else BLANK
                self._write_arguments(row, frame, sentence)

    def _write_arguments(self, row: list[str], frame: Frame | None, sentence: Sentence) -> None:
        """Arguments keep their order and their spans. A new one spans its sub-tree."""
        heads = _pairs(row[self.heads])
        spans = _pairs(row[self.spans]) if self.spans is not None else []
        span_of = {head: span for (_, head), (_, span) in zip(heads, spans, strict=False)}
        places = {head: place for place, (_, head) in enumerate(heads)}
        new = [(role, str(token)) for token, role in frame.arguments] if frame else []
        new += [(role, head) for role, head in heads if frame and role in PREDICATE_MARKS]
        new.sort(key=lambda pair: places.get(pair[1], len(places)))
        row[self.heads] = "|".join(map(":".join, new)) or BLANK
        if self.spans is not None:
            cells = (f"{role}:{span_of.get(head) or _span(sentence, int(head))}" for role, head in new)
            row[self.spans] = "|".join(cells) or BLANK


def _pairs(cell: str) -> list[tuple[str, str]]:
    return [] if cell in NOTHING else [pair.rpartition(":")[::2] for pair in cell.split("|")]


def _span(sentence: Sentence, head: int) -> str:
    tokens = [
        token for token in range(1, len(sentence.tokens) + 1) if head in sentence.tree.path_to_root(token)
    ]
    return f"{tokens[0]}-{tokens[-1]}"


def _names(header: str) -> list[str]:
    return header.partition("=")[2].upper().split()


def _widened(header: str, names: Iterable[str]) -> str:
    own = _names(header)
    new = [name for name in names if name not in own]
    return f"{header.rstrip()} {' '.join(new)}\n" if new else header


def _under(header: str, block: Block) -> Block:
    """The block with its cells in the columns of another header, which has at least the same."""
    if header == block.header:
        return block
    old, new, id = _names(block.header), _names(header), _layout(block.header).id
    lines = [line.split("\t") for line in block.text.split("\n")]
    for cells in lines:
        if len(cells) >= len(old) and cells[id][:1].isdigit():
            named = dict(zip(old, cells, strict=False))
            cells[:] = [named.get(name, BLANK) for name in new]
    return block._replace(text="\n".join(map("\t".join, lines)), header=header)


@lru_cache(maxsize=100)
def _layout(header: str) -> Layout:
    names = _names(header)
    places = {name: place for place, name in enumerate(names)}
    if missing := [name for name in ("ID", "FORM") if name not in places]:
        raise InputError(
            f"there is no {missing[0]} column: join the file with the treebank that it annotates"
        )
    form, lemma, upos, tag, morph, head, edge = (
        (places[name],) if name in places else () for name in USUAL_COLUMNS[1:8]
    )
    sense, heads, spans = map(places.get, ROLE_COLUMNS)
    roles = None if sense is None or heads is None else PredicateRows(sense, heads, spans)
    unread = tuple(
        place for name, place in places.items() if name not in USUAL_COLUMNS[:8] + ROLE_COLUMNS[:2]
    )
    return Layout(len(names), form, lemma, tag, head, edge, upos, morph, roles, places["ID"], unread=unread)


class ConlluPlus(FixedRolesFormat):
    name = "conllup"
    title = "CoNLL-U Plus"
    extension = ".conllup"
    holds = Conllu.holds
    layout = _layout(HEADER)
    second_header = "its columns joined with the first's, and the gaps filled with _,"

    def recognises(self, content: Content) -> bool:
        return _HEADER.search(content.sample) is not None

    def layout_of(self, block: Block) -> Layout:
        return _layout(block.header)

    def split(self, content: Content) -> Iterator[Block]:
        header = HEADER
        for block in super().split(content):
            if found := _HEADER.search(block.text):
                header = found[0]
                block = block._replace(text=block.text.replace(header, "", 1), line=block.line + 1)
                try:
                    _layout(header)
                except InputError as error:
                    raise InputError(error.cause, file=content.name, line=block.line - 1) from None
            yield block._replace(header=header)

    def restore(self, source: str) -> Block:
        header, _, text = source.partition("\n")
        return Block(text, header=header + "\n")

    def render(self, sentence: Sentence, losses: Losses) -> Block:
        return super().render(sentence, losses)._replace(header=HEADER)

    def revise(self, block: Block, sentence: Sentence, losses: Losses) -> Block:
        if sentence.frames is not None and self.layout_of(block).roles is None:
            with_tabs = block._replace(text=Table(block, self.layout_of(block).id).text())
            block = _under(_widened(block.header, ROLE_COLUMNS), with_tabs)
        return super().revise(block, sentence, losses)

    def join(self, blocks: Iterable[Block]) -> Iterator[str]:
        """A file names its columns once, at the top, so the sentences wait on disk until all are known."""
        header = ""
        with TemporaryFile("w+", encoding="ascii") as waiting:
            for block in blocks:
                header = _widened(header or block.header, _names(block.header))
                print(json.dumps(block), file=waiting)
            waiting.seek(0)
            yield from super().join(_under(header, Block(*json.loads(line))) for line in waiting)
