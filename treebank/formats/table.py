r"""One sentence of a column file, as cells that can be read and changed while all else stays as it is.

>>> table = Table(Block("# note\n1-2\tim\n1\tin\n2\tdem\n\n"))
>>> table.rows
[['1', 'in'], ['2', 'dem']]
>>> table.rows[1].append("ART")
>>> table.text()
'# note\n1-2\tim\n1\tin\n2\tdem\tART\n\n'
"""

import re
from collections.abc import Iterator
from itertools import zip_longest

from treebank.errors import InputError
from treebank.formats.base import Block
from treebank.formats.validation import check_token_count
from treebank.limits import MAX_TOKENS

BLANK = "_"
NUMBERS = tuple(str(number) for number in range(MAX_TOKENS + 1))
NODES = {text: number for number, text in enumerate(NUMBERS)}

Column = tuple[str, ...]

_IS_TOKEN = frozenset(NUMBERS[1:])
_IS_ASIDE = re.compile(r"\s*[#<]|$|\d+[-.]\d+\s").match
_SENTENCE_END = re.compile(r"\n(?:</s>|[ \t]*+)\n(?>[ \t]*+\n)*+")
_HAS_ID = re.compile(r"^#\s*sent_id\b", re.MULTILINE).search
_LEADING_BLANKS = re.compile(r"(?:[ \t]*\n)*")


class Table:
    """`rows` are the tokens. `asides` are comments, markup, multiword rows and empty nodes."""

    def __init__(self, block: Block, id_column: int = 0) -> None:
        self.first_line = block.line
        self.lines = [line.split("\t") for line in block.text.split("\n")]
        self.rows: list[list[str]] = []
        self.asides: list[str] = []
        self.has_spaces_for_tabs = False
        plain_ids = () if id_column else _IS_TOKEN
        for cells in self.lines:
            if (first := cells[0]) in plain_ids:
                self.rows.append(cells)
            elif plain_ids and first.startswith("#"):
                self.asides.append("\t".join(cells))
            elif first or len(cells) > 1:
                self._sort_odd_line(cells, id_column)
        check_token_count(len(self.rows))
        if " \n" in block.text:
            self._strip_line_ends()

    def _strip_line_ends(self) -> None:
        """A space at the end of a row is an accident, except in the value of an attribute."""
        for row in self.rows:
            if "=" not in row[-1]:
                row[-1] = row[-1].rstrip(" ")

    def _sort_odd_line(self, cells: list[str], id_column: int) -> None:
        line = "\t".join(cells)
        if len(cells) == 1 and not line.lstrip().startswith(("#", "<")):
            cells[:] = line.split() or [""]
            line = "\t".join(cells)
            self.has_spaces_for_tabs = True
        if not _IS_ASIDE("\t".join(cells[id_column:]) if len(cells) > id_column else line):
            self.rows.append(cells)
        elif line:
            self.asides.append(line)

    def columns(self, at_least: int) -> list[Column]:
        """Rows may differ in their empty cells at the end, which editors strip and spreadsheets add."""
        widths = set(map(len, self.rows))
        if len(widths) > 1 or min(widths) < at_least:
            self._check_widths(at_least)
        columns = list(zip_longest(*self.rows, fillvalue=""))
        while len(columns) > at_least and not any(columns[-1]):
            columns.pop()
        return columns

    def _check_widths(self, at_least: int) -> None:
        filled = ["\t".join(row).rstrip("\t").count("\t") + 1 for row in self.rows]
        expected = max(at_least, max(filled, key=filled.count))
        for token, row in enumerate(self.rows, 1):
            if not filled[token - 1] <= expected <= len(row):
                hint = " (columns are separated by spaces, not tabs)" if self.has_spaces_for_tabs else ""
                raise self.error(token, f"expected {expected} columns, found {len(row)}{hint}")

    def line_of(self, token: int) -> int:
        row = self.rows[token - 1]
        return self.first_line + next(offset for offset, cells in enumerate(self.lines) if cells is row)

    def error(self, token: int, cause: str) -> InputError:
        return InputError(cause, line=self.line_of(token))

    def text(self) -> str:
        return "\n".join(map("\t".join, self.lines))


def split_tables(text: str) -> Iterator[Block]:
    """Comments that stand apart go with the next sentence, or with the last one at the end of the file."""
    waiting: Block | None = None
    comments: list[Block] = []
    for paragraph in _paragraphs(text):
        comments.append(paragraph)
        if _is_sentence(paragraph.text):
            if waiting:
                yield waiting
            waiting = _joined(comments)
            comments = []
    if waiting:
        yield _joined([waiting, *comments])


def _is_sentence(text: str) -> bool:
    """Comments with a sentence id are a sentence that lacks its tokens."""
    return "\n1\t" in text or not all(map(_IS_ASIDE, text.split("\n"))) or _HAS_ID(text) is not None


def _joined(blocks: list[Block]) -> Block:
    return blocks[0] if len(blocks) == 1 else Block("".join(block.text for block in blocks), blocks[0].line)


def _paragraphs(text: str) -> Iterator[Block]:
    """Each ends as in a clean file: with one blank line, unless markup or a last comment closes it."""
    leading = _LEADING_BLANKS.match(text)
    start = leading.end() if leading else 0
    line = text.count("\n", 0, start) + 1
    for end in _SENTENCE_END.finditer(text, start):
        is_closed = "<" in end[0] or text.startswith("#end document", end.end())
        yield Block(text[start : end.start()] + (end[0] if is_closed else "\n\n"), line)
        line += text.count("\n", start, end.end())
        start = end.end()
    if text[start:].strip():
        rest = text[start:].removesuffix("\n")
        yield Block(rest + ("\n" if rest.rpartition("\n")[2].startswith(("#", "<")) else "\n\n"), line)


def sample_rows(sample: str) -> list[list[str]]:
    """The first rows that look like tokens, to recognise a layout by."""
    lines = sample.split("\n", 500)[:500]
    rows = (line.rstrip(" ").split("\t") if "\t" in line else line.split() for line in lines)
    return [row for row in rows if len(row) > 1 and row[0] in _IS_TOKEN]
