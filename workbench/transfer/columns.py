"""What a model's fields do not say: the shapes of JSON columns, and the keys that are no foreign keys.

A model whose JSON or numbers hold another row's key needs an entry in `EMBEDDED_KEYS` and in `Inspection`.
"""

import zlib
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from annotator.models import Task
from annotator.releases.layout import Card
from annotator.releases.soundness import Analysis, Facts, Forms, Frames, check_analysis, check_frames
from jobs.models import State
from mlf.inventory import FactType, Named
from mlf.notation import parse_identifier
from treebank.errors import InputError
from treebank.limits import MAX_FILE_BYTES, MEGABYTE
from workbench.transfer.rows import Row

Keys = Mapping[str, Mapping[int, int]]
"""For each model's label, the keys here by those in the file."""

# What these names mean, at any depth of a job's parameters and result.
JOB_KEYS = {
    **dict.fromkeys(["corpus", "corpora", "target", "training"], "annotator.Corpus"),
    "layer": "annotator.Layer",
    "sentence": "annotator.Sentence",
    "import": "annotator.Import",
    "suggestion_set": "annotator.SuggestionSet",
    "release": "annotator.Release",
}
EMBEDDED_KEYS = {
    "jobs.Job": list(JOB_KEYS.values()),
    "annotator.Correction": ["annotator.Corpus"],
    "annotator.Draft": ["annotator.Revision"],
    "learner.Report": ["annotator.Sentence"],
    "srl.RoleModel": ["annotator.Sentence"],
}
SHAPES: dict[str, dict[str, Any]] = {
    "annotator.Sentence": {"forms": Forms},
    "annotator.Parse": {"analysis": Analysis},
    "annotator.Revision": {"covers": list[str] | None},
    "annotator.Correction": {"asked": dict[str, str]},
    "annotator.Scheme": {"dropped": list[str]},
    "annotator.Suggestion": {"confidence": list[list[Any]]},
    "jobs.Job": {"parameters": dict[str, Any], "result": dict[str, Any] | None},
    "learner.Report": {"trained_on": list[int]},
    "srl.RoleModel": {"trained_on": list[int]},
}


