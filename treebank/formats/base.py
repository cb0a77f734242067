"""The interface of a format: two pairs of verbs between three representations.

    file ── split ──► blocks ── parse ──► sentences
         ◄── join ───        ◄─ render ──

A block is the text of one sentence. `revise` is `render` for a sentence that came in this format: it
starts from the sentence's own text, and so keeps what the model does not hold.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from treebank.formats.losses import Losses
from treebank.frames import Frame
from treebank.sentence import Sentence, Token
from treebank.text import Decoded, decoded
from treebank.tree import Tree

SAMPLE_CHARACTERS = 100_000

Warn = Callable[[int, str], None]
"""Takes the line and the cause of a fault that the sentence survives."""


@dataclass(frozen=True)
class Content:
    """A file's bytes, decoded only if its format asks for text."""

    data: bytes
    name: str
    encoding: str | None = None

    @cached_property
    def decoded(self) -> Decoded:
        return decoded(self.data, self.name, self.encoding)

    @property
    def text(self) -> str:
        return self.decoded.text

    @property
    def sample(self) -> str:
        return self.text[:SAMPLE_CHARACTERS]


class Block(NamedTuple):
    """`header` is what stands before the sentences and speaks of them all, such as the names of columns."""

    text: str
    line: int = 1
    header: str = ""
    document: str = ""
    id: str = ""


class Parsed(NamedTuple):
    """What a block says. `id` is empty if it gives none."""

    tokens: tuple[Token, ...]
    tree: Tree
    frames: tuple[Frame, ...] | None = None
    id: str = ""


class Format(ABC):
    name: str
    title: str
    extension: str
    holds: frozenset[str]
    """Which of the things named in `losses` the format has a place for."""
    second_header = "left out"
    """What becomes of a header that differs from the first."""

    @property
    def family(self) -> str:
        """The name that users know the format by. Layouts of one format share it."""
        return self.name

    @abstractmethod
    def recognises(self, content: Content) -> bool: ...

    def encoding_of(self, content: Content) -> str:
        return content.decoded.encoding

    def for_file(self, content: Content) -> "Format":
        """The reader for this file, where the file as a whole decides how its blocks are read."""
        return self

    def for_roles(self) -> "Format":
        """The format in which a file of this one is written again with roles."""
        return self

    @abstractmethod
    def split(self, content: Content) -> Iterator[Block]:
        """Raises InputError if the file is unreadable as a whole."""

    @abstractmethod
    def parse(self, block: Block, warn: Warn) -> Parsed:
        """Raises InputError, with the line, if the sentence is bad."""

    @abstractmethod
    def render(self, sentence: Sentence, losses: Losses) -> Block: ...

    def join(self, blocks: Iterable[Block]) -> Iterator[str]:
        return (block.text for block in blocks)

    def keeps(self, source: "Format") -> bool:
        """Whether text in that format can stand in a file of this one."""
        return self.name in (source.name, source.family)

    def restore(self, source: str) -> Block:
        """The block whose header and text were stored together as a sentence's source."""
        return Block(source)

    def revise(self, block: Block, sentence: Sentence, losses: Losses) -> Block:
        """The block with the sentence's present id and roles."""
        return block

    def extras(self, block: Block) -> Iterable[str]:
        """What the block holds beyond the model, which another format therefore never gets."""
        return ()


def ignore(line: int, cause: str) -> None:
    """The `Warn` for text whose faults were reported when it was first read."""
