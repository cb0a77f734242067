r"""Plain text, cut into passages that a parser can take one at a time.

A blank line ends a passage; any other line break is a space, since text is often wrapped.

>>> list(passages("A title\n\nIt was\nlate. We left.\n"))
[Passage(line=1, text='A title'), Passage(line=3, text='It was late. We left.')]
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

# A parser's memory grows with the passage, so past this length one ends at the next full stop.
LONG_PASSAGE = 10_000

_WORD = re.compile(r"\S")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_FULL_STOP = re.compile(r"[.!?][\"'”’»)]*\s|[。！？]")


class Passage(NamedTuple):
    line: int
    text: str


def passages(text: str) -> Iterator[Passage]:
    line = 1
    for paragraph in _BLANK_LINE.split(text):
        counted = end = 0
        while word := _WORD.search(paragraph, end):
            start = word.start()
            stop = _FULL_STOP.search(paragraph, start + LONG_PASSAGE)
            end = stop.end() if stop else len(paragraph)
            line += paragraph.count("\n", counted, start)
            counted = start
            yield Passage(line, " ".join(paragraph[start:end].split()))
        line += paragraph.count("\n", counted) + 2
