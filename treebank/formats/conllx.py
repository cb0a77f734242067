"""CoNLL-X, the forerunner of CoNLL-U. Its coarse tag takes the place of the universal one."""

import re
from dataclasses import replace

from treebank.formats import losses
from treebank.formats.base import Content, Format
from treebank.formats.columns import ColumnFormat, most_rows
from treebank.formats.conllu import PLAIN, Conllu, has_head_in_seventh_column

_UNIVERSAL_TAG = re.compile("ADJ|AD[PV]|AUX|[CS]?CONJ|DET|INTJ|NOUN|NUM|PART|PROP?N|PUNCT|SYM|VERB|X|_")
_ONLY_IN_CONLLU = re.compile(r"^(?:#\s*(?:sent_id|text|newdoc)\b|\d+[-.]\d+\s)", re.MULTILINE)


class ConllX(ColumnFormat):
    name = "conllx"
    title = "CoNLL-X"
    extension = ".conll"
    holds = frozenset({losses.LEMMAS, losses.UNIVERSAL_TAGS, losses.MORPHOLOGY})
    layout = replace(PLAIN, optional=2)

    def recognises(self, content: Content) -> bool:
        return most_rows(content, _fits) and not _ONLY_IN_CONLLU.search(content.sample)

    def for_roles(self) -> Format:
        return _ConllXWithRoles()


class _ConllXWithRoles(Conllu):
    """Roles are appended as they are to CoNLL-U."""

    layout = replace(Conllu.layout, optional=2)


def _fits(row: list[str]) -> bool:
    if not has_head_in_seventh_column(row) or any(row[10:]):
        return False
    return len(row) == 8 or not _UNIVERSAL_TAG.fullmatch(row[3])
