"""Opening a file, and what reading is like in every format: positions, ids, documents and bad sentences."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NoReturn

from treebank import limits
from treebank.errors import InputError, Problem
from treebank.formats.archives import unpack
from treebank.formats.base import Block, Content, Format, Parsed
from treebank.formats.ids import UniqueIds
from treebank.formats.losses import ROLES, Losses
from treebank.formats.registry import FAMILY_TITLES, FORMATS
from treebank.frames import Frame
from treebank.sentence import Sentence, Source

FramesFor = Callable[[Sentence], tuple[Frame, ...] | None]


class CorpusFile:
    """A file whose format is known. Nothing is parsed until it is read, which can be done repeatedly."""

    def __init__(self, content: Content, layout: Format) -> None:
        self.name = content.name
        self.format = layout.family
        self.encoding = layout.encoding_of(content)
        self._content = content
        self._layout = layout

    def read(self) -> Iterator[Sentence | Problem]:
        """The good sentences and the problems, in file order."""
        for _, _, sentence, problems in self._entries():
            yield from problems
            if sentence:
                yield sentence

    def rewrite(self, frames_for: FramesFor) -> Iterator[str]:
        """The file again in its own layout, with these roles. Bad sentences pass through."""
        layout = self._layout.for_roles()
        if ROLES not in layout.holds:
            cause = f"{layout.title} cannot hold semantic roles: convert the file to tigerxml or conllu first"
            raise InputError(cause, file=self.name)
        losses = Losses(layout.title, _refuse)
        return layout.join(
            layout.revise(block, replace(sentence, id=own_id, frames=frames_for(sentence)), losses)
            if sentence
            else block
            for block, own_id, sentence, _ in self._entries()
        )

    def _entries(self) -> Iterator[tuple[Block, str, Sentence | None, list[Problem]]]:
        """Each block with the id that it has in the file, which may repeat where a sentence's may not."""
        ids = UniqueIds()
        header = ""
        for position, block in enumerate(self._layout.split(self._content), 1):
            parsed, problems = self._parse(block)
            header = block.header or header  # It outlives a bad first sentence.
            if parsed is None:
                yield block, "", None, problems
                continue
            wanted = parsed.id or str(position)
            id = ids.claim(wanted)
            if id != wanted:
                problems.append(Problem(self.name, block.line, f"the id {wanted} is repeated: read as {id}"))
            source, header = Source(self._layout.name, header + block.text), ""
            tokens, tree, frames, _ = parsed
            sentence = Sentence(
                id, tokens, tree, frames, block.document, self.name, position, block.line, source
            )
            yield block, wanted, sentence, problems

    def _parse(self, block: Block) -> tuple[Parsed | None, list[Problem]]:
        problems: list[Problem] = []
        try:
            if len(block.text) > limits.MAX_SENTENCE_CHARACTERS:
                raise InputError(f"the sentence is longer than {limits.MAX_SENTENCE_CHARACTERS:,} characters")
            parsed = self._layout.parse(block, lambda *fault: problems.append(Problem(self.name, *fault)))
        except InputError as error:
            return None, [Problem(self.name, error.line or block.line, f"{error.cause}; sentence left out")]
        return parsed, problems


def open_file(data: bytes, name: str, encoding: str | None = None) -> CorpusFile:
    """Recognise the format by content; the name is only for messages."""
    content = Content(data, name, encoding)
    for format in FORMATS.values():
        if format.recognises(content):
            return CorpusFile(content, format.for_file(content))
    if not content.text.strip():
        raise InputError("the file is empty", file=name)
    raise InputError(f"the file is in none of the known formats ({', '.join(FAMILY_TITLES)})", file=name)


def open_files(data: bytes, name: str, encoding: str | None = None) -> Iterator[CorpusFile]:
    """Each file of an archive, or the file itself."""
    return (open_file(member, member_name, encoding) for member_name, member in unpack(data, name))


def _refuse(loss: Problem) -> NoReturn:
    raise InputError(loss.message, file=loss.file, line=loss.line)
