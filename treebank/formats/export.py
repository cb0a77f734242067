"""The Negra export format (Brants 1997): a row for each token and phrase, which names its parent.

    #BOS 1
    Letzte   letzt    ADJA  --  NK  500
    Bastion  Bastion  NN    --  NK  500
    #500     --       NP    --  --  0
    #EOS 1

Format 3 lacks the lemma. Sentences are numbered, so any other id is kept in a comment on `#BOS`.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from treebank.errors import InputError
from treebank.formats import losses as layers
from treebank.formats.base import Block, Content, Format, Parsed, Warn
from treebank.formats.graph import ABSENT, Graph, given
from treebank.formats.losses import Losses
from treebank.formats.reshaping import in_post_order, with_phrases
from treebank.sentence import Sentence, Token
from treebank.tree import ROOT

FIRST_PHRASE = 500

_START = re.compile(r"^[ \t]*#BOS[ \t]+(?=\S+(?:[ \t]+-?\d+)*[ \t]*(?:%%|$))", re.MULTILINE)
_BOS = re.compile(r"\s*#BOS\s+(\S+)([^%]*)(?:%%(.*))?")
_EOS = re.compile(r"^[ \t]*#EOS(?:[ \t]+\S+)?[ \t]*(?=%%|$)", re.MULTILINE)
_VERSION = re.compile(r"^#FORMAT[ \t]+(\d).*\n", re.MULTILINE)
_PHRASE = re.compile(r"#([5-9]\d\d|[1-9]\d{3,5})")
_COMMENT = re.compile(r"(?:^|\s)%%")
_KEPT_ID = re.compile(r"\s*sent_id = (.+?)\s*(?:%%|$)")
_UNWRITABLE = re.compile(r"\s|(?<=^%)%")


class Export(Format):
    name = "export"
    title = "Negra export"
    extension = ".export"
    holds = frozenset({layers.IDS, layers.LEMMAS, layers.MORPHOLOGY, layers.SECONDARY_EDGES})
    version = 4

    def recognises(self, content: Content) -> bool:
        # The tables of a large treebank can fill more than the sample.
        has_tables = "#BOT " in content.sample
        return _START.search(content.text if has_tables else content.sample) is not None

    def split(self, content: Content) -> Iterator[Block]:
        text = content.text
        starts = [found.start() for found in _START.finditer(text)]
        header = _VERSION.sub("", text[: starts[0]]).lstrip()
        line = text.count("\n", 0, starts[0]) + 1
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
            yield Block(text[start:end].rstrip() + "\n", line, header)
            line += text.count("\n", start, end)
            header = ""

    def restore(self, source: str) -> Block:
        found = _START.search(source)
        start = found.start() if found else 0
        return Block(source[start:], header=source[:start])

    def parse(self, block: Block, warn: Warn) -> Parsed:
        end = _EOS.search(block.text)
        if not end:
            raise InputError("#EOS is missing")
        _warn_of_strays(block, end.end(), warn)
        opening, *lines = block.text[: end.start()].split("\n")
        rows = [
            (number, cells) for number, line in enumerate(lines, block.line + 1) if (cells := _cells(line))
        ]
        tokens, tree, _ = _graph(rows).build(warn)
        return Parsed(tokens, tree, id=_id(opening))

    def render(self, sentence: Sentence, losses: Losses) -> Block:
        sentence = with_phrases(sentence, losses)
        rows = list(_rows(sentence))
        writable = [[_UNWRITABLE.sub("_", cell) or ABSENT for cell in row] for row in rows]
        if any(_UNWRITABLE.search(cell) for row in rows for cell in row):
            losses.here(sentence, "a space or a leading %% in a word or label", "written with '_'")
        return Block("\n".join(["#BOS 0 0 0 0", *map("\t".join, writable), "#EOS 0\n"]))

    def keeps(self, source: Format) -> bool:
        return source.family == self.family

    def join(self, blocks: Iterable[Block]) -> Iterator[str]:
        yield f"#FORMAT {self.version}\n"
        used: set[str] = set()
        free = (number for number in map(str, count(1)) if number not in used)
        for block in blocks:
            if not used:
                yield block.header
            number = (
                block.id if block.id.isascii() and block.id.isdigit() and block.id not in used else next(free)
            )
            used.add(number)
            yield self._numbered(block, number)

    def _numbered(self, block: Block, number: str) -> str:
        opening, *lines = _EOS.sub(f"#EOS {number}", block.text, count=1)[:-1].split("\n")
        _, details, comment = _opening(opening)
        comments = [] if number == block.id else [f"sent_id = {' '.join(block.id.split())}"]
        comments += filter(None, [_KEPT_ID.sub("", comment).strip()])
        opening = " %% ".join([f"#BOS {number}{details.rstrip()}", *comments])
        return "\n".join([opening, *map(self._in_version, lines)]) + "\n"

    def _in_version(self, line: str) -> str:
        cells = _cells(line)
        if len(cells) < 5 or _has_lemma(cells) == (self.version == 4):
            return line
        cells[1 : 1 + _has_lemma(cells)] = [ABSENT] if self.version == 4 else []
        comment = _COMMENT.search(line)
        return "\t".join(cells) + (line[comment.start() :] if comment else "")

    def extras(self, block: Block) -> Iterator[str]:
        if "#BOT" in block.header:
            yield "tables"
        if "%%" in block.header + block.text.replace("%% sent_id = ", ""):
            yield "comments"


class Export3(Export):
    name = "export3"
    title = "Negra export 3"
    holds = Export.holds - {layers.LEMMAS}
    version = 3

    @property
    def family(self) -> str:
        return Export.name

    def recognises(self, content: Content) -> bool:
        if not super().recognises(content):
            return False
        rows = (_cells(line) for line in next(self.split(content)).text.split("\n")[1:])
        return not any(_has_lemma(cells) for cells in rows if len(cells) >= 5)

    def keeps(self, source: Format) -> bool:
        return source.name == self.name


def _opening(line: str) -> tuple[str, str, str]:
    """The number, the editor, date and origin, and the comment of a `#BOS` line."""
    found = _BOS.match(line)
    return (found[1], found[2], found[3] or "") if found else ("", "", "")


def _id(opening: str) -> str:
    number, _, comment = _opening(opening)
    kept = _KEPT_ID.match(comment)
    return kept[1] if kept else number


def _warn_of_strays(block: Block, end: int, warn: Warn) -> None:
    """Rows after `#EOS` are a sentence that has lost its `#BOS`."""
    first = block.line + block.text.count("\n", 0, end)
    for number, line in enumerate(block.text[end:].split("\n"), first):
        if line.startswith("#EOS"):
            warn(number, "#EOS has no #BOS; sentence left out")


def _cells(line: str) -> list[str]:
    """Tabs and spaces both separate cells, unless that gives no row and tabs alone do."""
    if "%%" in line and (comment := _COMMENT.search(line)):
        line = line[: comment.start()]
    cells = line.split()
    if "\t" in line and len(by_tabs := [cell.strip() for cell in line.split("\t") if cell.strip()]) < len(
        cells
    ):
        return by_tabs if len(by_tabs) >= 5 and by_tabs[-1].isdecimal() else cells
    return cells


def _has_lemma(cells: list[str]) -> bool:
    """Secondary edges add pairs of cells, so the count tells the formats apart, whatever `#FORMAT` says."""
    return len(cells) % 2 == 0


def _graph(rows: list[tuple[int, list[str]]]) -> Graph:
    graph = Graph()
    graph.add_root("0", 0)
    has_lemma = 2 * sum(_has_lemma(cells) for _, cells in rows) > len(rows)
    position = 0
    first_phrase = _first_phrase_line(rows, has_lemma)
    for line, cells in rows:
        if len(cells) < 5 or _has_lemma(cells) != has_lemma:
            raise InputError(
                f"expected {5 + has_lemma} columns and pairs after them, found {len(cells)}", line=line
            )
        word, lemma, tag, morph, edge, parent, *secondary = cells if has_lemma else [cells[0], "", *cells[1:]]
        if line >= first_phrase and _PHRASE.fullmatch(word):
            name = word[1:]
            graph.add_phrase(name, given(tag), line)
        else:
            position += 1
            name = str(position) if position < FIRST_PHRASE else f"on line {line}"
            graph.add_token(name, Token(word, given(lemma), given(tag), "", given(morph)), line)
        graph.attach(name, parent, edge, line)
        for label, other in zip(secondary[::2], secondary[1::2], strict=True):
            graph.attach_secondary(name, other, label, line)
    return graph


def _first_phrase_line(rows: list[tuple[int, list[str]]], has_lemma: bool) -> int:
    """A word may look like a phrase (`#500`). Phrases start at the first such row that is a parent."""
    parents = {f"#{cells[4 + has_lemma]}" for _, cells in rows if len(cells) > 4 + has_lemma}
    last_lines = {cells[0]: line for line, cells in rows if cells[0] in parents}
    first, name = min(((line, name) for name, line in last_lines.items()), default=(sys.maxsize, ""))
    # A phrase without children is known by its number, which leads up to those that follow.
    for line, cells in reversed(rows):
        if line < first:
            if not (_PHRASE.fullmatch(cells[0]) and cells[0] < name):
                break
            first, name = line, cells[0]
    return first


def _rows(sentence: Sentence) -> Iterator[list[str]]:
    tree = in_post_order(sentence.tree)
    size = len(sentence.tokens)
    names = {ROOT: "0"} | {size + 1 + n: str(FIRST_PHRASE + n) for n in range(len(tree.phrases))}
    secondary: defaultdict[int, list[str]] = defaultdict(list)
    for parent, child, label in tree.secondary:
        secondary[child] += [label, names.get(parent, str(parent))]
    nodes = [[token.form, token.lemma, token.category, token.morph] for token in sentence.tokens]
    nodes += ([f"#{FIRST_PHRASE + n}", "", category, ""] for n, category in enumerate(tree.phrases))
    for node, cells in enumerate(nodes, 1):
        yield [*cells, tree.edges[node], names[tree.parents[node]], *secondary[node]]
