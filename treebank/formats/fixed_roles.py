"""Column formats whose role columns are there even if nobody filled them.

A file without a single predicate is read as never annotated, so that it neither trains nor scores.
"""

from collections.abc import Iterator
from copy import copy

from treebank.errors import InputError
from treebank.formats.base import Block, Content, Format, ignore
from treebank.formats.columns import ColumnFormat
from treebank.formats.losses import Losses
from treebank.sentence import Sentence


class FixedRolesFormat(ColumnFormat):
    def for_file(self, content: Content) -> Format:
        reader = copy(self)
        reader.has_roles = any(self._predicate_counts(content))
        return reader

    def render(self, sentence: Sentence, losses: Losses) -> Block:
        if sentence.frames is None:
            losses.throughout(sentence, "that roles were never annotated", "written without predicates")
        return super().render(sentence, losses)

    def _predicate_counts(self, content: Content) -> Iterator[int]:
        for block in self.split(content):
            try:
                yield len(self.parse(block, ignore).frames or ())
            except InputError:
                continue  # Reading will report it.
