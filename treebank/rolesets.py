"""PropBank's frames files (Palmer, Gildea and Kingsbury 2005), which say what each sense and its roles mean.

They come as PropBank's XML, one file a verb, or as one JSON object, alone or in an archive.

>>> [roleset] = read(b'{"play_back.02": {"name": "replay", "roles": {"ARG1": "thing played"}}}', "my.json")
>>> roleset
Roleset(sense='play_back.02', meaning='replay', roles={'ARG1': 'thing played'}, lemmas=('play',))
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from treebank.errors import InputError
from treebank.formats.archives import unpack
from treebank.formats.base import Content
from treebank.formats.xml_elements import Element, stream
from treebank.limits import MEGABYTE

MAX_BYTES = 128 * MEGABYTE
MAX_ROLESETS = 100_000
MAX_NAME = 100

_JSON_LAYOUT = '{"play.01": {"name": "…", "roles": {"ARG0": "…"}}}'


@dataclass(frozen=True)
class Roleset:
    """`lemmas` are the words that evoke it: the sense's own, and its aliases ("decision" for decide.01)."""

    sense: str
    meaning: str
    roles: dict[str, str]
    lemmas: tuple[str, ...]


def lemma_of(sense: str) -> str:
    """The word under which a sense is looked up: "take" for take.01 and take_off.07."""
    return re.split(r"(?<=.)[_ ]", re.sub(r"\.\w+$", "", sense))[0].lower()


def read(data: bytes, name: str) -> list[Roleset]:
    """The rolesets of a file. In an archive, files other than `.xml` and `.json` are passed over."""
    rolesets: list[Roleset] = []
    size = 0
    for member, content in unpack(data, name):
        if (size := size + len(content)) > MAX_BYTES:
            raise InputError(f"frames files may hold at most {MAX_BYTES // MEGABYTE} MB", file=name)
        if not member.startswith(f"{name}/") or PurePosixPath(member).suffix.lower() in (".xml", ".json"):
            rolesets += _read_file(Content(content, member))
        if len(rolesets) > MAX_ROLESETS:
            raise InputError(f"there are more than {MAX_ROLESETS:,} rolesets", file=name)
    if not rolesets:
        raise InputError("there is no roleset: expected PropBank's XML frame files, or JSON", file=name)
    return rolesets


def _read_file(content: Content) -> Iterator[Roleset]:
    if re.match(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<", content.data):
        return (_from_xml(element, content.name) for element in stream(content, "roleset"))
    return _read_json(content)


def _from_xml(element: Element, file: str) -> Roleset:
    sense = element.get("id", "").strip()
    if fault := _fault_of(sense):
        raise InputError(fault, file=file, line=element.sourceline or 0)
    roles = {_role_of(role, file): role.get("descr", "") for role in element.iter("{*}role")}
    aliases = [alias.text or "" for alias in element.iter("{*}alias")]
    return _roleset(sense, element.get("name", ""), roles, aliases)


def _role_of(role: Element, file: str) -> str:
    number, function = (role.get(name, "").strip().upper() for name in ("n", "f"))
    if not number:
        raise InputError('a <role> needs its number, as in n="0"', file=file, line=role.sourceline or 0)
    return f"ARGM-{function}" if number == "M" and function else f"ARG{number}"


def _read_json(content: Content) -> Iterator[Roleset]:
    for sense, entry in _json_object(content).items():
        if fault := _fault_of(sense) or _fault_of_entry(sense, entry):
            line = content.text.count("\n", 0, max(content.text.find(f'"{sense}"'), 0)) + 1
            raise InputError(fault, file=content.name, line=line)
        yield _roleset(sense, entry.get("name", ""), entry["roles"])


def _json_object(content: Content) -> dict[str, Any]:
    if not content.text.lstrip().startswith("{"):
        cause = f"this is no frames file: expected PropBank's XML, or JSON like {_JSON_LAYOUT}"
        raise InputError(cause, file=content.name)
    try:
        return dict(json.loads(content.text))
    except json.JSONDecodeError as error:
        cause = f"the JSON is broken: {error.msg}"
        raise InputError(cause, file=content.name, line=error.lineno, column=error.colno) from error
    except (RecursionError, ValueError) as error:
        raise InputError("the JSON is nested too deeply, or has a huge number", file=content.name) from error


def _fault_of(sense: str) -> str:
    if re.fullmatch(rf"[^\s|]{{1,{MAX_NAME}}}", sense) and sense.isprintable():
        return ""
    return f"a roleset's id needs 1 to {MAX_NAME} characters without spaces or “|”, not {sense[:MAX_NAME]!r}"


def _fault_of_entry(sense: str, entry: Any) -> str:
    match entry:
        case {"roles": dict(roles)} if all(
            isinstance(text, str) for text in [entry.get("name", ""), *roles.values()]
        ):
            return ""
    return f"{sense} is not laid out like {_JSON_LAYOUT}"


def _roleset(sense: str, meaning: str, roles: dict[str, str], aliases: Iterable[str] = ()) -> Roleset:
    lemmas = dict.fromkeys(lemma_of(_tidy(word)[:MAX_NAME]) for word in [sense, *aliases])
    described = {_tidy(role): _tidy(text) for role, text in roles.items()}
    return Roleset(sense, _tidy(meaning), described, tuple(filter(None, lemmas)))


def _tidy(text: str) -> str:
    """One line, without the NULs and lone surrogates that JSON can escape and no database can hold."""
    return re.sub(r"[\s\0\ud800-\udfff]+", " ", text).strip()
