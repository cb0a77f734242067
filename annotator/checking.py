"""Facts and frames as they may be stored."""

from typing import cast

from annotator.models import Task
from annotator.stored import Content
from mlf.facts import Fact
from mlf.inventory import Inventory
from mlf.validation import malformed
from treebank.errors import WorkbenchError
from treebank.frames import Frame


def checked_content(task: str, content: Content, token_count: int, inventory: Inventory) -> Content:
    """Without repeats, and with frames in order. What does not fit the sentence or inventory is refused."""
    if task == Task.MLF:
        return _checked_facts(cast("tuple[Fact, ...]", content), token_count, inventory)
    return _checked_frames(cast("tuple[Frame, ...]", content), token_count)


def _checked_facts(facts: tuple[Fact, ...], token_count: int, inventory: Inventory) -> tuple[Fact, ...]:
    for number, fact in enumerate(facts, 1):
        if cause := malformed(fact, token_count, inventory):
            raise WorkbenchError(f"Fact {number}: {cause}")
    return tuple(dict.fromkeys(facts))


def _checked_frames(frames: tuple[Frame, ...], token_count: int) -> tuple[Frame, ...]:
    by_predicate: dict[int, Frame] = {}
    for frame in frames:
        for token in (frame.predicate, *(argument.token for argument in frame.arguments)):
            if not 1 <= token <= token_count:
                raise WorkbenchError(f"There is no token {token} in a sentence of {token_count}.")
        if frame.predicate in by_predicate:
            raise WorkbenchError(f"Token {frame.predicate} is the predicate of two frames.")
        arguments = sorted(dict.fromkeys(frame.arguments), key=lambda argument: argument.token)
        by_predicate[frame.predicate] = Frame(frame.predicate, frame.sense, tuple(arguments))
    return tuple(by_predicate[token] for token in sorted(by_predicate))
