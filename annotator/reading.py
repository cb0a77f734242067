"""Stored sentences and gold as the engines' own types."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from annotator import stored
from annotator.models import Corpus, Gold, Layer, Parse, Sentence, Setup, Task
from mlf.files import Mlf
from projects.prepared import first, prepared
from treebank import sentence as treebank

BATCH = 500
_SENTENCE = ("name", "forms", "document", "file", "position")

M = TypeVar("M", bound=Model)


def setup_of(corpus: Corpus | int, task: str) -> Setup:
    if setup := first(_setup(corpus, task)):
        return setup
    raise Setup.DoesNotExist


@prepared
def _setup(corpus: Corpus | int, task: str) -> QuerySet[Setup]:
    return Setup.objects.select_related("layer", "suggestion_set").filter(corpus=corpus, task=task)


def in_batches(rows: QuerySet[M], key: str, *fields: str) -> Iterator[list[tuple[Any, ...]]]:
    """(key, *fields) in order of a unique key. Each batch is a query of its own, so none stays open."""
    ordered = rows.order_by(key).values_list(key, *fields)
    batch = list(ordered[:BATCH])
    while batch:
        yield batch
        batch = list(ordered.filter(**{f"{key}__gt": batch[-1][0]})[:BATCH]) if len(batch) == BATCH else []


def parsed(parses: QuerySet[Parse], *, with_source: bool = False) -> Iterator[dict[int, treebank.Sentence]]:
    """Batches of sentences by their primary keys, in corpus order, with the frames that their file gave."""
    fields = [*(f"sentence__{name}" for name in _SENTENCE), "analysis", *(("format", "source") * with_source)]
    for batch in in_batches(parses, "sentence_id", *fields):
        yield {row[0]: _sentence(*row[1:]) for row in batch}


def parsed_sentence(layer: Layer | int, sentence: Sentence) -> treebank.Sentence:
    """Its bare words, if the layer lacks it."""
    return tree_of(layer, sentence) or _unparsed(*_words(sentence))


def tree_of(layer: Layer | int, sentence: Sentence) -> treebank.Sentence | None:
    analysis = first(_analysis(layer, sentence))
    return _sentence(*(*_words(sentence), analysis)) if analysis else None


@prepared
def _analysis(layer: Layer | int, sentence: Sentence) -> QuerySet[Parse, Any]:
    return Parse.objects.filter(layer=layer, sentence=sentence).values_list("analysis", flat=True)


def _words(sentence: Sentence) -> list[Any]:
    return [getattr(sentence, name) for name in _SENTENCE]


def _unparsed(name: str, forms: list[str], document: str, file: str, position: int) -> treebank.Sentence:
    return replace(treebank.unparsed(name, forms), document=document, file=file, position=position)


def _sentence(
    name: str, forms: list[str], document: str, file: str, position: int, analysis: Any, *source: str
) -> treebank.Sentence:
    return treebank.Sentence(
        name,
        *stored.decode_analysis(forms, analysis),
        document=document,
        file=file,
        position=position,
        source=treebank.Source(*source) if source else None,
    )


def gold_of(corpus: Corpus | int, task: str, splits: Sequence[str] = ()) -> QuerySet[Gold]:
    """The gold of a corpus: in the given splits, or all of it."""
    gold = Gold.objects.filter(sentence__corpus=corpus, task=task)
    return gold.filter(sentence__split__in=splits) if splits else gold


def gold_mlfs(gold: QuerySet[Gold]) -> Iterator[dict[int, Mlf]]:
    """Batches of MLFs by the primary keys of their sentences."""
    fields = (*(f"sentence__{name}" for name in _SENTENCE), "revision__content", "revision__covers")
    for batch in in_batches(gold, "sentence_id", *fields):
        yield {
            key: Mlf(name, tuple(forms), stored.decode_facts(facts), frozenset(covers), file, position)
            for key, name, forms, _, file, position, facts, covers in batch
        }


def mlf_examples(layer: Layer) -> dict[int, tuple[treebank.Sentence, Mlf]]:
    """The layer's trees with their gold MLFs, by sentence key."""
    return {
        key: (sentence, mlfs[key])
        for mlfs in gold_mlfs(gold_of(layer.corpus_id, Task.MLF))
        for batch in parsed(layer.parses.filter(sentence__in=mlfs))
        for key, sentence in batch.items()
    }


def role_examples(layer: Layer, gold: QuerySet[Gold]) -> Iterator[dict[int, treebank.Sentence]]:
    """Batches of the layer's trees with the frames of this gold in place of their file's."""
    for rows in in_batches(gold, "sentence_id", "revision__content"):
        frames = {key: stored.decode_frames(content) for key, content in rows}
        for batch in parsed(layer.parses.filter(sentence__in=frames)):
            yield {key: replace(sentence, frames=frames[key]) for key, sentence in batch.items()}


def role_sentences(layer: Layer, sentences: QuerySet[Sentence]) -> Iterator[tuple[treebank.Sentence, bool]]:
    """Each with its source text and any gold roles, and whether the layer has a tree for it."""
    for rows in in_batches(sentences, "number", "pk", *_SENTENCE):
        keys = [row[1] for row in rows]
        parses = layer.parses.filter(sentence__in=keys)
        trees = {key: tree for batch in parsed(parses, with_source=True) for key, tree in batch.items()}
        gold = Gold.objects.filter(sentence__in=keys, task=Task.ROLES)
        frames = dict(gold.values_list("sentence_id", "revision__content"))
        for _, key, *words in rows:
            sentence = trees.get(key) or _unparsed(*words)
            if key in frames:
                sentence = replace(sentence, frames=stored.decode_frames(frames[key]))
            yield sentence, key in trees
