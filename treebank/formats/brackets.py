"""Penn Treebank brackets, with or without an outer bracket, on any number of lines.

    ( (S (NP-SBJ (-NONE- *)) (VP (VB Go) (ADVP-DIR (RB home))) (. !)) )

Function tags become the edge label. Traces, and phrases of nothing else, stay only in the source text.
"""

import re
from array import array
from collections.abc import Iterator
from itertools import accumulate

from treebank.formats.base import Block, Content, Format, Parsed, Warn
from treebank.formats.bracket_trees import (
    TRACE,
    parse_tree,
    render_tree,
    tokens_of,
    with_escapes,
    without_comments,
)
from treebank.formats.losses import Losses
from treebank.formats.reshaping import with_phrases, without_crossing
from treebank.sentence import Sentence

# How many lines of an unindented tree may start with a bracket.
LOOK_AHEAD = 300

_TREE = re.compile(r"^\s*+\([^()]*+[()]", re.MULTILINE)
_AT_MARGIN = re.compile(r"\n(?=\()")
_OUTER_BRACKET = re.compile(r"\((?:\s*\(|V?ROOT\b|TOP\b)")
_BRACKET_AS_WORD = re.compile(r"(\([^\s()]++ )[()](?=\))")
_BRACKET = re.compile(r"[()]")
_LINE_END = re.compile(r"[ \t]*\n")
_STEPS = bytes.maketrans(b"()", b"\x01\xff")
_NO_BRACKET = bytes(set(range(256)) - set(b"()"))


class Brackets(Format):
    name = "brackets"
    title = "Penn brackets"
    extension = ".mrg"
    holds = frozenset()

    def recognises(self, content: Content) -> bool:
        first_lines = without_comments(content.sample).lstrip().split("\n", 5)[:5]
        return _TREE.search("\n".join(first_lines)) is not None

    def split(self, content: Content) -> Iterator[Block]:
        text = without_comments(content.text)
        line = 1
        for piece in _trees(text):
            if tree := piece.strip():
                yield Block(tree + "\n", line + piece.count("\n", 0, piece.index(tree[0])))
            line += piece.count("\n")

    def parse(self, block: Block, warn: Warn) -> Parsed:
        words, tags, tree = parse_tree(block.text)
        return Parsed(tokens_of(words, tags), tree)

    def render(self, sentence: Sentence, losses: Losses) -> Block:
        sentence = without_crossing(with_phrases(sentence, losses), losses)
        return Block(render_tree(sentence, losses, [""] * len(sentence.tokens)))

    def revise(self, block: Block, sentence: Sentence, losses: Losses) -> Block:
        """NLTK takes each bracket at the margin for the start of a tree."""
        return block._replace(text=_AT_MARGIN.sub("\n ", with_escapes(block.text)))

    def extras(self, block: Block) -> list[str]:
        return ["traces"] if TRACE in block.text else []


def _trees(text: str) -> Iterator[str]:
    """Pieces that add up to the text. Cutting at the margin keeps a bad tree from swallowing the rest."""
    chunks = [chunk + "\n" for chunk in _AT_MARGIN.split(text)]
    balances = [masked.count("(") - masked.count(")") for masked in map(_masked, chunks)]
    start = 0
    while start < len(chunks):
        end = _end_of_tree(chunks, balances, start) if balances[start] > 0 else start + 1
        yield from _side_by_side("".join(chunks[start:end]))
        start = end


def _end_of_tree(chunks: list[str], balances: list[int], start: int) -> int:
    """The chunk after the one that closes the tree; if none does, the tree is its first chunk alone."""
    depth = balances[start]
    for index in range(start + 1, min(start + LOOK_AHEAD, len(chunks))):
        if _OUTER_BRACKET.match(chunks[index]):
            break
        depth += balances[index]
        if depth <= 0:
            return index + 1
    return start + 1


def _side_by_side(text: str) -> Iterator[str]:
    """Part trees that share a line or are all indented."""
    masked = _masked(text)
    depths = array("i", accumulate(array("b", masked.encode().translate(_STEPS, _NO_BRACKET))))
    start = 0
    if depths.count(0) > 1:
        # With a bracket too many, depth 0 within a line is no end of a tree.
        is_balanced = depths[-1] == 0 == min(depths)
        for bracket, depth in zip(_BRACKET.finditer(masked), depths, strict=True):
            if depth == 0 and (is_balanced or _LINE_END.match(text, bracket.end())):
                yield text[start : bracket.end()]
                start = bracket.end()
    yield text[start:]


def _masked(text: str) -> str:
    """The text with a letter in place of each bracket that is a word or part of a tag."""
    text = text.replace("($( ", "($x ")
    return _BRACKET_AS_WORD.sub(r"\1x", text) if " ()" in text or " ))" in text else text
