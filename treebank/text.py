r"""The one way bytes become text.

>>> decode("Füße\r\n".encode("latin-1"), "old.export")
'Füße\n'
>>> decode("Füße\n".encode("utf-16"), "notepad.conllu")
'Füße\n'
"""

import codecs
import re
from typing import NamedTuple

from bs4 import UnicodeDammit

from treebank.errors import InputError

BYTE_ORDER_MARK = "\ufeff"
# UnicodeDammit takes an empty result for a failure.
EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Windows-1252 that is UTF-8 by chance: an accented letter before punctuation, as in „groß“.
_UTF8_BY_CHANCE = re.compile(rb"[\xc4-\xef][\x85\x8b\x91-\x94\x96\x97\x9b\xa0\xab\xad\xae\xb4\xbb]+")


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, file: str, encoding: str | None = None) -> str:
    """Text with LF line ends, from the named encoding, else from UTF-8, UTF-16 or Windows-1252."""
    return decoded(data, file, encoding).text


def decoded(data: bytes, file: str, encoding: str | None = None) -> Decoded:
    """The same text, with the encoding that it was read in."""
    text, used = (_decode_as(data, file, encoding), encoding) if encoding else _decode_usual(data, file)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        cause = "there is a NUL character: this is no text file, or its encoding (UTF-16?) must be named"
        raise InputError(cause, file=file, line=text.count("\n", 0, text.index("\0")) + 1)
    # Joining files with `cat` leaves their byte-order marks at the starts of lines.
    return Decoded(text.removeprefix(BYTE_ORDER_MARK).replace("\n" + BYTE_ORDER_MARK, "\n"), used)


def _decode_usual(data: bytes, file: str) -> Decoded:
    if data in EMPTY_FILES:
        return Decoded("", "utf-8")
    result = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    used = result.original_encoding or ""
    # Where a statistical guesser is installed, as it is with spaCy, UnicodeDammit turns to it next.
    is_usual = used.startswith(("utf-8", "utf-16", "utf-32", "windows-1252"))
    if result.unicode_markup is None or result.contains_replacement_characters or not is_usual:
        raise _stray_byte(data, file, "and the file is not UTF-16 or Windows-1252 either")
    if used == "windows-1252" and _is_partly_utf8(data):
        raise _stray_byte(data, file, "though other characters of the file are")
    return Decoded(result.unicode_markup, used)


def _is_partly_utf8(data: bytes) -> bool:
    characters = set(data.decode(errors="ignore"))
    return not all(c.isascii() or _UTF8_BY_CHANCE.fullmatch(c.encode()) for c in characters)


def _stray_byte(data: bytes, file: str, circumstance: str) -> InputError:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        byte = f"the byte 0x{data[error.start]:02X}"
        cause = f"{byte} is not UTF-8, {circumstance}: correct the file, or name its encoding"
        return InputError(cause, file=file, line=data.count(b"\n", 0, error.start) + 1)
    return InputError("this is not UTF-8, UTF-16 or Windows-1252 text: name its encoding", file=file)


def _decode_as(data: bytes, file: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        cause = f"the byte 0x{data[error.start]:02X} is not {encoding}: name another encoding"
        raise InputError(cause, file=file, line=data.count(b"\n", 0, error.start) + 1) from error
    except (LookupError, ValueError) as error:
        raise InputError(f"{encoding!r} is not a known encoding", file=file) from error
