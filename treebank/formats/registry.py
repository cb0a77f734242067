"""Every format, in the order in which each is asked whether it recognises a file: the choosiest first."""

from collections.abc import Mapping

from treebank.formats.base import Format
from treebank.formats.brackets import Brackets
from treebank.formats.conll08 import Conll08
from treebank.formats.conll09 import Conll09
from treebank.formats.conllu import Conllu, FlaggedConllu
from treebank.formats.conllup import ConlluPlus
from treebank.formats.conllx import ConllX
from treebank.formats.discbracket import Discbracket
from treebank.formats.export import Export, Export3
from treebank.formats.tigerxml import TigerXml

FORMATS: Mapping[str, Format] = {
    format.name: format
    for format in (
        TigerXml(),
        Export3(),
        Export(),
        ConlluPlus(),
        Discbracket(),
        Brackets(),
        Conll08(),
        Conll09(),
        FlaggedConllu(),
        ConllX(),
        Conllu(),
    )
}

FAMILY_TITLES = tuple(format.title for format in FORMATS.values() if format.name == format.family)
"""The formats as users know them, without their layouts."""
