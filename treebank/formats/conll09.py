"""CoNLL-2009. Each gold column has a predicted one beside it, which is read where the gold one is blank."""

from treebank.formats import losses
from treebank.formats.base import Content
from treebank.formats.columns import Layout, most_rows
from treebank.formats.fixed_roles import FixedRolesFormat
from treebank.formats.role_columns import FLAG, RoleColumns
from treebank.formats.table import BLANK


class Conll09(FixedRolesFormat):
    name = "conll09"
    title = "CoNLL-2009"
    extension = ".conll09"
    holds = frozenset({losses.LEMMAS, losses.MORPHOLOGY, losses.ROLES})
    layout = Layout(
        14,
        form=(1,),
        lemma=(2, 3),
        tag=(4, 5),
        morph=(6, 7),
        head=(8, 9),
        edge=(10, 11),
        roles=RoleColumns(flag=12, sense=13),
        optional=2,
    )

    def recognises(self, content: Content) -> bool:
        return most_rows(content, _fits)


def _fits(row: list[str]) -> bool:
    if len(row) < 12 or row[6].isdecimal() or row[12:13] not in ([], [FLAG], [BLANK]):
        return False
    return all(head.isdecimal() or head == BLANK for head in row[8:10])
