"""What trees, facts and frames from another installation must be like, in the layout of `annotator.stored`.

The types give the shape, which msgspec checks. The functions raise `InputError` for what a shape cannot say.
"""

from collections.abc import Iterable
from typing import Annotated, Any, TypedDict

from msgspec import Meta

from annotator import stored
from mlf.inventory import Inventory
from mlf.validation import malformed
from treebank.errors import InputError
from treebank.formats.validation import check_ancestry
from treebank.limits import MAX_TOKENS

Forms = Annotated[list[str], Meta(min_length=1, max_length=MAX_TOKENS)]
Facts = list[Annotated[list[str | None], Meta(min_length=2)]]
Frames = list[tuple[int, str, list[tuple[int, str]]]]


class Analysis(TypedDict):
    lemmas: list[str]
    tags: list[str]
    upos: list[str]
    morph: list[str]
    parents: list[int]
    edges: list[str]
    phrases: list[str]
    secondary: list[tuple[int, int, str]]
    frames: Frames | None


def check_analysis(analysis: Analysis, token_count: int) -> None:
    parents, nodes = analysis["parents"], 1 + token_count + len(analysis["phrases"])
    columns = (analysis["lemmas"], analysis["tags"], analysis["upos"], analysis["morph"])
    if set(map(len, columns)) != {token_count} or not len(parents) == len(analysis["edges"]) == nodes:
        raise InputError(f"the tree does not fit a sentence of {token_count} tokens")
    named = [*parents[1:], *(node for edge in analysis["secondary"] for node in edge[:2])]
    if parents[0] != -1 or min(named) < 0 or max(named) >= nodes:
        raise InputError("an edge leads to a node that the tree does not have")
    check_ancestry(parents, lambda node: (f"node {node}", 0))
    if not set(parents).issuperset(range(token_count + 1, nodes)):
        raise InputError("a phrase has no children")
    check_frames(analysis["frames"] or [], token_count)


def check_frames(frames: Frames, token_count: int) -> None:
    for predicate, _, arguments in frames:
        for token in (predicate, *(token for token, _ in arguments)):
            if not 1 <= token <= token_count:
                raise InputError(f"there is no token {token}: the sentence has {token_count}")


def check_facts(facts: Iterable[Any], token_count: int, inventory: Inventory) -> None:
    for fact in stored.decode_facts(facts):
        if cause := malformed(fact, token_count, inventory):
            raise InputError(cause)
