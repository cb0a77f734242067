r"""The one way bytes become text.

>>> decode("Füße\r\n".encode("latin-1"), "old.export")
'Füße\n'
>>> decode("Füße\n".encode("utf-16"), "notepad.conllu")
'Füße\n'
"""

import codecs

from bs4 import UnicodeDammit

from treebank.errors import InputError

BYTE_ORDER_MARK = "\ufeff"
# UnicodeDammit takes an empty result for a failure.
EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decode(data: bytes, file: str, encoding: str | None = None) -> str:
    """Text with LF line ends, from the named encoding, else from UTF-8, UTF-16 or Windows-1252."""
    text = _decode_as(data, file, encoding) if encoding else _decode_usual(data, file)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        cause = "there is a NUL character: this is no text file, or its encoding (UTF-16?) must be named"
        raise InputError(cause, file=file, line=text.count("\n", 0, text.index("\0")) + 1)
    # Joining files with `cat` leaves their byte-order marks at the starts of lines.
    return text.removeprefix(BYTE_ORDER_MARK).replace("\n" + BYTE_ORDER_MARK, "\n")


def _decode_usual(data: bytes, file: str) -> str:
    if data in EMPTY_FILES:
        return ""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    # Where a statistical guesser is installed, as it is with spaCy, UnicodeDammit turns to it next.
    is_usual = (decoded.original_encoding or "").startswith(("utf-8", "utf-16", "utf-32", "windows-1252"))
    if decoded.unicode_markup is None or decoded.contains_replacement_characters or not is_usual:
        raise InputError("this is not UTF-8, UTF-16 or Windows-1252 text: name its encoding", file=file)
    return decoded.unicode_markup


def _decode_as(data: bytes, file: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        cause = f"the byte 0x{data[error.start]:02X} is not {encoding}: name another encoding"
        raise InputError(cause, file=file, line=data.count(b"\n", 0, error.start) + 1) from error
    except (LookupError, ValueError) as error:
        raise InputError(f"{encoding!r} is not a known encoding", file=file) from error
