"""Words and labels in bracketed trees.

>>> split_label("PP-LOC-PRD-2"), split_label("-LRB-"), split_label("hd-cmp_u_c")
(('PP', 'LOC-PRD'), ('-LRB-', ''), ('hd-cmp_u_c', ''))
>>> unescape("teacher-LRB-s-RRB-")
'teacher(s)'
"""

import re
from functools import lru_cache

ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
NO_LABEL = "--"

_ESCAPED = re.compile("|".join(ESCAPES))
_SPACE = re.compile(r"\s")
# A category in lower case, as in HPSG derivations, owns its hyphens. So do three of TüBa-D/Z's.
_LABEL = re.compile(r"((?:[RP]-SIMPX|EN-ADD|--|[^a-z=-]+))(?:-([A-Za-z][^=]*?))?(?:[-=]\d+)*")


def escape(text: str) -> str:
    return _SPACE.sub("_", text).replace("(", "-LRB-").replace(")", "-RRB-")


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda found: ESCAPES[found[0]], text) if "B-" in text else text


@lru_cache(maxsize=10_000)
def split_label(label: str) -> tuple[str, str]:
    """The category and the function tags, without co-indices."""
    if label in ESCAPES:
        return label, ""
    label = unescape(label).replace("$LRB", "$(")  # as treetools writes the tag
    found = _LABEL.fullmatch(label) if len(label) < 200 else None
    category, edge = (found[1], found[2] or "") if found else (label, "")
    return "" if category == NO_LABEL else category, edge


def join_label(category: str, edge: str) -> str:
    """Without the edge label if the two could not be told apart again."""
    alone = escape(category) or NO_LABEL
    joined = f"{alone}-{escape(edge)}"
    return joined if edge and split_label(joined) == (category, edge) else alone
