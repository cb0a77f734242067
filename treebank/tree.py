r"""One tree type for phrase structure and dependencies.

Nodes are numbers: 0 is the virtual root, 1 to n are the tokens, and phrases follow. A node carries the
label of the edge above it. In phrase structure the tokens are leaves and branches may cross; a dependency
tree has no phrases, and its tokens are the inner nodes too.

          S(5)
      SB /    \ HD
      NP(4)    \
    NK/  \NK    \
    das Band   läuft
     1    2      3

>>> tree = Tree(parents=(-1, 4, 4, 5, 5, 0), edges=("", "NK", "NK", "HD", "SB", ""), phrases=("NP", "S"))
>>> tree.children[5]
(4, 3)
>>> tree.common_ancestor([1, 3])
5
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

ROOT = 0


class SecondaryEdge(NamedTuple):
    """A second parent, as for the shared subject of coordinated clauses."""

    parent: int
    child: int
    label: str


@dataclass(frozen=True)
class Tree:
    """`parents` and `edges` are indexed by node; `phrases` holds the categories of the nodes after n."""

    parents: tuple[int, ...]
    edges: tuple[str, ...]
    phrases: tuple[str, ...] = ()
    secondary: tuple[SecondaryEdge, ...] = ()

    @property
    def token_count(self) -> int:
        return len(self.parents) - len(self.phrases) - 1

    @property
    def is_dependency(self) -> bool:
        return not self.phrases

    def is_token(self, node: int) -> bool:
        return ROOT < node <= self.token_count

    @cached_property
    def positions(self) -> tuple[int, ...]:
        """Where each node stands: a token at its own number, a phrase at its first token."""
        count = self.token_count
        positions = [*range(count + 1), *[0] * len(self.phrases)]
        for token in range(1, count + 1):
            node = self.parents[token]
            while node > count and not positions[node]:
                positions[node] = token
                node = self.parents[node]
        return tuple(positions)

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        """Each node's children, in order of position."""
        children: list[list[int]] = [[] for _ in self.parents]
        for node in sorted(range(1, len(self.parents)), key=self.positions.__getitem__):
            children[self.parents[node]].append(node)
        return tuple(map(tuple, children))

    def path_to_root(self, node: int) -> Iterator[int]:
        """The node, then its ancestors up to the virtual root."""
        while node >= ROOT:
            yield node
            node = self.parents[node]

    def common_ancestor(self, nodes: Iterable[int]) -> int:
        """The lowest node that is or dominates each of the nodes."""
        first, *others = nodes
        path = list(self.path_to_root(first))
        heights = {node: height for height, node in enumerate(path)}
        meetings = (next(heights[n] for n in self.path_to_root(other) if n in heights) for other in others)
        return path[max(meetings, default=0)]
