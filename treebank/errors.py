"""How bad input is reported.

A `Problem` is a fault that costs one sentence or less: reading goes on. An `InputError` ends the work.

>>> print(Problem("news.export", 12, "the parent 509 does not exist"))
news.export:12: the parent 509 does not exist
>>> print(InputError("expected ']'", file="my.rules", line=1, column=13, text="n = [cat: NN"))
my.rules:1:13: expected ']'
    n = [cat: NN
                ^
"""

from dataclasses import dataclass


class WorkbenchError(Exception):
    """The root of every error whose message is meant for the user."""


class InputError(WorkbenchError):
    """A file or text that cannot be used, with the place and the cause. Lines and columns count from 1."""

    def __init__(self, cause: str, *, file: str = "", line: int = 0, column: int = 0, text: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column
        self.text = text

    def __str__(self) -> str:
        message = _located(self.cause, self.file, self.line, self.column)
        if self.text and self.column:
            message += f"\n    {self.text}\n    {'^':>{self.column}}"
        return message


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that was left out or mended. `line` is 0 where no line is to blame."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return _located(self.message, self.file, self.line)


def _located(message: str, *place: str | int) -> str:
    where = ":".join(str(part) for part in place if part)
    return f"{where}: {message}" if where else message
