"""Gold and corpora as files, streamed a batch at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.text import slugify

from annotator.listing import WAITING, Filters, list_sentences
from annotator.models import Corpus, Gold, Sentence, Task
from annotator.original_files import Report, files_of, original_files, safe_path, zip_of
from annotator.reading import gold_mlfs, gold_of, role_sentences, setup_of
from annotator.schemes import inventory_of, scheme_of
from mlf import exports as mlf_exports
from projects.models import Project
from treebank import formats, role_records
from treebank import sentence as treebank
from treebank.errors import Problem

MOST_LOSSES_LISTED = 1000
ALL = "all"


@dataclass(frozen=True)
class Selection:
    """The sentences with this `status` in this `task`. No status means those with gold of any kind."""

    project: Project
    corpus: Corpus | None = None
    task: str = Task.ROLES
    status: str = ""
    split: str = ""

    @property
    def corpora(self) -> list[Corpus]:
        return [self.corpus] if self.corpus else list(self.project.corpora.all())

    def sentences(self, corpus: Corpus) -> QuerySet[Sentence]:
        status = "" if self.status == ALL else self.status
        found = list_sentences(self.project, Filters(corpus, self.task, status, self.split))
        return found if self.status else found.filter(gold__task=self.task)

    def gold(self, corpus: Corpus) -> QuerySet[Gold]:
        gold = gold_of(corpus, self.task, [self.split] if self.split else [])
        return gold if self.status in ("", ALL) else gold.filter(origin=self.status)

    def count(self) -> int:
        return sum(self.sentences(corpus).count() for corpus in self.corpora)


class Download(NamedTuple):
    name: str
    pieces: Iterator[str] | Iterator[bytes]


class Holds(Enum):
    MLFS = auto()
    ROLES = auto()
    TREES = auto()
    FILES = auto()


@dataclass(frozen=True)
class Export:
    holds: Holds
    title: str
    write: Callable[[Selection, Report], Download]

    @property
    def task(self) -> Task:
        return Task.MLF if self.holds is Holds.MLFS else Task.ROLES

    def refusal(self, selection: Selection) -> str | None:
        """Why this selection cannot leave in this format."""
        if self.holds is Holds.FILES:
            if released := [corpus for corpus in selection.corpora if not files_of(corpus).exists()]:
                return f"{released[0]} came in a release, and has no files of its own: choose a format."
            is_whole = selection.status in ("", ALL) and not selection.split
            return None if is_whole else "The original files leave whole: leave out status and split."
        if self.holds is Holds.TREES:
            return None
        if selection.task != self.task:
            return f"This format holds the gold of the task {self.task} only."
        if selection.status in (WAITING, ALL):
            return "This format holds gold, and waiting sentences have none: choose a treebank format."
        return None


@dataclass(frozen=True)
class Losses:
    """What a format has no place for. Only the last `MOST_LOSSES_LISTED` are `listed`."""

    count: int
    listed: list[Problem]


def file_name(name: str, extension: str) -> str:
    return (slugify(name, allow_unicode=True) or "export") + extension


def _name(selection: Selection, extension: str) -> str:
    owner = selection.corpus or selection.project
    return file_name(f"{owner.name} {selection.split} {selection.status}", extension)


def _write_mlfs(format: str, selection: Selection, report: Report) -> Download:
    batches = (batch for corpus in selection.corpora for batch in gold_mlfs(selection.gold(corpus)))
    mlfs = (mlf for batch in batches for mlf in batch.values())
    pieces = mlf_exports.write(mlfs, inventory_of(selection.project), format)
    return Download(_name(selection, mlf_exports.FORMATS[format].extension), pieces)


def _write_roles(format: str, selection: Selection, report: Report) -> Download:
    pieces = role_records.write(_with_gold_roles(selection, report), format)
    return Download(_name(selection, f".roles.{format}"), pieces)


def _write_trees(format: str, selection: Selection, report: Report) -> Download:
    pieces = formats.write(_with_gold_roles(selection, report), format, report)
    return Download(_name(selection, formats.FORMATS[format].extension), pieces)


def _with_gold_roles(selection: Selection, report: Report) -> Iterator[treebank.Sentence]:
    scheme = scheme_of(selection.project)
    for corpus in selection.corpora:
        layer = setup_of(corpus, selection.task).layer
        for sentence, has_tree in role_sentences(layer, selection.sentences(corpus)):
            if not has_tree:
                message = f"the layer {layer} has no tree for sentence {sentence.id}: written without one"
                report(Problem(sentence.file, 0, message))
            yield replace(sentence, frames=scheme.labelled(sentence.frames))


def _write_files(selection: Selection, report: Report) -> Download:
    corpora = selection.corpora
    files = [file for corpus in corpora for file in files_of(corpus)[:2]]
    if len(files) != 1:
        return Download(_name(replace(selection, status=""), ".zip"), zip_of(corpora, report))
    pieces = (data for _, data in original_files(files[0].layer.corpus, report))
    return Download(PurePosixPath(safe_path(files[0].name)).name, pieces)


EXPORTS = {
    **{
        name: Export(Holds.MLFS, format.title, partial(_write_mlfs, name))
        for name, format in mlf_exports.FORMATS.items()
    },
    **{
        f"roles-{name}": Export(Holds.ROLES, title, partial(_write_roles, name))
        for name, title in role_records.FORMATS.items()
    },
    **{
        name: Export(Holds.TREES, format.title, partial(_write_trees, name))
        for name, format in sorted(formats.FORMATS.items(), key=lambda item: item[1].title)
    },
    "original": Export(Holds.FILES, "The original format", _write_files),
}


def export(to: str, selection: Selection, report: Report = lambda loss: None) -> Download:
    """Nothing is written until the pieces are asked for."""
    return EXPORTS[to].write(selection, report)


def export_losses(to: str, selection: Selection) -> Losses:
    """Found by a trial run, since a download has no way to tell of them once it has begun."""
    losses: list[Problem] = []
    if EXPORTS[to].holds in (Holds.TREES, Holds.FILES):
        deque(export(to, selection, losses.append).pieces, maxlen=0)
    # The writer sums up whole layers last, and those must not be cut off.
    return Losses(len(losses), losses[-MOST_LOSSES_LISTED:])
