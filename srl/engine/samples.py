"""The labelled sub-trees of a training corpus, in file order, and the queries that are compared with them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srl.engine.forest import ROLE, Forest, Integers, Vocabulary
from srl.engine.subtrees import ARGUMENT, Subtree, extract
from treebank.frames import Frame
from treebank.heads import to_dependencies
from treebank.sentence import Sentence


class Origin(NamedTuple):
    """Which frame a sub-tree was made from."""

    file: str
    sentence: str
    predicate: int


class Query(NamedTuple):
    """A frame's sub-tree and sense, and its sentence as dependencies."""

    origin: Origin
    subtree: Subtree
    sentence: Sentence
    sense: str

    @property
    def arguments(self) -> list[int]:
        """The argument tokens, in the sub-tree's order."""
        return [node.token for node in self.subtree if node.kind & ARGUMENT]


def queries_of(sentence: Sentence, frames: Iterable[Frame]) -> Iterator[Query]:
    """A query for each of the frames that has arguments."""
    for frame in frames:
        if frame.arguments:
            sentence = to_dependencies(sentence)
            origin = Origin(sentence.file, sentence.id, frame.predicate)
            yield Query(origin, extract(sentence, frame), sentence, frame.sense)


def labelled_queries(sentences: Iterable[Sentence]) -> Iterator[Query]:
    """Those that become samples, less any argument whose role is still open."""
    for sentence in sentences:
        yield from queries_of(sentence, map(_labelled, sentence.frames or ()))


def _labelled(frame: Frame) -> Frame:
    labelled = tuple(argument for argument in frame.arguments if argument.role)
    return frame if labelled == frame.arguments else replace(frame, arguments=labelled)


@dataclass(frozen=True)
class Samples:
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    forest: Forest = field(default_factory=lambda: Vocabulary().encode([]))
    origins: tuple[Origin, ...] = ()

    def __len__(self) -> int:
        return len(self.origins)

    @cached_property
    def roles(self) -> Integers:
        """The number of each argument's role."""
        return self.forest.nodes[:, ROLE].take(self.forest.arguments)

    @cached_property
    def role_counts(self) -> Integers:
        return np.bincount(self.roles).astype(np.int32)

    @cached_property
    def roles_by_frequency(self) -> Integers:
        ranking = np.argsort(-self.role_counts, kind="stable").astype(np.int32)
        return ranking[: np.count_nonzero(self.role_counts)]

    def subtree(self, number: int) -> Subtree:
        return self.vocabulary.decode(self.forest, number)

    def encode(self, queries: Sequence[Query]) -> Forest:
        return self.vocabulary.encode(query.subtree for query in queries)

    def select(self, wanted: NDArray[np.bool_]) -> "Samples":
        forest = self.forest.select(np.flatnonzero(wanted).astype(np.int32))
        return Samples(self.vocabulary, forest, tuple(compress(self.origins, wanted.tolist())))

    def including(self, queries: Iterable[Query]) -> "Samples":
        """These samples, and after them the labelled queries."""
        origins = list(self.origins)

        def subtrees() -> Iterator[Subtree]:
            for query in queries:
                origins.append(query.origin)
                yield query.subtree

        vocabulary, added = self.vocabulary.grow(subtrees())
        forest = Forest(
            np.concatenate((self.forest.nodes, added.nodes)),
            np.concatenate((self.forest.starts, added.starts[1:] + len(self.forest.nodes))),
        )
        return Samples(vocabulary, forest, tuple(origins))
