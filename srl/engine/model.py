"""A role model: samples, the costs by which they are compared, and what can be asked of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from srl.engine import samples as storage
from srl.engine.costs import UNIT, tabulate
from srl.engine.forest import TOKEN
from srl.engine.layout import NONE
from srl.engine.samples import Origin, Samples, subtrees_of
from srl.engine.settings import APPROACHES, COSTS, GIVEN, check_choice
from srl.engine.subtrees import ARGUMENT, Node, Subtree
from treebank.errors import WorkbenchError
from treebank.frames import Argument, Frame
from treebank.sentence import Sentence

if TYPE_CHECKING:
    from srl.engine.search import Progress, Search

# Neighbours are found for as many queries at a time as give this many, so that any k fits in memory.
_NEIGHBOURS_PER_BATCH = 500_000


class Neighbour(NamedTuple):
    """A sample near a query. `alignment` pairs the query's tokens, in order, with the sample's."""

    sample: int
    origin: Origin
    distance: float
    alignment: list[tuple[int, int]]


class Neighbourhood(NamedTuple):
    origin: Origin
    subtree: Subtree
    neighbours: list[Neighbour]


class Edit(NamedTuple):
    """A query's node and the sample's that it is aligned with. One is None for a deletion or an insertion."""

    node: Node | None
    partner: Node | None
    cost: float


@dataclass(frozen=True)
class Model:
    samples: Samples
    costs: str

    def __post_init__(self) -> None:
        check_choice("costs", self.costs, COSTS)
        if not self.samples:
            raise WorkbenchError("the training sentences have no predicate with a labelled argument")

    @cached_property
    def search(self) -> "Search":
        from srl.engine.search import Search  # numba is slow to import, and training needs none

        return Search(self.samples.forest, tabulate(self.costs))

    def label(
        self,
        sentences: Sequence[Sentence],
        approach: str = "A",
        given: str = "arguments",
        progress: "Progress | None" = None,
    ) -> list[tuple[Frame, ...]]:
        """Each sentence's frames with one new role for each argument token. Senses are kept but not read."""
        from srl.engine.approaches import choose_roles

        check_choice("approach", approach, APPROACHES)
        check_choice("given positions", given, GIVEN)
        subtrees = [subtree for _, subtree in _queries(sentences)]
        vocabulary = self.samples.vocabulary
        roles = choose_roles(self.search, vocabulary.encode(subtrees), approach, vocabulary.roles, progress)
        arguments = _arguments(subtrees, iter(roles))
        return [
            tuple(
                Frame(frame.predicate, frame.sense, next(arguments)) if frame.arguments else frame
                for frame in sentence.frames or ()
            )
            for sentence in sentences
        ]

    def neighbours(self, sentences: Iterable[Sentence], k: int) -> Iterator[Neighbourhood]:
        """The `k` nearest samples of each predicate with arguments: nearest first, ties in file order."""
        if k < 1:
            raise WorkbenchError(f"the number of neighbours must be at least 1, not {k}")
        queries = _queries(sentences)
        batch = max(1, _NEIGHBOURS_PER_BATCH // min(k, len(self.samples)))
        for first in range(0, len(queries), batch):
            yield from self._neighbourhoods(queries[first : first + batch], k)

    def edits(self, subtree: Subtree, neighbour: Neighbour) -> list[Edit]:
        """The steps that turn a query into its neighbour. Their costs add up to the distance."""
        unaligned = {node.token: node for node in self.samples.subtree(neighbour.sample)}
        partners = {token: unaligned.pop(partner) for token, partner in neighbour.alignment}
        pairs: list[tuple[Node | None, Node | None]] = [(node, partners.get(node.token)) for node in subtree]
        pairs += [(None, node) for node in unaligned.values()]
        return [Edit(*pair, tabulate(self.costs).of_edit(*pair) / UNIT) for pair in pairs]

    def including(self, sentences: Iterable[Sentence]) -> "Model":
        """The model that training on these sentences too would have given."""
        return Model(self.samples.including(sentences), self.costs)

    def to_bytes(self) -> bytes:
        return storage.write(self.samples, self.costs)

    def _neighbourhoods(self, queries: list[tuple[Origin, Subtree]], k: int) -> Iterator[Neighbourhood]:
        forest = self.samples.vocabulary.encode([subtree for _, subtree in queries])
        nearest = self.search.nearest(forest, k)
        rows = self.samples.forest.starts[nearest.samples].repeat(forest.sizes, axis=0) + nearest.partners
        partner_tokens = self.samples.forest.nodes[rows, TOKEN]
        partner_tokens[nearest.partners == NONE] = NONE
        for number, (origin, subtree) in enumerate(queries):
            tokens = [node.token for node in subtree]
            samples, distances = nearest.samples[number].tolist(), nearest.distances[number].tolist()
            partners = partner_tokens[forest.starts[number] : forest.starts[number + 1]].T.tolist()
            neighbours = [
                Neighbour(sample, self.samples.origins[sample], distance / UNIT, _alignment(tokens, others))
                for sample, distance, others in zip(samples, distances, partners, strict=True)
            ]
            yield Neighbourhood(origin, subtree, neighbours)


def train(sentences: Iterable[Sentence], costs: str) -> Model:
    """A model of the sentences that have roles. Their order decides between equally near samples."""
    return Model(Samples().including(sentences), costs)


def load(data: bytes) -> Model:
    """The model that `Model.to_bytes` stored."""
    return Model(*storage.read(data))


def _queries(sentences: Iterable[Sentence]) -> list[tuple[Origin, Subtree]]:
    return [query for sentence in sentences for query in subtrees_of(sentence, sentence.frames or ())]


def _arguments(subtrees: Iterable[Subtree], roles: Iterator[str]) -> Iterator[tuple[Argument, ...]]:
    for subtree in subtrees:
        labelled = zip(subtree, roles, strict=False)
        yield tuple(sorted(Argument(node.token, role) for node, role in labelled if node.kind & ARGUMENT))


def _alignment(tokens: list[int], partners: list[int]) -> list[tuple[int, int]]:
    return sorted(pair for pair in zip(tokens, partners, strict=True) if pair[1] != NONE)
