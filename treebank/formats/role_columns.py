"""Roles as CoNLL-2008, CoNLL-2009 and Universal Propositions 1 have them.

A predicate has its sense in one column, in some layouts after a `Y`. One column for each predicate
follows, in their order, with the roles on the rows of its arguments:

    Sie       _  _            A0  A0
    versucht  Y  versuchen.1  _   _
    lernen    Y  lernen.1     A1  _
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from treebank.formats.table import BLANK, Column, Table
from treebank.frames import Argument, Frame
from treebank.sentence import Sentence

FLAG = "Y"
PREDICATE_MARKS = ("V", "C-V")
NOTHING = frozenset({BLANK, "", "-"})


class RoleCells(Protocol):
    """Where a column layout keeps its frames."""

    def read(self, table: Table, columns: Sequence[Column]) -> tuple[Frame, ...] | None: ...

    def write(self, table: Table, sentence: Sentence, old: Sequence[Frame]) -> None:
        """Change the cells in which the sentence's frames differ from the old ones."""


@dataclass(frozen=True)
class RoleColumns:
    """Without a flag column, `Y` stands in for an unknown sense. `appended` columns may be absent."""

    sense: int
    flag: int | None = None
    appended: bool = False

    def read(self, table: Table, columns: Sequence[Column]) -> tuple[Frame, ...] | None:
        if len(columns) <= self.sense:
            return None
        senses = columns[self.sense]
        flags = senses if self.flag is None else columns[self.flag]
        predicates = [
            (token, "" if sense in NOTHING or sense == FLAG else sense)
            for token, (flag, sense) in enumerate(zip(flags, senses, strict=True), 1)
            if flag == FLAG or sense not in NOTHING
        ]
        roles = columns[self.sense + 1 :]
        surplus = roles[len(predicates) :]
        if len(roles) < len(predicates) or not all(map(NOTHING.issuperset, surplus)):
            if self.appended and not any("." in sense or sense == FLAG for sense in senses):
                return None  # These are somebody's own columns.
            if roles:
                raise table.error(1, f"{len(predicates)} predicates have {len(roles)} columns of arguments")
            return tuple(Frame(*predicate) for predicate in predicates)
        return tuple(
            Frame(token, sense, _arguments(column))
            for (token, sense), column in zip(predicates, roles, strict=False)
        )

    def write(self, table: Table, sentence: Sentence, old: Sequence[Frame]) -> None:
        frames = sorted(sentence.frames or (), key=lambda frame: frame.predicate)
        old_columns = {frame.predicate: column for column, frame in enumerate(old, self.sense + 1)}
        old_senses = {frame.predicate: frame.sense for frame in old}
        senses = {frame.predicate: frame.sense for frame in frames}
        for token, row in enumerate(table.rows, 1):
            cells = [self._cell(row, token, frame, old_columns.get(frame.predicate)) for frame in frames]
            row.extend([""] * (self.sense + 1 - len(row)))
            if senses.get(token) != old_senses.get(token) or not row[self.sense]:
                self._mark(row, senses.get(token))
            row[self.sense + 1 :] = cells
            if self.appended and sentence.frames is None:
                del row[self.sense :]

    def _mark(self, row: list[str], sense: str | None) -> None:
        mark = BLANK if sense is None else FLAG
        if self.flag is None:
            row[self.sense] = sense or mark
        else:
            row[self.flag], row[self.sense] = mark, sense or BLANK

    def _cell(self, row: list[str], token: int, frame: Frame, old_column: int | None) -> str:
        if old_column is not None and old_column < len(row):
            old = row[old_column].split("|")
        else:
            old = ["V"] if self.appended and token == frame.predicate else []
        roles = [role for argument, role in frame.arguments if argument == token]
        labels = [label for label in old if label in PREDICATE_MARKS] + roles
        return "|".join(old if sorted(old) == sorted(labels) else labels) or BLANK


def _arguments(column: Column) -> tuple[Argument, ...]:
    arguments: tuple[Argument, ...] = ()
    for token, cell in enumerate(column, 1):
        if cell != BLANK:
            arguments += _arguments_in_cell(token, cell)
    return arguments


@lru_cache(maxsize=10_000)
def _arguments_in_cell(token: int, cell: str) -> tuple[Argument, ...]:
    roles = (role for role in cell.split("|") if role not in NOTHING and role not in PREDICATE_MARKS)
    return tuple(Argument(token, role) for role in roles)
