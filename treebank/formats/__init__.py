r"""Treebank files: recognised by content, read lazily, written as a stream.

>>> corpus = open_file(b"(S (NP-SBJ (PRP We)) (VP (VBD left)))", "tiny.mrg")
>>> [sentence] = corpus.read()
>>> corpus.format, sentence.forms
('brackets', ('We', 'left'))
>>> print("".join(write([sentence], "discbracket", report=print)), end="")
(ROOT (S (NP-SBJ (PRP 0=We)) (VP (VBD 1=left))))

Each format is a module behind `base.Format`, listed in `registry`.
"""

from treebank.formats.archives import unpack
from treebank.formats.base import Format
from treebank.formats.reading import CorpusFile, open_file, open_files
from treebank.formats.registry import FAMILY_TITLES, FORMATS
from treebank.formats.writing import write

__all__ = ["FAMILY_TITLES", "FORMATS", "CorpusFile", "Format", "open_file", "open_files", "unpack", "write"]
