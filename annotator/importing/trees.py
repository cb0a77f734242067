"""Storing the sentences of corpus files as a new, still hidden corpus."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction

from annotator import stored
from annotator.importing.gold import add_revisions, make_gold
from annotator.inserting import insert
from annotator.listing import searchable
from annotator.models import Corpus, Import, Layer, Parse, Sentence, Setup, Task
from annotator.reading import in_batches
from annotator.search.index import BLOCK, store_block
from annotator.splits import FEW_DOCUMENTS, split_of
from mlf import starters
from treebank import sentence as treebank
from treebank.frames import Frame


class NewCorpus:
    """Takes sentences a batch at a time, so that neither memory nor a transaction grows with the corpus."""

    def __init__(self, origin: Import) -> None:
        self.origin = origin
        self.corpus = Corpus.objects.create(origin=origin, name=origin.name)
        self.layer = Layer.objects.create(corpus=self.corpus, name=origin.pipeline or "imported trees")
        self.documents: set[str] = set()
        self.roles: set[str] = set()
        self.role_gold = 0
        self._waiting: list[treebank.Sentence] = []

    def add(self, sentence: treebank.Sentence) -> None:
        self._waiting.append(sentence)
        if len(self._waiting) == BLOCK:
            self._store()

    def finish(self) -> None:
        self._store()
        if len(self.documents) >= FEW_DOCUMENTS:
            self._split_by_document()
        self.corpus.save()
        self.layer.save()
        Setup.objects.bulk_create(Setup(corpus=self.corpus, task=task, layer=self.layer) for task in Task)

    def _store(self) -> None:
        sentences, self._waiting = self._waiting, []
        if not self.corpus.sentence_count:
            self.layer.starter = starters.choose(sentences) or ""
        block = self.corpus.sentence_count // BLOCK
        rows = [self._row(sentence) for sentence in sentences]
        parses = [parse_row(sentence) for sentence in sentences]
        with transaction.atomic():
            keys = store_sentences(self.corpus, rows)
            for key, parse in zip(keys, parses, strict=True):
                parse["sentence_id"] = key
            insert(Parse, parses, layer_id=self.layer.pk)
            annotated = [
                (parse["sentence_id"], parse["analysis"]["frames"], None)
                for sentence, parse in zip(sentences, parses, strict=True)
                if sentence.frames is not None and not _is_blind(sentence.frames)
            ]
            self.role_gold += make_gold(Task.ROLES, add_revisions(self.origin, Task.ROLES, annotated))
        if sentences:
            store_block(self.layer.pk, block, dict(zip(keys, sentences, strict=True)))

    def _row(self, sentence: treebank.Sentence) -> dict[str, Any]:
        self.documents.add(sentence.document or sentence.file)
        self.roles.update(_roles(sentence.frames or ()))
        forms = sentence.forms
        return {
            "file": sentence.file,
            "name": sentence.id,
            "position": sentence.position,
            "document": sentence.document,
            "split": split_of(" ".join(forms)),
            "forms": forms,
        }

    def _split_by_document(self) -> None:
        """Sentences of one document resemble each other, so they must not straddle train and dev."""
        for batch in in_batches(self.corpus.sentences.all(), "number", "pk", "document", "file"):
            keys = defaultdict(list)
            for _, key, document, file in batch:
                keys[split_of(document or file)].append(key)
            with transaction.atomic():
                for split in keys:
                    Sentence.objects.filter(pk__in=keys[split]).update(split=split)


def store_sentences(corpus: Corpus, rows: Sequence[dict[str, Any]]) -> list[int]:
    """Number and count one batch, and give its keys. The caller saves the corpus."""
    for row in rows:
        corpus.sentence_count += 1
        corpus.token_count += len(row["forms"])
        row |= {
            "number": corpus.sentence_count,
            "length": len(row["forms"]),
            "words": searchable(row["forms"]),
        }
    return insert(Sentence, rows, corpus_id=corpus.pk)


def parse_row(sentence: treebank.Sentence) -> dict[str, Any]:
    """The caller adds the sentence's and the layer's key."""
    format, text = sentence.source or ("", "")
    return {"analysis": stored.encode_analysis(sentence), "format": format, "source": text}


def _roles(frames: Iterable[Frame]) -> Iterable[str]:
    return (argument.role for frame in frames for argument in frame.arguments)


def _is_blind(frames: Sequence[Frame]) -> bool:
    """A shared task's test data marks the predicates and nothing else, which is no gold."""
    return bool(frames) and not any(frame.sense or frame.arguments for frame in frames)
