"""Writing sentences in any format: from their own text where that fits, else from the model."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from treebank.errors import InputError, Problem
from treebank.formats.base import Block, Format
from treebank.formats.ids import UniqueIds
from treebank.formats.losses import IDS, ROLES, Losses
from treebank.formats.registry import FORMATS
from treebank.sentence import Sentence


def write(sentences: Iterable[Sentence], format: str, report: Callable[[Problem], None]) -> Iterator[str]:
    """The pieces of one file. Whatever the format cannot hold has been reported when they run out."""
    if format not in FORMATS:
        raise InputError(f"there is no format {format!r}: choose from {', '.join(FORMATS)}")
    target = FORMATS[format]
    return target.join(_blocks(sentences, target, Losses(target.title, report)))


def _blocks(sentences: Iterable[Sentence], target: Format, losses: Losses) -> Iterator[Block]:
    ids = UniqueIds()
    first_header = None
    for sentence in sentences:
        if IDS in target.holds and (id := ids.claim(sentence.id)) != sentence.id:
            sentence = replace(sentence, id=id)
        block = _block(sentence, target, losses)
        if first_header is None:
            first_header = block.header
        elif block.header not in ("", first_header):
            losses.throughout(sentence, "a second file's header", target.second_header)
        yield block._replace(id=sentence.id, document=sentence.document)
    losses.sum_up()


def _block(sentence: Sentence, target: Format, losses: Losses) -> Block:
    if sentence.source and (origin := FORMATS.get(sentence.source.format)):
        block = origin.restore(sentence.source.text)
        if target.keeps(origin):
            if sentence.frames and ROLES not in target.holds:
                losses.throughout(sentence, ROLES)
            return origin.revise(block, sentence, losses)
        for extra in origin.extras(block):
            losses.throughout(sentence, f"the source's {extra}")
    losses.check(sentence, target.holds)
    return target.render(sentence, losses)
