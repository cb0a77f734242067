r"""A rule set's text, with most of a large one folded away into comment lines.

>>> source = Source("class N = [NN].\nn = [cat: N] ==> object(n).\nv = [] ==> evt(v).\na = [] ==> not(a).\n")
>>> text = source.folded(shown={("rule", 0)})
>>> print(text, end="")
class N = [NN].
n = [cat: N] ==> object(n).
% folded: rules 2 to 3
>>> source.unfolded(text) == source.text
True
"""

import re
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from learner.statements import statements
from treebank.errors import InputError

FOLDABLE = ("rule", "choice", "score")

_GAP = re.compile(r"(?>[\s\ufeff]++|[%#].*+)*+")
_MARKER = re.compile(
    rf"^[ \t]*% folded: ({'|'.join(FOLDABLE)})s (\d{{1,9}}) to (\d{{1,9}})[ \t\r]*$", re.MULTILINE
)


class Span(NamedTuple):
    """Where a statement stands. `number` counts those of its kind, from 0."""

    kind: str
    number: int
    name: str
    start: int
    end: int


class Fold(NamedTuple):
    """A line of the editor's text that stands for the statements of a kind with these numbers."""

    kind: str
    numbers: range
    line: int = 0

    def __str__(self) -> str:
        return f"% folded: {self.kind}s {self.numbers.start + 1} to {self.numbers.stop}"


class Source:
    """A text that parses, cut into its statements."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans: list[Span] = []
        self.of_kind: dict[str, list[Span]] = {kind: [] for kind in (*FOLDABLE, "revise")}
        end = 0
        for statement in statements(text):
            start = gap.end() if (gap := _GAP.match(text, end)) else end
            end, alike = start + len(statement.code), self.of_kind.setdefault(statement.kind, [])
            alike.append(Span(statement.kind, len(alike), statement.name, start, end))
            self.spans.append(alike[-1])

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def code(self, kind: str, number: int) -> str:
        return self._passage(Fold(kind, range(number, number + 1)))

    def _passage(self, fold: Fold) -> str:
        """The statements as they were written, with the comments between them."""
        spans = self.of_kind[fold.kind]
        return self.text[spans[fold.numbers[0]].start : spans[fold.numbers[-1]].end]

    def folded(self, shown: Container[tuple[str, int]], replaced: Mapping[int, str] | None = None) -> str:
        """The text with only the `shown` statements written out, and new texts for the `replaced` rules."""
        changes = {("rule", number): text for number, text in (replaced or {}).items()}
        pieces: list[str | Fold] = []
        position = 0
        for kind, number, _, start, end in self.spans:
            gap, last, position = self.text[position:start], pieces[-1] if pieces else None, end
            if kind not in FOLDABLE or (kind, number) in shown or (kind, number) in changes:
                pieces += [gap, changes.get((kind, number), self.text[start:end])]
            elif isinstance(last, Fold) and last.kind == kind:
                pieces[-1] = Fold(kind, range(last.numbers.start, number + 1))
            else:
                pieces += [gap, Fold(kind, range(number, number + 1))]
        return _joined([*pieces, self.text[position:]])

    def folds(self, text: str) -> list[Fold]:
        folds: list[Fold] = []
        line, position, seen = 1, 0, set[tuple[str, int]]()
        for marker in _MARKER.finditer(text):
            line, position = line + text.count("\n", position, marker.start()), marker.start()
            kind, numbers, _ = _fold(marker)
            if not 0 <= numbers.start < numbers.stop <= len(self.of_kind[kind]):
                raise InputError(f"the set that you started from has no such {kind}s", line=line, column=1)
            if not seen.isdisjoint(held := [(kind, number) for number in numbers]):
                raise InputError(f"some of these {kind}s are already folded in above", line=line, column=1)
            seen.update(held)
            folds.append(Fold(kind, numbers, line))
        return folds

    def unfolded(self, text: str) -> str:
        return with_folds_as(self._passage, text)

    def line_before_unfolding(self, text: str, line: int) -> int:
        for fold in self.folds(text):
            if line > fold.line:
                line = max(fold.line, line - self._passage(fold).count("\n"))
        return line

    def opened(self, text: str, fold: Fold, number: int) -> tuple[str, int]:
        """The text with one statement taken out of its fold, and the line where that begins."""
        above, below = range(fold.numbers.start, number), range(number + 1, fold.numbers.stop)
        before, after = ([str(Fold(fold.kind, each))] if each else [] for each in (above, below))
        lines = text.split("\n")
        lines[fold.line - 1] = "\n\n".join([*before, self.code(fold.kind, number), *after])
        return "\n".join(lines), fold.line + 2 * len(before)


def with_folds_as(written: Callable[[Fold], str], text: str) -> str:
    return _MARKER.sub(lambda marker: written(_fold(marker)), text)


def _fold(marker: re.Match[str]) -> Fold:
    return Fold(marker[1], range(int(marker[2]) - 1, int(marker[3])))


def _joined(pieces: list[str | Fold]) -> str:
    """A fold needs a line of its own."""
    texts: list[str] = []
    after_fold = False
    for piece in filter(None, pieces):
        starts_line = not texts or texts[-1].endswith("\n") or str(piece).startswith(("\n", "\r\n"))
        if (after_fold or isinstance(piece, Fold)) and not starts_line:
            texts.append("\n")
        texts.append(str(piece))
        after_fold = isinstance(piece, Fold)
    return "".join(texts)
