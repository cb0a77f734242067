"""The files of one corpus in a release: JSON Lines that lose nothing, and the same in the field's formats."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

import msgspec
from django.db.models import Exists, OuterRef, QuerySet

from annotator import stored
from annotator.models import Corpus, Gold, Layer, Sentence, Task
from annotator.reading import in_batches
from annotator.releases.layout import SENTENCES, GoldMlf, GoldRoles, SentenceRecord, TreeRecord
from annotator.releases.packages import Packer, json_lines
from annotator.schemes import Terms
from mlf import files as mlf_files
from treebank import formats, role_records
from treebank import sentence as treebank
from treebank.errors import Problem
from treebank.formats.ids import UniqueIds
from treebank.formats.losses import IDS
from treebank.records import csv_lines

T = TypeVar("T")
_decode = msgspec.json.Decoder(SentenceRecord).decode


def released_sentences(corpus: Corpus, unannotated: bool) -> QuerySet[Sentence]:
    sentences = corpus.sentences.all()
    return (
        sentences if unannotated else sentences.filter(Exists(Gold.objects.filter(sentence=OuterRef("pk"))))
    )


def mlf_of(record: SentenceRecord, gold: GoldMlf) -> mlf_files.Mlf:
    return mlf_files.Mlf(
        record.id, tuple(record.tokens), stored.decode_facts(gold.facts), frozenset(gold.covers)
    )


class CorpusFolder:
    """Reads the gold once, and holds it as JSON, which takes far less memory than objects."""

    def __init__(
        self,
        packer: Packer,
        path: str,
        sentences: QuerySet[Sentence],
        terms: Terms,
        note: Callable[[int, str], None],
    ) -> None:
        self.packer = packer
        self.path = path
        self.terms = terms
        self.note = note
        self.sentences = sentences
        self.losses: list[Problem] = []
        self._lines = {key: next(json_lines([record])) for key, record in self._read()}

    def records(self) -> Iterator[SentenceRecord]:
        return map(_decode, self._lines.values())

    def add_gold(self) -> None:
        self._add(SENTENCES, self._lines.values())
        self._add("split.csv", csv_lines(["id", "split"], ((each.id, each.split) for each in self.records())))
        # Records hold the present names, so the writer is given each type under that.
        inventory = {each.label: each for each in self.terms.inventory.values()}
        mlfs = (mlf_of(each, each.mlf) for each in self.records() if each.mlf)
        self._add("gold.mlf", mlf_files.write(mlfs, inventory))
        framed = (
            replace(treebank.unparsed(each.id, each.tokens), frames=stored.decode_frames(each.roles.frames))
            for each in self.records()
            if each.roles
        )
        self._add("roles.jsonl", role_records.write(framed, "jsonl"))

    def add_layer(self, layer: Layer, stem: str) -> tuple[str, list[str]]:
        """The paths of its JSON Lines and of its treebanks."""
        trees = self._add(f"{stem}.jsonl", json_lines(tree for _, tree in self._trees(layer)))
        return trees, [
            self._add(
                stem + format.extension, formats.write(self._parsed(layer), format.name, self.losses.append)
            )
            for format in _treebank_formats(layer)
        ]

    def _add(self, name: str, pieces: Iterable[str | bytes]) -> str:
        self.packer.add(path := f"{self.path}/{name}", self._noting(pieces, path))
        return path

    def _noting(self, items: Iterable[T], step: str) -> Iterator[T]:
        for done, item in enumerate(items):
            if not done % 100:
                self.note(done, step)
            yield item

    def _read(self) -> Iterator[tuple[int, SentenceRecord]]:
        ids = UniqueIds()
        fields = ("pk", "name", "file", "position", "document", "split", "forms")
        for batch in in_batches(self.sentences, "number", *fields):
            self.note(0, "Reading the gold")
            rows = Gold.objects.filter(sentence__in=[row[1] for row in batch])
            columns = rows.values_list("sentence", "task", "origin", "revision__content", "revision__covers")
            gold: dict[tuple[int, str], Any] = {(key, task): rest for key, task, *rest in columns}
            for _, key, name, file, position, document, split, forms in batch:
                mlf = self._mlf(*gold[key, Task.MLF]) if (key, Task.MLF) in gold else None
                roles = self._roles(*gold[key, Task.ROLES]) if (key, Task.ROLES) in gold else None
                yield (
                    key,
                    SentenceRecord(ids.claim(name), name, file, position, document, split, forms, mlf, roles),
                )

    def _mlf(self, origin: str, facts: Any, covers: list[str]) -> GoldMlf:
        label = self.terms.type_label
        return GoldMlf(origin, sorted(map(label, covers)), [[label(name), *rest] for name, *rest in facts])

    def _roles(self, origin: str, frames: Any, covers: None) -> GoldRoles:
        return GoldRoles(origin, with_roles(frames, self.terms.role_label))

    def _trees(self, layer: Layer) -> Iterator[tuple[SentenceRecord, TreeRecord]]:
        for batch in in_batches(self.sentences, "number", "pk"):
            parses = layer.parses.filter(sentence__in=[key for _, key in batch])
            found: dict[int, Any] = {
                key: rest for key, *rest in parses.values_list("sentence", "analysis", "format", "source")
            }
            for _, key in batch:
                if key in found:
                    record = _decode(self._lines[key])
                    yield record, TreeRecord(record.id, *found[key])

    def _parsed(self, layer: Layer) -> Iterator[treebank.Sentence]:
        for record, parse in self._trees(layer):
            tokens, tree, _ = stored.decode_analysis(record.tokens, parse.tree)
            frames = stored.decode_frames(record.roles.frames) if record.roles else None
            source = treebank.Source(parse.format, parse.source)
            yield treebank.Sentence(
                record.id, tokens, tree, frames, record.document, record.file, record.position, source=source
            )


def with_roles(frames: Any, rename: Callable[[str], str]) -> Any:
    return [
        [predicate, sense, [[token, rename(role)] for token, role in arguments]]
        for predicate, sense, arguments in frames
    ]


def _treebank_formats(layer: Layer) -> list[formats.Format]:
    """Its own and, if that has no ids to join the other files by, one that has."""
    name, analysis = layer.parses.order_by("sentence").values_list("format", "analysis").first() or ("", {})
    with_ids = formats.FORMATS["export" if analysis.get("phrases") else "conllu"]
    own = formats.FORMATS[formats.FORMATS.get(name, with_ids).family]
    return [own] if IDS in own.holds else [own, with_ids]
