r"""Records for other tools: lines of JSON, and CSV that is safe to open in a spreadsheet.

>>> json_line({"word": "Füße"})
'{"word": "Füße"}\n'
>>> list(csv_lines(["word", "token"], [["=1+1", 3]]))
['\ufeffword,token\r\n', "'=1+1,3\r\n"]
"""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from treebank.text import BYTE_ORDER_MARK

Row = Sequence[str | int]

# JSON allows these in a string, but `str.splitlines` and its kin end a line at them.
_LINE_BREAK = re.compile("[\x85\u2028\u2029]")
# Where the decimal mark is a comma, a spreadsheet starts cells at semicolons and so misses our quotes.
# Apostrophes are guarded too, so that dropping the one in such a place always gives the word back.
_BEFORE_A_FORMULA = re.compile(r"""(?:\A|(?<=[;\t\r\n]))(?=(?>[^\S\t\r\n]|["\0])*+[-+=@－＋＝＠]|['\t\r])""")


class _Echo:
    """A file that hands back what is written, so that `writerow` returns its line."""

    def write(self, line: str) -> str:
        return line


def json_line(record: Mapping[str, object]) -> str:
    text = json.dumps(record, ensure_ascii=False)
    return _LINE_BREAK.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def csv_lines(header: Row, rows: Iterable[Row]) -> Iterator[str]:
    writer = csv.writer(_Echo())
    # Without the mark, Excel takes UTF-8 for the local code page.
    yield BYTE_ORDER_MARK + writer.writerow(header)
    for row in rows:
        yield writer.writerow([_BEFORE_A_FORMULA.sub("'", str(cell)) for cell in row])
