"""A layer's trees in blocks of packed columns, which never change since the trees do not.

Block n holds those of the corpus's n-th `BLOCK` sentences that the layer has. An import packs each block as
it stores it. One that is missing, as in a project that came from a file, is packed when first searched.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from math import ceil
from typing import Any

import msgspec
import numpy as np

from annotator.listing import searchable
from annotator.models import Corpus, Layer, PackedColumn, Parse, Sentence
from annotator.reading import BATCH, parsed
from mlf.rules.blocks import Block, Column, pack
from treebank import sentence as treebank

BLOCK = BATCH
_BLOCKS_A_QUERY = 50


def blocks_in(corpus: Corpus) -> range:
    return range(ceil(corpus.sentence_count / BLOCK))


def numbers_in(first: int, last: int) -> tuple[int, int]:
    """The lowest and highest number that a sentence of these blocks can have."""
    return first * BLOCK + 1, (last + 1) * BLOCK


def store_block(layer: int, number: int, trees: Mapping[int, treebank.Sentence]) -> dict[str, Column]:
    """Pack the trees, which are given by sentence key."""
    lemmas = [searchable([token.lemma_or_form for token in tree.tokens]) for tree in trees.values()]
    columns = pack(list(trees.values())) | {
        "keys": Column(np.fromiter(trees, np.uint64)),
        "lemma lines": Column(np.empty(0, np.uint8), lemmas),
    }
    rows = [
        PackedColumn(
            layer_id=layer,
            name=name,
            block=number,
            width=numbers.itemsize,
            numbers=numbers.astype(f"<u{numbers.itemsize}").tobytes(),
            labels=msgspec.msgpack.encode(labels),
        )
        for name, (numbers, labels) in columns.items()
    ]
    PackedColumn.objects.bulk_create(rows, ignore_conflicts=True)
    return columns


def _index_block(corpus: int, layer: int, number: int) -> dict[str, Column]:
    """Pack trees that are stored already."""
    sentences = Sentence.objects.filter(corpus=corpus, number__range=numbers_in(number, number))
    batches = parsed(Parse.objects.filter(layer=layer, sentence__in=sentences))
    return store_block(layer, number, {key: tree for batch in batches for key, tree in batch.items()})


def index_layer(layer: Layer, progress: Callable[[int, int, str], None]) -> None:
    corpus = layer.corpus
    for number in blocks_in(corpus):
        progress(number * BLOCK, corpus.sentence_count, "Indexing")
        _index_block(corpus.pk, layer.pk, number)


class LayerIndex:
    """Reads a column when it is first asked for, along with that of the next blocks."""

    def __init__(self, corpus: int, layer: int) -> None:
        self._corpus = corpus
        self._layer = layer
        self._read: dict[str, dict[int, tuple[int, Any, Any]]] = {}

    def block(self, number: int) -> Block:
        return Block(cache(partial(self._column, number)))

    def _column(self, number: int, name: str) -> Column:
        if number not in self._read.get(name, ()):
            ahead = (number, number + _BLOCKS_A_QUERY - 1)
            stored = PackedColumn.objects.filter(layer=self._layer, name=name, block__range=ahead)
            rows = stored.values_list("block", "width", "numbers", "labels")
            self._read[name] = {row[0]: row[1:] for row in rows}
        if number not in self._read[name]:
            return _index_block(self._corpus, self._layer, number)[name]
        width, numbers, labels = self._read[name][number]
        return Column(np.frombuffer(numbers, f"<u{width}"), msgspec.msgpack.decode(labels))
