"""Brackets whose leaves are numbered, so that branches may cross. One tree stands on each line.

disco-dop puts each word at its number; treetools puts the words after a tab:

    (S (VP (VVPP 0=Gelesen) (ADV 3=nie)) (VAFIN 1=hat) (PPER 2=er))
    (S(VP(VVPP 1)(ADV 4))(VAFIN 2)(PPER 3))<tab>Gelesen hat er nie
"""

import re
from collections.abc import Iterator, Sequence

from treebank.errors import InputError
from treebank.formats.base import Block, Content, Format, Parsed, Warn
from treebank.formats.bracket_trees import parse_tree, render_tree, tokens_of, without_comments
from treebank.formats.graph import bottom_up
from treebank.formats.losses import Losses
from treebank.formats.reshaping import with_phrases
from treebank.sentence import Sentence
from treebank.tree import Tree

_LEAF = re.compile(r"\s([^\s()]++)\)")
_NUMBERED_WORD = re.compile(r"(\d{1,9})=(.+)")
# The tree ends at the last numbered leaf; an editor may have turned the tab after it into spaces.
_TREE_AND_REST = re.compile(r"(.*?\))(?:\t|\s++(?=[^\s()])|\s*+$)(.*)", re.DOTALL)


class Discbracket(Format):
    name = "discbracket"
    title = "discbracket"
    extension = ".dbr"
    holds = frozenset()

    def recognises(self, content: Content) -> bool:
        first_lines = without_comments(content.sample).lstrip().split("\n", 20)[:20]
        lines = [line for line in first_lines if line.lstrip().startswith("(")]
        return bool(lines) and 2 * sum(map(_is_numbered, lines)) >= len(lines)

    def split(self, content: Content) -> Iterator[Block]:
        lines = enumerate(without_comments(content.text).split("\n"), 1)
        return (Block(line.strip() + "\n", number) for number, line in lines if line.strip())

    def parse(self, block: Block, warn: Warn) -> Parsed:
        brackets, rest = _tree_and_rest(block.text)
        leaves, tags, tree = parse_tree(brackets)
        indices, words = _indices_and_words(leaves, rest)
        order = sorted(range(len(leaves)), key=indices.__getitem__)
        tokens = tokens_of(words, [tags[leaf] for leaf in order])
        return Parsed(tokens, _in_word_order(tree, order))

    def render(self, sentence: Sentence, losses: Losses) -> Block:
        prefixes = [f"{index}=" for index in range(len(sentence.tokens))]
        return Block(render_tree(with_phrases(sentence, losses), losses, prefixes))

    def revise(self, block: Block, sentence: Sentence, losses: Losses) -> Block:
        """Other tools read one dialect to a file, so all trees leave in disco-dop's."""
        first_leaf = _LEAF.search(block.text)
        return block if first_leaf and "=" in first_leaf[1] else self.render(sentence, losses)


def _tree_and_rest(line: str) -> tuple[str, str]:
    found = _TREE_AND_REST.match(line)
    return (found[1], found[2]) if found else (line, "")


def _is_numbered(line: str) -> bool:
    brackets, rest = _tree_and_rest(line)
    leaves = _LEAF.findall(brackets)
    if rest.strip() and all(leaf.isdecimal() for leaf in leaves):
        return bool(leaves)
    numbered = [_NUMBERED_WORD.fullmatch(leaf) for leaf in leaves]
    return all(numbered) and any(leaf.startswith("0=") for leaf in leaves)


def _indices_and_words(leaves: Sequence[str], rest: str) -> tuple[list[int], list[str]]:
    """The number of each leaf, and the words in the order of the sentence."""
    if all(leaf.isdecimal() and len(leaf) < 10 for leaf in leaves):
        indices, words = [int(leaf) for leaf in leaves], rest.split()
        if len(words) != len(leaves):
            raise InputError(f"the tree has {len(leaves)} leaves, but {len(words)} words follow it")
    else:
        numbered = [_numbered_word(leaf) for leaf in leaves]
        indices, words = [index for index, _ in numbered], [word for _, word in sorted(numbered)]
    first = min(*indices, 1)
    if missing := set(range(first, first + len(leaves))) - set(indices):
        raise InputError(f"no leaf has the number {min(missing)}")
    return indices, words


def _numbered_word(leaf: str) -> tuple[int, str]:
    if not (found := _NUMBERED_WORD.fullmatch(leaf)):
        raise InputError(f"the leaf {leaf[:20]!r} is not of the form number=word")
    return int(found[1]), found[2]


def _in_word_order(tree: Tree, order: list[int]) -> Tree:
    nodes = [0, *(leaf + 1 for leaf in order), *range(len(order) + 1, len(tree.parents))]
    parents, edges = (tree.parents[node] for node in nodes), (tree.edges[node] for node in nodes)
    return bottom_up(Tree(tuple(parents), tuple(edges), tree.phrases))[0]
