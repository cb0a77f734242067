"""The three finders as one: each supplies what the input does not give."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from srl.engine.finding import arguments, predicates, schemes, senses
from srl.engine.finding.arguments import ArgumentFinder
from srl.engine.finding.nodes import Nodes, Numbers
from srl.engine.finding.paths import pair
from srl.engine.finding.predicates import PredicateFinder
from srl.engine.finding.senses import SenseFinder
from srl.engine.finding.spelling import Spelling
from srl.engine.network import Network
from srl.engine.settings import GIVEN, check_choice
from treebank.errors import WorkbenchError
from treebank.frames import Argument, Frame
from treebank.heads import to_dependencies
from treebank.sentence import Sentence

# Sentences are searched so many at a time, so that a corpus of any size fits in memory.
_BATCH = 2000


@dataclass(frozen=True, eq=False)
class Finder:
    """A finder is None if it was trained for input that gives what it would find."""

    relations: frozenset[str]
    senses: SenseFinder
    arguments: ArgumentFinder | None = None
    predicates: PredicateFinder | None = None

    def find(self, sentences: Sequence[Sentence], given: str) -> list[tuple[Frame, ...]]:
        """Each sentence's frames, with guessed senses and empty roles. Only what is `given` is read."""
        check_choice("given positions", given, GIVEN)
        if (given != "arguments" and not self.arguments) or (given == "nothing" and not self.predicates):
            raise WorkbenchError(f"this role model was not trained for input that gives {given}")
        return [frames for batch in chunked(sentences, _BATCH) for frames in self._find(batch, given)]

    def _find(self, sentences: Sequence[Sentence], given: str) -> list[tuple[Frame, ...]]:
        nodes = Nodes([schemes.adapt(sentence, self.relations) for sentence in sentences])
        if self.predicates and given == "nothing":
            found = self.predicates.find(nodes)
            places: list[list[int]] = []
        else:
            marked = list(_frames(nodes, sentences))
            found = np.array([root + frame.predicate for root, frame in marked], np.int64)
            places = [sorted({root + token for token, _ in frame.arguments}) for root, frame in marked]
        nodes.mark(found)
        if self.arguments and given != "arguments":
            places = self.arguments.find(nodes, found)
        frames: list[list[Frame]] = [[] for _ in sentences]
        roots, owners = nodes.roots.tolist(), (nodes.roots.searchsorted(found) - 1).tolist()
        guessed = self.senses.find(nodes, found)
        for owner, predicate, sense, ends in zip(owners, found.tolist(), guessed, places, strict=True):
            root = roots[owner]
            frames[owner].append(Frame(predicate - root, sense, tuple(Argument(a - root, "") for a in ends)))
        return list(map(tuple, frames))

    def arrays(self) -> dict[str, NDArray[Any]]:
        lexicon = json.dumps([sorted(self.relations), self.senses.inventory, self.senses.spelling]).encode()
        arrays = {"lexicon": np.frombuffer(lexicon, np.uint8), **self.senses.network.arrays("sense_")}
        if self.arguments:
            arrays |= {"routes": self.arguments.routes, **self.arguments.network.arrays("argument_")}
        if self.predicates:
            arrays |= {"tags": self.predicates.tags, **self.predicates.network.arrays("predicate_")}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Finder":
        def network(prefix: str) -> Network:
            return Network.from_arrays(arrays, prefix)

        relations, inventory, spelling = json.loads(arrays["lexicon"].tobytes())
        return cls(
            frozenset(relations),
            SenseFinder(inventory, Spelling(*spelling), network("sense_")),
            ArgumentFinder(arrays["routes"], network("argument_")) if "routes" in arrays else None,
            PredicateFinder(arrays["tags"], network("predicate_")) if "tags" in arrays else None,
        )


def train(sentences: Sequence[Sentence], given: str = "nothing") -> Finder:
    """The finders that input needs which gives at least `given`. Unannotated sentences teach nothing."""
    check_choice("given positions", given, GIVEN)
    annotated = [to_dependencies(sentence) for sentence in sentences if sentence.frames is not None]
    examples = schemes.with_bare_copies(annotated)
    nodes = Nodes(examples)
    frames = list(_frames(nodes, examples))
    sense_of = {root + frame.predicate: frame.sense for root, frame in frames}
    marked = np.array(list(sense_of), np.int64)
    nodes.mark(marked)
    return Finder(
        schemes.relations_of(annotated),
        senses.train(nodes, sense_of),
        arguments.train(nodes, marked, _pairs(frames)) if given != "arguments" else None,
        predicates.train(nodes, marked) if given == "nothing" else None,
    )


def _frames(nodes: Nodes, sentences: Sequence[Sentence]) -> Iterator[tuple[int, Frame]]:
    """Each frame with its sentence's root, from which its tokens count."""
    for root, sentence in zip(nodes.roots.tolist(), sentences, strict=True):
        for frame in sentence.frames or ():
            yield root, frame


def _pairs(frames: list[tuple[int, Frame]]) -> Numbers:
    pairs = [(root + frame.predicate, root + token) for root, frame in frames for token, _ in frame.arguments]
    return pair(*np.array(pairs, np.int64).reshape(-1, 2).T)
