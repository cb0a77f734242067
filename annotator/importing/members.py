"""The files in an upload, and which of them an import may pass over."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from treebank import formats
from treebank.errors import InputError, Problem
from treebank.formats.base import SAMPLE_CHARACTERS, Content

_ASCII_ONLY = bytes(range(128)) + b"x" * 128
# Much XML is no treebank.
_TREEBANK_EXTENSIONS = {format.extension for format in formats.FORMATS.values()} - {".xml"} | {".mlf"}


class Member(NamedTuple):
    """An upload, or a file in an uploaded archive."""

    name: str
    data: bytes
    in_archive: bool

    @property
    def line_count(self) -> int:
        return self.data.count(b"\n") + 1


def members_of(content: bytes, upload: str) -> Iterator[Member]:
    for name, data in formats.unpack(content, upload):
        yield Member(name, data, in_archive=name not in (upload, upload.removesuffix(".gz")))


def open_trees(member: Member, encoding: str | None) -> formats.CorpusFile | Problem:
    """Archives come with licences and manuals, which are left out. A treebank never is."""
    try:
        return formats.open_file(member.data, member.name, encoding)
    except InputError as error:
        if not member.in_archive or _is_treebank(member):
            raise
        return Problem(member.name, error.line, f"{error.cause}; the file was left out")


def _is_treebank(member: Member) -> bool:
    """Its name says so, or its ASCII letters do, which a wrong encoding leaves as they are."""
    if PurePath(member.name).suffix.lower() in _TREEBANK_EXTENSIONS:
        return True
    start = member.data[:SAMPLE_CHARACTERS].lstrip(b"\0\xef\xbb\xbf\xfe\xff")
    outline = Content(start.translate(_ASCII_ONLY, delete=b"\0"), member.name)
    return any(format.recognises(outline) for format in formats.FORMATS.values())
