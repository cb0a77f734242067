"""CoNLL-2008. Its trees and roles are over the split forms, so those are the tokens."""

from treebank.formats import losses
from treebank.formats.base import Content
from treebank.formats.columns import Layout, most_rows
from treebank.formats.fixed_roles import FixedRolesFormat
from treebank.formats.role_columns import NOTHING, RoleColumns


class Conll08(FixedRolesFormat):
    name = "conll08"
    title = "CoNLL-2008"
    extension = ".conll08"
    holds = frozenset({losses.LEMMAS, losses.ROLES})
    layout = Layout(
        11, form=(5, 1), lemma=(6, 2), tag=(3, 7, 4), head=(8,), edge=(9,), roles=RoleColumns(10), optional=1
    )

    def recognises(self, content: Content) -> bool:
        return most_rows(content, _fits)


def _fits(row: list[str]) -> bool:
    if len(row) < 10 or not row[8].isdecimal() or row[9].isdecimal():
        return False
    # CoNLL-X and CoNLL-2009 may have a number in the ninth column too, but no split form in the sixth.
    return row[5] == row[1] or (row[9] not in NOTHING and not row[6].isdecimal())
