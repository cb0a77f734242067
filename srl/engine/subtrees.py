r"""The sub-tree of a frame: its predicate, its arguments, and their ancestors up to the lowest common one.

For *play* in "She wants to play old tapes", *wants* joins the predicate to its first argument:

          wants(2)
          /     \
      She(1)   play(4)
                  \
                 tapes(6)

>>> from treebank.tree import Tree
>>> tree = Tree(parents=(-1, 2, 0, 4, 2, 6, 4), edges=("",) * 7)
>>> list(outline(tree, {4, 1, 6}))
[(1, 0), (6, 1), (4, 1), (2, 0)]
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from treebank.frames import Frame
from treebank.sentence import ROOT_CATEGORY, Sentence, Token
from treebank.tree import ROOT, Tree

# A node's kind is a set of these flags: a noun can be its own argument.
PREDICATE = 1
ARGUMENT = 2
KINDS = range((PREDICATE | ARGUMENT) + 1)

_VIRTUAL_ROOT = Token(form="", tag=ROOT_CATEGORY)


class Node(NamedTuple):
    """`leftmost` is the place of the node's leftmost leaf in the sub-tree, which fixes the tree's shape."""

    tag: str
    relation: str
    lemma: str
    kind: int
    leftmost: int
    token: int
    role: str


Subtree = tuple[Node, ...]
"""Nodes in postorder."""


def extract(sentence: Sentence, frame: Frame) -> Subtree:
    """The frame's sub-tree in a dependency tree. A token with several roles keeps the first."""
    roles = dict(reversed(frame.arguments))
    nodes = []
    for number, leftmost in outline(sentence.tree, {frame.predicate, *roles}):
        token = _VIRTUAL_ROOT if number == ROOT else sentence.tokens[number - 1]
        kind = PREDICATE * (number == frame.predicate) | ARGUMENT * (number in roles)
        relation, role = sentence.tree.edges[number], roles.get(number, "")
        nodes.append(Node(token.category, relation, token.lemma_or_form, kind, leftmost, number, role))
    return tuple(nodes)


def outline(tree: Tree, tokens: Collection[int]) -> Iterator[tuple[int, int]]:
    """The smallest sub-tree that joins the tokens, in postorder, with each one's leftmost leaf's place."""
    highest = [token for token in tokens if tree.parents[token] not in tokens]
    top = highest[0] if len(highest) == 1 else tree.common_ancestor(highest)
    children: dict[int, list[int]] = {top: []}
    for token in tokens:
        below: list[int] = []
        while token not in children:
            children[token] = below
            token, below = tree.parents[token], [token]
        children[token] += below

    place = 0
    path = [(top, place, iter(sorted(children[top])))]
    while path:
        token, leftmost, unvisited = path[-1]
        if child := next(unvisited, None):
            path.append((child, place, iter(sorted(children[child]))))
        else:
            yield token, leftmost
            path.pop()
            place += 1