class Inspection:
    """Checks and mends rows whose foreign keys are already this installation's."""

    def __init__(self, keys: Keys, trusted: bool) -> None:
        self._keys = keys
        self._trusted = trusted
        # By the keys here, which `note` is told.
        self._lengths: dict[int, int] = {}
        self._annotations: dict[int, tuple[str, int]] = {}
        self._tasks: dict[int, str] = {}
        self._correction_tasks: dict[int, str] = {}

    def of(self, label: str) -> Callable[[Row], None]:
        """The function raises `InputError` for a row that must not be stored."""
        inspections: dict[str, Callable[[Row], None]] = {
            "annotator.Scheme": _scheme,
            "annotator.Upload": _upload,
            "annotator.Release": lambda row: row.update(card=_as(Card, row["card"])),
            "annotator.Parse": lambda row: check_analysis(row["analysis"], self._lengths[row["sentence_id"]]),
            "annotator.Revision": self._revision,
            "annotator.Suggestion": self._suggestion,
            "annotator.Draft": self._draft,
            "annotator.Correction": self._correction,
            "annotator.Change": self._change,
            "jobs.Job": self._job,
            "learner.Report": self._trained,
            "srl.RoleModel": self._role_model,
        }
        return inspections.get(label, lambda row: None)

    def note(self, label: str, rows: Mapping[int, Row]) -> None:
        """Remember of stored rows what later ones are checked against."""
        if label == "annotator.Sentence":
            self._lengths |= {key: len(row["forms"]) for key, row in rows.items()}
        elif label == "annotator.Annotation":
            self._annotations |= {
                key: (row["task"], self._lengths[row["sentence_id"]]) for key, row in rows.items()
            }
        elif label == "annotator.SuggestionSet":
            self._tasks |= {key: row["task"] for key, row in rows.items()}
        elif label == "annotator.Correction":
            self._correction_tasks |= {key: row["task"] for key, row in rows.items()}

    def _revision(self, row: Row) -> None:
        task, length = self._annotations[row["annotation_id"]]
        if task == Task.MLF and row["covers"] is None:
            raise InputError("an MLF must list the types that it covers")
        _check_content(task, row["content"], length)
        _check_content(task, row["suggested"] or [], length)

    def _suggestion(self, row: Row) -> None:
        _check_content(
            self._tasks[row["suggestion_set_id"]], row["content"], self._lengths[row["sentence_id"]]
        )

    def _correction(self, row: Row) -> None:
        if "corpus" in (asked := row["asked"]):
            corpora = {str(theirs): ours for theirs, ours in self._keys["annotator.Corpus"].items()}
            asked["corpus"] = str(corpora.get(asked["corpus"], 0))

    def _change(self, row: Row) -> None:
        task = self._correction_tasks[row["correction_id"]]
        _check_content(task, row["content"] or [], self._lengths[row["sentence_id"]])

    def _draft(self, row: Row) -> None:
        row["version"] = self._keys["annotator.Revision"].get(row["version"], 0)

    def _job(self, row: Row) -> None:
        # Any other could be run, on whatever its parameters name.
        if row["state"] != State.DONE:
            raise InputError("only a job that is done can be imported")
        row |= {name: self._rekeyed(row[name], "") for name in ("parameters", "result")} | {"key": ""}

    def _rekeyed(self, value: Any, name: str) -> Any:
        """A key whose row is gone becomes 0, which no row has."""
        if isinstance(value, dict):
            return {key: self._rekeyed(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [self._rekeyed(each, name) for each in value]
        return self._keys[JOB_KEYS[name]].get(value, 0) if name in JOB_KEYS and type(value) is int else value

    def _trained(self, row: Row) -> None:
        sentences = self._keys["annotator.Sentence"]
        row["trained_on"] = [sentences[key] for key in row["trained_on"] if key in sentences]

    def _role_model(self, row: Row) -> None:
        """Compiled code indexes a model's arrays without checks, so a stranger's are not taken."""
        self._trained(row)
        if not self._trusted:
            row["content"] = row["suggestion_set_id"] = None
        elif row["content"]:
            row["content"] = _with_sentence_keys(row["content"], self._keys["annotator.Sentence"])


def _with_sentence_keys(content: bytes, sentences: Mapping[int, int]) -> bytes:
    from srl.engine import storage  # The engine is slow to import.

    with storage.reading(content) as (header, parts):
        origins = [(file, str(sentences.get(int(key), 0)), token) for file, key, token in header["origins"]]
        return storage.write(header | {"origins": origins}, parts)


def _check_content(task: str, content: Any, token_count: int) -> None:
    """Facts are not held against the scheme, which may have changed since an old revision."""
    if task == Task.ROLES:
        check_frames(_converted(Frames, content), token_count)
        return
    for name, *identifiers in _converted(Facts, content):
        if not (name and identifiers[0]) or max(map(_host, identifiers)) > token_count:
            raise InputError(f"a fact of the type {name} does not fit a sentence of {token_count} tokens")


@lru_cache(maxsize=4096)
def _host(identifier: str | None) -> int:
    return 0 if identifier is None else parse_identifier(identifier).token


def _scheme(row: Row) -> None:
    row |= {"fact_types": _as(list[FactType], row["fact_types"]), "roles": _as(list[Named], row["roles"])}


def _upload(row: Row) -> None:
    """It will be unpacked whole, so it must be no larger than it says."""
    stream, data, size = zlib.decompressobj(), row["compressed"], 0
    try:
        while size <= min(row["size"], MAX_FILE_BYTES) and (piece := stream.decompress(data, 16 * MEGABYTE)):
            data, size = stream.unconsumed_tail, size + len(piece)
    except zlib.error as error:
        raise InputError(f"the upload cannot be unpacked: {error}") from None
    if size != row["size"] or not stream.eof:
        raise InputError("the upload does not have the size that is stated")


def _as(shape: Any, value: Any) -> Any:
    """The value without anything that the shape does not know."""
    return msgspec.to_builtins(_converted(shape, value))


def _converted(shape: Any, value: Any) -> Any:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from None
