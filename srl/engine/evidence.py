"""What a role model shows of its reasons: neighbours, their alignments and their votes."""

from collections.abc import Iterable
from typing import NamedTuple

from srl.engine.samples import Origin
from srl.engine.subtrees import Node, Subtree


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


class Vote(NamedTuple):
    """A sample whose `token` is aligned with the argument. The costs of the edits add up to the distance."""

    origin: Origin
    subtree: Subtree
    role: str
    token: int
    distance: float
    weight: float
    edits: list[Edit]


class Explanation(NamedTuple):
    """The votes are nearest first, and their weights add up to 1.

    `role` is the one with most weight that is not `taken`: under approach D, a core role that another
    argument of the frame has. The commoner role wins between equals.
    """

    role: str
    confidence: float
    subtree: Subtree
    votes: list[Vote]
    taken: frozenset[str] = frozenset()


def pair_nodes(
    query: Subtree, sample: Subtree, alignment: Iterable[tuple[int, int]]
) -> list[tuple[Node | None, Node | None]]:
    """Each node of the query with its partner, and then the sample's nodes that have none."""
    unaligned = {node.token: node for node in sample}
    partners = {token: unaligned.pop(partner) for token, partner in alignment}
    pairs: list[tuple[Node | None, Node | None]] = [(node, partners.get(node.token)) for node in query]
    return pairs + [(None, node) for node in unaligned.values()]
