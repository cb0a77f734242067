"""The JSON files of a release. Types and roles have the names that they had when it was frozen.

Releases are kept for ever, so a change that an older one would not fit needs a new `VERSION`, and a reader
for the old one.
"""

from datetime import datetime
from typing import IO, Annotated, Literal
from zipfile import ZipFile

from msgspec import Meta, Struct

from annotator.releases.packages import CHECKSUMS, Package
from annotator.releases.soundness import Analysis, Facts, Forms, Frames
from treebank.errors import InputError
from treebank.formats.archives import DAMAGE

FORMAT = "mlf-workbench-release"
VERSION = 1
CARD = "card.json"
README = "README.md"
SCHEME = "scheme.json"
GUIDELINES = "guidelines.md"
SENTENCES = "sentences.jsonl"

Name = Annotated[str, Meta(min_length=1, max_length=200)]
TaskName = Literal["mlf", "roles"]


class GoldMlf(Struct):
    origin: str
    covers: list[str]
    facts: Facts


class GoldRoles(Struct):
    origin: str
    frames: Frames


class SentenceRecord(Struct):
    """`id` is unique in its corpus, and the one in the other files. `original_id` is that in `file`."""

    id: str
    original_id: str
    file: str
    position: Annotated[int, Meta(ge=0, lt=2**31)]
    document: str
    split: Literal["train", "dev", "test"]
    tokens: Forms
    mlf: GoldMlf | None
    roles: GoldRoles | None


class TreeRecord(Struct):
    """`source` is the sentence as its file had it, in `format`."""

    id: str
    tree: Analysis
    format: Annotated[str, Meta(max_length=20)]
    source: str


class RoleRecord(Struct):
    """Its `names` end in the present one."""

    names: Annotated[list[str], Meta(min_length=1)]
    description: str


class SchemeRecord(Struct):
    """Fact types are declared as in `.mlf` and `.rules` files."""

    fact_types: list[str]
    dropped: list[str]
    roles: list[RoleRecord]
    guidelines_version: Annotated[int, Meta(ge=0, lt=2**30)]


class RuleSetCard(Struct, frozen=True):
    name: Name
    origin: Literal["starter", "written", "learned"]
    file: str


class LayerCard(Struct):
    """`trees` is the path of its `TreeRecord`s, and `treebanks` hold the same trees for other tools."""

    name: Name
    starter: Annotated[str, Meta(max_length=40)]
    tasks: list[TaskName]
    trees: str
    treebanks: Annotated[list[str], Meta(min_length=1)]
    rule_set: RuleSetCard | None


class CorpusCard(Struct):
    name: Name
    folder: str
    sentences: int
    tokens: int
    layers: Annotated[list[LayerCard], Meta(min_length=1, max_length=2)]


class AgreementCard(Struct):
    """Between people who annotated the same sentences apart. A measure is None where it is undefined."""

    assisted: bool
    sentences: int
    measures: dict[str, float | None]
    f1_by_label: dict[str, float]


class GoldCard(Struct):
    """`items` are facts or labelled arguments, which `labels` counts by type or role."""

    task: TaskName
    sentences: int
    items: int
    predicates: int
    labels: dict[str, int]
    splits: dict[str, int]
    origins: dict[str, int]
    made_by_people: int
    accepted: int
    imported: int
    agreement: list[AgreementCard]


class Card(Struct):
    """`losses` says what the treebank formats had no place for. The JSON Lines files lose nothing."""

    format: str
    version: int
    name: Annotated[str, Meta(min_length=1, max_length=100)]
    project: str
    frozen_at: Annotated[datetime, Meta(tz=True)]
    description: str
    licence: str
    credit: str
    sentences: int
    tokens: int
    corpora: list[CorpusCard]
    gold: list[GoldCard]
    losses: list[str]


class _Label(Struct):
    format: str
    version: int


def check_format(package: Package, path: str, format: str, version: int) -> None:
    """Asked before the rest is read, which a later version may have laid out differently."""
    label = package.json(path, _Label)
    if label.format != format:
        raise package.fault(f"the format is {label.format[:80]!r}, not {format!r}", path)
    if label.version != version:
        cause = f"this workbench reads version {version} of the format, not {label.version}. Update it"
        raise package.fault(cause, path)


def is_release(file: IO[bytes]) -> bool:
    """By the names in it, so that a damaged release is refused and not read as loose files."""
    try:
        with ZipFile(file) as archive:
            names = {path.rpartition("/")[2] for path in archive.namelist()}
    except DAMAGE:
        return False
    return len(names & {CARD, SCHEME, SENTENCES, CHECKSUMS}) >= 3


def open_release(file: IO[bytes], name: str, uploads: int) -> Package:
    if uploads > 1:
        raise InputError("this is a release: upload it without other files", file=name)
    return Package(file, name)


def read_card(package: Package) -> Card:
    check_format(package, CARD, FORMAT, VERSION)
    card = package.json(CARD, Card)
    if not 0 < len(card.corpora) == len({corpus.folder for corpus in card.corpora}):
        raise package.fault("a release has one corpus or more, each in a folder of its own", CARD)
    return card
