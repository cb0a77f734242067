"""A sentence as a corpus file gives it: tokens, one tree, and perhaps role frames."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from treebank.frames import Frame
from treebank.tree import ROOT, Tree

ROOT_CATEGORY = "VROOT"


class Token(NamedTuple):
    """What a file does not give (`_`, `--`) is empty. `tag` is the language's own part of speech."""

    form: str
    lemma: str = ""
    tag: str = ""
    upos: str = ""
    morph: str = ""

    @property
    def category(self) -> str:
        return self.tag or self.upos

    @property
    def lemma_or_form(self) -> str:
        return self.lemma or self.form.lower()


class Source(NamedTuple):
    """The sentence as its file had it, so that what the model does not hold can leave again."""

    format: str
    text: str


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence is known by its `file` and its `id` there.

    Where the file gives no id, it is the `position`, which counts from 1 and includes bad sentences.
    `frames` is None where nobody annotated roles, which is not the same as having none.
    """

    id: str
    tokens: tuple[Token, ...]
    tree: Tree
    frames: tuple[Frame, ...] | None = None
    document: str = ""
    file: str = field(default="", compare=False)
    position: int = field(default=0, compare=False)
    line: int = field(default=0, compare=False)
    source: Source | None = field(default=None, compare=False, repr=False)

    @property
    def forms(self) -> tuple[str, ...]:
        return tuple(token.form for token in self.tokens)

    def token(self, number: int) -> Token:
        return self.tokens[number - 1]

    def category(self, node: int) -> str:
        """A phrase's category or a token's part of speech."""
        if node == ROOT:
            return ROOT_CATEGORY
        if node <= len(self.tokens):
            return self.tokens[node - 1].category
        return self.tree.phrases[node - len(self.tokens) - 1]


def unparsed(id: str, forms: Sequence[str]) -> Sentence:
    """Words of which nothing is known: each hangs from the virtual root, without a label."""
    tree = Tree((-1, *[ROOT] * len(forms)), ("",) * (len(forms) + 1))
    return Sentence(id, tuple(map(Token, forms)), tree)
