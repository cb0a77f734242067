"""How trees, facts and frames are laid out in the database's JSON columns. A change here needs a migration.

analysis   {"lemmas": […], "tags": […], "upos": […], "morph": […],
            "parents": […], "edges": […], "phrases": […], "secondary": [[parent, child, label]],
            "frames": frames or null}
facts      [["evt", "e-4", null, "i-3"], …]
frames     [[predicate, sense, [[token, role], …]], …]
"""

from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from typing import Any, cast

from annotator.models import Task
from mlf.facts import Fact
from mlf.notation import parse_identifier
from treebank.frames import Argument, Frame
from treebank.sentence import Sentence, Token
from treebank.tree import SecondaryEdge, Tree

Content = tuple[Fact, ...] | tuple[Frame, ...]


def encode_facts(facts: Iterable[Fact]) -> list[Any]:
    return [[fact.type, *(each and str(each) for each in fact.identifiers)] for fact in facts]


def decode_facts(rows: Iterable[Any]) -> tuple[Fact, ...]:
    return tuple(Fact(name, tuple(each and parse_identifier(each) for each in rest)) for name, *rest in rows)


def encode_frames(frames: Iterable[Frame]) -> list[Any]:
    return [[frame.predicate, frame.sense, list(map(list, frame.arguments))] for frame in frames]


def decode_frames(rows: Iterable[Any]) -> tuple[Frame, ...]:
    return tuple(
        Frame(token, sense, tuple(map(Argument._make, arguments))) for token, sense, arguments in rows
    )


def encode_content(task: str, content: Content) -> list[Any]:
    if task == Task.MLF:
        return encode_facts(cast("tuple[Fact, ...]", content))
    return encode_frames(cast("tuple[Frame, ...]", content))


def decode_content(task: str, rows: Iterable[Any]) -> Content:
    return decode_facts(rows) if task == Task.MLF else decode_frames(rows)


def claims_of(task: str, rows: Iterable[Any], covers: Container[str] | None = None) -> frozenset[Hashable]:
    """What scores count: the keys of facts, of the types in `covers`, or (predicate, argument) pairs."""
    if task == Task.MLF:
        return frozenset(fact.key for fact in decode_facts(rows) if covers is None or fact.type in covers)
    return frozenset((frame.predicate, each) for frame in decode_frames(rows) for each in frame.arguments)


def encode_analysis(sentence: Sentence) -> dict[str, Any]:
    _, lemmas, tags, upos, morph = zip(*sentence.tokens, strict=True)
    tree = sentence.tree
    return {
        "lemmas": lemmas,
        "tags": tags,
        "upos": upos,
        "morph": morph,
        "parents": tree.parents,
        "edges": tree.edges,
        "phrases": tree.phrases,
        "secondary": tree.secondary,
        "frames": None if sentence.frames is None else encode_frames(sentence.frames),
    }


def decode_analysis(
    forms: Sequence[str], analysis: Mapping[str, Any]
) -> tuple[tuple[Token, ...], Tree, tuple[Frame, ...] | None]:
    tokens = tuple(
        map(Token, forms, analysis["lemmas"], analysis["tags"], analysis["upos"], analysis["morph"])
    )
    tree = Tree(
        tuple(analysis["parents"]),
        tuple(analysis["edges"]),
        tuple(analysis["phrases"]),
        tuple(map(SecondaryEdge._make, analysis["secondary"])),
    )
    return tokens, tree, None if analysis["frames"] is None else decode_frames(analysis["frames"])
