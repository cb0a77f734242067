"""CoNLL-U, plain or with the role columns of Universal Propositions 1.

The English corpus appends its roles to the ten columns. Those of the other languages put a `Y` and the
sense in place of DEPS and MISC. Both are written back as they came.
"""

import re
from dataclasses import replace

from treebank.formats import losses
from treebank.formats.base import Block, Content
from treebank.formats.columns import ColumnFormat, Layout, most_rows
from treebank.formats.role_columns import FLAG, RoleColumns
from treebank.formats.table import BLANK

FLAG_COLUMN = 8
LONGEST_ROW = 1000

PLAIN = Layout(
    10, form=(1,), lemma=(2,), upos=(3,), tag=(4,), morph=(5,), head=(6,), edge=(7,), unread=(8, 9)
)
APPENDED = replace(PLAIN, roles=RoleColumns(sense=10, appended=True))
FLAGGED = replace(PLAIN, roles=RoleColumns(flag=FLAG_COLUMN, sense=9), unread=())


class Conllu(ColumnFormat):
    name = "conllu"
    title = "CoNLL-U"
    extension = ".conllu"
    holds = frozenset(
        {losses.IDS, losses.DOCUMENTS, losses.LEMMAS, losses.UNIVERSAL_TAGS, losses.MORPHOLOGY, losses.ROLES}
    )
    layout = APPENDED

    def recognises(self, content: Content) -> bool:
        return most_rows(content, has_head_in_seventh_column)


class FlaggedConllu(Conllu):
    name = "conllu-up"
    title = "CoNLL-U with roles in place of DEPS and MISC"
    layout = FLAGGED

    @property
    def family(self) -> str:
        return Conllu.name

    def recognises(self, content: Content) -> bool:
        return super().recognises(content) and _has_flag(content.text)

    def layout_of(self, block: Block) -> Layout:
        """A file that was joined from several corpora may have sentences of the other layout too."""
        return APPENDED if _USES_DEPS_OR_MISC.search(block.text) else FLAGGED


_USES_DEPS_OR_MISC = re.compile(r"^\d+\t(?:[^\t\n]*\t){7}(?:\d|_\t[^\t\n]*=|_\t_\t[^\t\n]*\.)", re.MULTILINE)


def has_head_in_seventh_column(row: list[str]) -> bool:
    return len(row) >= 8 and (row[6].isdecimal() or row[6] == BLANK)


def _has_flag(text: str) -> bool:
    """Whether any row flags a predicate. Searching for the flag is much quicker than matching each row."""
    gap = "\t" if "\t" in text else " "
    for found in re.finditer(gap + FLAG + gap, text):
        before = text[max(0, found.start() - LONGEST_ROW) : found.start()].rpartition("\n")[2]
        if before[:1].isdigit() and len(before.split(gap) if gap == "\t" else before.split()) == FLAG_COLUMN:
            return True
    return False
