"""Phrase structure as tree formats give it: named nodes that refer to each other, not yet known to be a tree.

>>> graph = Graph()
>>> graph.add_token("w", Token("Danke"), line=1)
>>> graph.add_phrase("p", "S", line=2)
>>> graph.attach("w", "p", "HD", line=1)
>>> graph.build(warn=print).tree
Tree(parents=(-1, 2, 0), edges=('', 'HD', ''), phrases=('S',), secondary=())
"""

from typing import NamedTuple

from treebank.errors import InputError
from treebank.formats.base import Warn
from treebank.formats.validation import check_ancestry, check_token_count
from treebank.sentence import Token
from treebank.tree import ROOT, SecondaryEdge, Tree

ABSENT = "--"


def given(value: str) -> str:
    return "" if value == ABSENT else value


class _Edge(NamedTuple):
    child: str
    parent: str
    label: str
    line: int


class Built(NamedTuple):
    tokens: tuple[Token, ...]
    tree: Tree
    nodes: dict[str, int]


class Graph:
    """Tokens are in the order in which they are added. What is not attached hangs from the virtual root."""

    def __init__(self) -> None:
        self._lines: dict[str, int] = {}
        self._tokens: dict[str, Token] = {}
        self._phrases: dict[str, str] = {}
        self._roots: list[str] = []
        self._edges: list[_Edge] = []
        self._secondary: list[_Edge] = []

    def add_token(self, name: str, token: Token, line: int) -> None:
        if not token.form:
            raise InputError("the token has no form", line=line)
        self._declare(name, line)
        self._tokens[name] = token

    def add_phrase(self, name: str, category: str, line: int) -> None:
        self._declare(name, line)
        self._phrases[name] = category

    def add_root(self, name: str, line: int) -> None:
        """The file's name for the virtual root."""
        self._declare(name, line)
        self._roots.append(name)

    def attach(self, child: str, parent: str, label: str, line: int) -> None:
        self._edges.append(_Edge(child, parent, given(label), line))

    def attach_secondary(self, child: str, parent: str, label: str, line: int) -> None:
        self._secondary.append(_Edge(child, parent, given(label), line))

    def _declare(self, name: str, line: int) -> None:
        if name in self._lines:
            raise InputError(f"there are two nodes named {name}", line=line)
        self._lines[name] = line

    def build(self, warn: Warn) -> Built:
        """Phrases are numbered bottom-up, so that a tree is the same whichever file it came from."""
        check_token_count(len(self._tokens))
        names = ["", *self._tokens, *self._phrases]
        nodes = {name: node for node, name in enumerate(names) if node} | dict.fromkeys(self._roots, ROOT)
        draft = self._draft(nodes, len(names))
        check_ancestry(draft.parents, lambda node: (f"the node {names[node]}", self._lines[names[node]]))
        for node in range(len(self._tokens) + 1, len(names)):
            if not draft.positions[node]:
                warn(self._lines[names[node]], f"the phrase {names[node]} has no tokens; phrase left out")
        tree, numbers = bottom_up(draft)
        nodes = {name: numbers[node] for name, node in nodes.items() if node in numbers}
        secondary = self._secondary_edges(nodes, warn)
        return Built(
            tuple(self._tokens.values()), Tree(tree.parents, tree.edges, tree.phrases, secondary), nodes
        )

    def _draft(self, nodes: dict[str, int], size: int) -> Tree:
        parents, labels = [-1] + [ROOT] * (size - 1), [""] * size
        attached = set(self._roots)
        for child, parent, label, line in self._edges:
            if child not in nodes or parent not in nodes:
                raise InputError(f"the node {parent if child in nodes else child} does not exist", line=line)
            if parent in self._tokens:
                raise InputError(f"the token {parent} cannot be a parent", line=line)
            if child in attached:
                raise InputError(f"the node {child} has more than one parent", line=line)
            attached.add(child)
            parents[nodes[child]], labels[nodes[child]] = nodes[parent], label
        return Tree(tuple(parents), tuple(labels), tuple(self._phrases.values()))

    def _secondary_edges(self, nodes: dict[str, int], warn: Warn) -> tuple[SecondaryEdge, ...]:
        edges = []
        for child, parent, label, line in self._secondary:
            if nodes.get(child) and parent in nodes:
                edges.append(SecondaryEdge(nodes[parent], nodes[child], label))
            else:
                missing = child if parent in nodes else parent
                warn(line, f"the node {missing} of a secondary edge does not exist; edge left out")
        return tuple(sorted(edges))


def bottom_up(tree: Tree) -> tuple[Tree, dict[int, int]]:
    """The tree with its phrases in post-order, less the empty ones, and each node's new number."""
    count = tree.token_count
    top_down, waiting = [], [ROOT]
    while waiting:
        top_down.append(waiting.pop())
        waiting.extend(child for child in tree.children[top_down[-1]] if tree.positions[child])
    order = [*range(count + 1), *(node for node in reversed(top_down) if node > count)]
    numbers = {node: number for number, node in enumerate(order)}
    parents = (-1, *(numbers[tree.parents[node]] for node in order[1:]))
    phrases = tuple(tree.phrases[node - count - 1] for node in order[count + 1 :])
    return Tree(parents, tuple(tree.edges[node] for node in order), phrases), numbers
