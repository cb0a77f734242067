"""Importing a release. Like any import, it writes hidden corpora and publishes them in one transaction."""

from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import IO, Any, TypeVar

from django.db import transaction
from more_itertools import chunked

from annotator.importing.gold import add_revisions, make_gold
from annotator.importing.repeats import refuse_repeats
from annotator.importing.trees import store_sentences
from annotator.inserting import insert
from annotator.models import Corpus, Import, Layer, Parse, RuleSet, Setup, Task, Upload
from annotator.reading import BATCH
from annotator.releases import layout
from annotator.releases.freezing import add_release
from annotator.releases.layout import CorpusCard, LayerCard, RuleSetCard, SentenceRecord, TreeRecord
from annotator.releases.packages import Package
from annotator.releases.schemes import ReleasedScheme
from annotator.releases.soundness import check_analysis
from annotator.releases.stored_files import store_file
from annotator.rule_sets import add_rule_set, use_rule_set
from annotator.search.index import index_layer
from jobs.running import Run
from mlf import rules, starters
from treebank.errors import InputError

T = TypeVar("T")


def import_release(run: Run, origin: Import) -> dict[str, Any] | None:
    """None if no upload is a release."""
    keys = list(origin.uploads.values_list("pk", flat=True))
    for key in keys:
        upload = Upload.objects.get(pk=key)
        if layout.is_release(file := BytesIO(upload.content)):
            run.progress(0, 0, "Verifying the checksums")
            package = layout.open_release(file, upload.name, len(keys))
            package.verify()
            return _Restoring(run, upload, package, layout.read_card(package)).restore(file)
    return None


class _Restoring:
    def __init__(self, run: Run, upload: Upload, package: Package, card: layout.Card) -> None:
        self.run = run
        self.upload = upload
        self.origin = upload.origin
        self.project = upload.origin.project
        self.package = package
        self.card = card
        self.scheme = ReleasedScheme(package, self.project)
        self.gold: Counter[str] = Counter()
        self.rule_sets: dict[Layer, RuleSetCard] = {}

    def restore(self, file: IO[bytes]) -> dict[str, Any]:
        corpora = [self._add_corpus(each) for each in self.card.corpora]
        texts = {each: self.package.text(each.file) for each in self.rule_sets.values()}
        parsed = {each: rules.parse(text, each.file, self.scheme.types) for each, text in texts.items()}
        stored = store_file(self.project, file)
        with self.run.publishing() as result:
            if not self.origin.again:
                refuse_repeats(self.project, [(self.upload.name, self.upload.sha256)])
            self.scheme.adopt()
            for corpus in corpora:
                corpus.project = self.project
                corpus.save()
            for layer, each in self.rule_sets.items():
                use_rule_set(layer, self._rule_set(each, texts[each], parsed[each]), self.origin.created_by)
            if not self.project.releases.filter(name=self.card.name).exists():
                add_release(stored, self.card, self.origin.created_by)
            self.origin.published = True
            self.origin.save()
            result |= self._summary(corpora)
        return result

    def _add_corpus(self, card: CorpusCard) -> Corpus:
        if sorted(task for layer in card.layers for task in layer.tasks) != sorted(Task.values):
            raise self.package.fault(f"the corpus {card.name} must have one layer for each task", layout.CARD)
        corpus = Corpus.objects.create(origin=self.origin, name=card.name)
        sentences: dict[str, tuple[int, int]] = {}
        path = f"{card.folder}/{layout.SENTENCES}"
        for batch in self._batches(
            self.package.records(path, SentenceRecord, self.scheme.translate), card, path
        ):
            for record, key in zip(batch, self._add_sentences(corpus, batch), strict=True):
                sentences[record.id] = key, len(record.tokens)
        if not 0 < len(sentences) == corpus.sentence_count == card.sentences:
            raise self.package.fault(
                f"expected {card.sentences:,} sentences, each with an id of its own", path
            )
        for each in card.layers:
            self._add_layer(corpus, each, self._batches(self._trees(each, dict(sentences)), card, each.trees))
        return corpus

    @transaction.atomic
    def _add_sentences(self, corpus: Corpus, records: list[SentenceRecord]) -> list[int]:
        rows = [
            {"name": each.original_id, "forms": each.tokens}
            | {"file": each.file, "position": each.position, "document": each.document, "split": each.split}
            for each in records
        ]
        keys = store_sentences(corpus, rows)
        pairs = list(zip(keys, records, strict=True))
        gold: dict[str, list[tuple[int, Any, Any]]] = {
            Task.MLF: [(key, each.mlf.facts, each.mlf.covers) for key, each in pairs if each.mlf],
            Task.ROLES: [(key, each.roles.frames, None) for key, each in pairs if each.roles],
        }
        for task, contents in gold.items():
            self.gold[task] += make_gold(task, add_revisions(self.origin, task, contents))
        return keys

    def _trees(self, card: LayerCard, waiting: dict[str, tuple[int, int]]) -> Iterator[dict[str, Any]]:
        def check(record: TreeRecord) -> None:
            if record.id not in waiting:
                raise InputError(f"sentence {record.id} is not in the release, or has a tree already")
            check_analysis(record.tree, waiting[record.id][1])

        for each in self.package.records(card.trees, TreeRecord, check):
            key, _ = waiting.pop(each.id)
            yield {"sentence_id": key, "analysis": each.tree, "format": each.format, "source": each.source}

    def _add_layer(self, corpus: Corpus, card: LayerCard, batches: Iterable[list[dict[str, Any]]]) -> None:
        layer = corpus.layers.create(
            name=card.name, starter=card.starter if card.starter in starters.NAMES else ""
        )
        for batch in batches:
            insert(Parse, batch, layer_id=layer.pk)
        index_layer(layer, self.run.progress)
        Setup.objects.bulk_create(Setup(corpus=corpus, task=task, layer=layer) for task in card.tasks)
        if card.rule_set:
            self.rule_sets[layer] = card.rule_set

    def _batches(self, items: Iterator[T], card: CorpusCard, step: str) -> Iterator[list[T]]:
        done = 0
        for batch in chunked(items, BATCH):
            self.run.progress(done, card.sentences, step)
            done += len(batch)
            yield batch

    def _rule_set(self, card: RuleSetCard, text: str, parsed: rules.RuleSet) -> RuleSet:
        known = self.project.rule_sets.filter(text=text).first()
        return known or add_rule_set(
            self.project, card.name, card.origin, text, parsed, self.origin.created_by
        )

    def _summary(self, corpora: list[Corpus]) -> dict[str, Any]:
        return {
            "corpus": corpora[0].pk,
            "name": f"Release {self.card.name}: {', '.join(corpus.name for corpus in corpora)}",
            "sentences": sum(corpus.sentence_count for corpus in corpora),
            "tokens": sum(corpus.token_count for corpus in corpora),
            "mlf_gold": self.gold[Task.MLF],
            "role_gold": self.gold[Task.ROLES],
            "gold_kept": 0,
            "rule_set": "The release's rule set" if self.rule_sets else None,
            "problem_count": 0,
            "problems": [],
        }
