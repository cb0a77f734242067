r"""Words as Prolog atoms.

>>> print(quote("kann"), quote("Kassetten"), quote("geht's"))
kann 'Kassetten' 'geht\'s'
>>> spells("'geht''s'", "geht's") and spells("geht's", "geht's")
True
"""

import re
import sys
from unicodedata import normalize

QUOTED = r"""'(?>[^'\\]|''|\\x[0-9A-Fa-f]+\\|\\.)*+'|"(?>[^"\\]|\\.)*+["]"""

_PLAIN = re.compile(r"[a-z][A-Za-z0-9_]*")
_NEEDS_ESCAPE = re.compile(r"['\\\x00-\x1f\x7f-\x9f\u2028\u2029]")
_ESCAPE = re.compile(r"''|\\x([0-9A-Fa-f]{1,6})\\|\\u([0-9A-Fa-f]{4})|\\(.)")
_NAMED_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def quote(word: str) -> str:
    return word if _PLAIN.fullmatch(word) else f"'{_NEEDS_ESCAPE.sub(_escape, word)}'"


def unquote(atom: str) -> str:
    return _ESCAPE.sub(_unescape, atom[1:-1])


def spells(atom: str, word: str) -> bool:
    """Whether the atom, with or without quotes, is this word. Composed and decomposed accents are alike."""
    if atom == word or atom == f"'{word}'":
        return True
    atom = atom.strip()
    readings = [atom]
    if len(atom) > 1 and atom[0] == atom[-1] and atom[0] in "'\"":
        readings += [atom[1:-1], unquote(atom)]
    return normalize("NFC", word) in [normalize("NFC", reading) for reading in readings]


def _escape(match: re.Match[str]) -> str:
    return f"\\{match[0]}" if match[0] in "'\\" else f"\\x{ord(match[0]):X}\\"


def _unescape(match: re.Match[str]) -> str:
    if code := match[1] or match[2]:
        return chr(min(int(code, 16), sys.maxunicode))
    return _NAMED_ESCAPES.get(match[3], match[3]) if match[3] else "'"
