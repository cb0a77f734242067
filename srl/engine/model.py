"""A role model: samples, the costs by which they are compared, and what can be asked of them."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from more_itertools import chunked

from srl.engine import finding, storage
from srl.engine.approaches import is_core
from srl.engine.evidence import Explanation, Neighbourhood
from srl.engine.finding import Finder
from srl.engine.forest import Forest, Integers, Vocabulary
from srl.engine.samples import Origin, Query, Samples, labelled_queries, queries_of
from srl.engine.settings import BEST_APPROACH, COSTS, GIVEN, LEARNED, Progress, check_choice, check_method
from treebank.errors import WorkbenchError
from treebank.frames import Argument, Frame
from treebank.sentence import Sentence, Token

if TYPE_CHECKING:
    from srl.engine.learned.labeller import LearnedLabeller
    from srl.engine.paper import PaperLabeller

# Neighbours are found for as many queries at a time as give this many, so that any k fits in memory.
_NEIGHBOURS_PER_BATCH = 500_000
# The finders learn from at most so many sentences, evenly spaced, to bound their memory.
_FINDER_SENTENCES = 25_000
# The paper's costs read no sense. Those of their output are learned from the first so many sentences,
# so that the rest need not stay in memory.
_SENSE_SENTENCES = 4000

Frames = tuple[Frame, ...]


class Suggested(NamedTuple):
    """`confidence` is the chance that a role is right, by predicate and argument token."""

    frames: Frames
    confidence: dict[tuple[int, int], float]


@dataclass(frozen=True, eq=False)
class Model:
    samples: Samples
    costs: str
    finder: Finder
    learned: "LearnedLabeller | None" = None

    @cached_property
    def labeller(self) -> "LearnedLabeller | PaperLabeller":
        from srl.engine.paper import PaperLabeller  # numba is slow to import

        return self.learned or PaperLabeller(self.samples, self.costs)

    def label(
        self,
        sentences: Sequence[Sentence],
        approach: str = BEST_APPROACH,
        given: str = "arguments",
        progress: Progress | None = None,
    ) -> list[Frames]:
        """Each sentence's frames, with a guessed sense and one role for each argument token."""
        check_method(self.costs, approach)
        found = self.finder.find(sentences, given)
        queries = _queries(sentences, found)
        return self._with_roles(found, queries, self.labeller.label(queries, approach, progress))

    def suggest(
        self,
        sentences: Sequence[Sentence],
        approach: str = BEST_APPROACH,
        given: str = "arguments",
        progress: Progress | None = None,
    ) -> list[Suggested]:
        """What `label` gives, with a calibrated confidence in each role."""
        check_method(self.costs, approach)
        found = self.finder.find(sentences, given)
        queries = _queries(sentences, found)
        roles, confidence = self.labeller.suggest(queries, approach, progress)
        places = ((query.origin.predicate, token) for query in queries for token in query.arguments)
        chances = zip(places, confidence.tolist(), strict=True)
        return [
            Suggested(frames, dict(next(chances) for frame in frames for _ in frame.arguments))
            for frames in self._with_roles(found, queries, roles)
        ]

    def explain(
        self, sentence: Sentence, frame: Frame, token: int, approach: str = BEST_APPROACH
    ) -> Explanation:
        """The role for one argument of a frame, and the votes for it.

        The frame's roles are not read. Its sense is, so a frame from `label` gets the same role again.
        """
        check_method(self.costs, approach)
        if all(argument.token != token for argument in frame.arguments):
            raise WorkbenchError(f"token {token} is no argument of the predicate at {frame.predicate}")
        (query,) = queries_of(sentence, [frame])
        numbers, confidence = self.labeller.suggest([query], approach, None)
        roles, place = self._names(numbers), query.arguments.index(token)
        taken = frozenset(filter(is_core, roles)) - {roles[place]} if approach == "D" else frozenset()
        votes = self.labeller.votes(query, token, approach)
        return Explanation(roles[place], float(confidence[place]), query.subtree, votes, taken)

    def neighbours(self, sentences: Iterable[Sentence], k: int) -> Iterator[Neighbourhood]:
        """The `k` nearest samples of each predicate with arguments: nearest first, ties in file order."""
        if k < 1:
            raise WorkbenchError(f"the number of neighbours must be at least 1, not {k}")
        sentences = list(sentences)
        given = [sentence.frames or () for sentence in sentences]
        queries = _queries(sentences, self.finder.find(sentences, "arguments") if self.learned else given)
        size = max(1, _NEIGHBOURS_PER_BATCH // min(k, len(self.samples)))
        for batch in chunked(queries, size):
            for query, neighbours in zip(batch, self.labeller.neighbours(batch, k), strict=True):
                yield Neighbourhood(query.origin, query.subtree, neighbours)

    def including(self, sentences: Iterable[Sentence]) -> "Model":
        """The model with these sentences' frames as samples too. Nothing is trained again."""
        added = list(labelled_queries(sentences))
        samples = self.samples.including(added)
        return replace(self, samples=samples, learned=self.learned and self.learned.including(samples, added))

    def to_bytes(self) -> bytes:
        header = {
            "costs": self.costs,
            "names": self.samples.vocabulary.names,
            "origins": self.samples.origins,
        }
        parts = {"forest": self.samples.forest._asdict(), "finder": self.finder.arrays()}
        if self.learned:
            parts[LEARNED] = self.learned.arrays()
        return storage.write(header, parts)

    def _names(self, roles: Integers) -> list[str]:
        return [self.samples.vocabulary.roles[role] for role in roles.tolist()]

    def _with_roles(self, found: list[Frames], queries: list[Query], roles: Integers) -> list[Frames]:
        names = iter(self._names(roles))
        arguments = (tuple(sorted(map(Argument, query.arguments, names))) for query in queries)
        return [
            tuple(replace(frame, arguments=next(arguments)) if frame.arguments else frame for frame in frames)
            for frames in found
        ]


def train(
    sentences: Iterable[Sentence], costs: str, given: str = "nothing", progress: Progress | None = None
) -> Model:
    """A model of the sentences that have roles. `given` is the least that its input will mark.

    The sentences' order decides between equally near samples.
    """
    check_choice("costs", costs, COSTS)
    check_choice("given positions", given, GIVEN)
    annotated = (sentence for sentence in sentences if sentence.frames is not None)
    if costs != LEARNED and given == "arguments":
        first = list(islice(annotated, _SENSE_SENTENCES))
        return Model(_samples(labelled_queries(chain(first, annotated))), costs, finding.train(first, given))
    corpus = list(_compact(annotated))
    queries = list(labelled_queries(corpus))
    samples = _samples(queries)
    train_finder = partial(finding.train, corpus[:: ceil(len(corpus) / _FINDER_SENTENCES)], given)
    if costs != LEARNED:
        return Model(samples, costs, train_finder())
    from srl.engine.learned.training import learn  # numba and SciPy are slow to import

    with ThreadPoolExecutor(1) as beside:
        finder = beside.submit(train_finder)
        learned = learn(samples, queries, progress)
    return Model(samples, costs, finder.result(), learned)


def _compact(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Equal tokens and labels become one object, and the source text goes, to save memory."""
    shared: dict[Token, Token] = {}
    for sentence in sentences:
        tokens = tuple(map(shared.setdefault, sentence.tokens, sentence.tokens))
        tree = replace(sentence.tree, edges=tuple(map(sys.intern, sentence.tree.edges)))
        yield replace(sentence, tokens=tokens, tree=tree, source=None)


def _samples(queries: Iterable[Query]) -> Samples:
    if samples := Samples().including(queries):
        return samples
    raise WorkbenchError("the training sentences have no predicate with a labelled argument")


def load(data: bytes) -> Model:
    """The model that `Model.to_bytes` stored."""
    with storage.reading(data) as (header, parts):
        origins = tuple(map(Origin._make, header["origins"]))
        samples = Samples(Vocabulary(header["names"]), Forest(**parts["forest"]), origins)
        finder = Finder.from_arrays(parts["finder"])
        if header["costs"] != LEARNED:
            return Model(samples, header["costs"], finder)
        from srl.engine.learned.labeller import LearnedLabeller

        return Model(samples, LEARNED, finder, LearnedLabeller.from_arrays(samples, parts[LEARNED]))


def _queries(sentences: Sequence[Sentence], found: list[Frames]) -> list[Query]:
    return [query for pair in zip(sentences, found, strict=True) for query in queries_of(*pair)]
