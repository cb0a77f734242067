"""Which sentence each MLF is about.

The tokens must always agree. Among sentences with the same tokens the id decides, then the id as it was
before an export renamed it, then the position in the file. What is left joins by its tokens alone, where
that is certain.

>>> from mlf.files import Mlf
>>> sentences = [Mlf("1", ("Yes",), (), file="a"), Mlf("1", ("No",), (), file="b")]
>>> gold = [Mlf("1-2", ("No",), ()), Mlf("1", ("Maybe",), (), file="gold.mlf", line=5)]
>>> pairs, problems = join(sentences, gold)
>>> [(sentence.file, mlf.id) for sentence, mlf in pairs]
[('b', '1-2')]
>>> print(*problems)
gold.mlf:5: sentence 1 is left out: token 1 is 'Maybe' here and 'Yes' in a
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Protocol, TypeVar
from unicodedata import normalize

from treebank.errors import Problem


class Joinable(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def forms(self) -> Sequence[str]: ...
    @property
    def position(self) -> int: ...
    @property
    def file(self) -> str: ...


class Located(Joinable, Protocol):
    """An MLF, or anything else that is said of a sentence at some line of a file."""

    @property
    def line(self) -> int: ...


S = TypeVar("S", bound=Joinable)
M = TypeVar("M", bound=Located)
_Clue = Callable[[Joinable], Hashable]

# What must be equal besides the tokens, of the sentence and of the MLF.
_CLUES: tuple[tuple[_Clue, _Clue], ...] = (
    (lambda sentence: sentence.id, lambda mlf: mlf.id),
    (lambda sentence: sentence.id, lambda mlf: _unrenamed(mlf.id)),
    (lambda sentence: _unrenamed(sentence.id), lambda mlf: mlf.id),
    (lambda sentence: sentence.position, lambda mlf: mlf.position),
)


def join(sentences: Sequence[S], mlfs: Iterable[M]) -> tuple[list[tuple[S, M]], list[Problem]]:
    """The sentences that have an MLF, in their order and each with it, and why other MLFs join none."""
    mlfs = list(mlfs)
    namesakes, candidates = _by_tokens(sentences), _by_tokens(mlfs)
    partners: dict[int, int] = {}
    for tokens, group in candidates.items():
        partners |= _pair(namesakes.get(tokens, {}), group)
    pairs = [(sentences[index], mlfs[partners[index]]) for index in sorted(partners)]
    if len(pairs) == len(mlfs):
        return pairs, []
    by_id = {sentence.id: sentence for sentence in reversed(sentences)}
    joined = set(partners.values())
    problems = []
    for index, mlf in enumerate(mlfs):
        if index not in joined:
            cause = _cause(mlf, by_id.get(mlf.id), namesakes.get(_tokens(mlf), {}).keys(), partners)
            problems.append(Problem(mlf.file, mlf.line, f"sentence {mlf.id} is left out: {cause}"))
    return pairs, problems


def _unrenamed(sentence_id: str) -> str:
    """What the id was, supposing that an export has renamed it."""
    return re.sub(r"-[0-9]+$", "", sentence_id)


def _tokens(item: Joinable) -> str:
    return normalize("NFC", "\0".join(item.forms))


def _by_tokens(items: Iterable[Joinable]) -> dict[str, dict[int, Joinable]]:
    groups: dict[str, dict[int, Joinable]] = defaultdict(dict)
    for index, item in enumerate(items):
        groups[_tokens(item)][index] = item
    return groups


def _pair(sentences: dict[int, Joinable], mlfs: dict[int, Joinable]) -> dict[int, int]:
    """The index of the MLF for the index of each sentence that gets one. All have the same tokens."""
    if len(sentences) == len(mlfs) and (len(mlfs) == 1 or _in_step(sentences.values(), mlfs.values())):
        return dict(zip(sentences, mlfs, strict=True))
    sentences, mlfs, partners = dict(sentences), dict(mlfs), {}
    for of_sentence, of_mlf in _CLUES:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, sentence in sentences.items():
            waiting[of_sentence(sentence)].append(index)
        for index, mlf in list(mlfs.items()):
            if queue := waiting.get(of_mlf(mlf)):
                partner = queue.popleft()
                partners[partner] = index
                del sentences[partner], mlfs[index]
    if len(sentences) == len(mlfs):
        partners.update(zip(sentences, mlfs, strict=True))
    return partners


def _in_step(sentences: Iterable[Joinable], mlfs: Iterable[Joinable]) -> bool:
    """Whether the ids run as in a whole export, where one renamed id may happen to be another's own."""
    pairs = zip(sentences, mlfs, strict=True)
    return all(sentence.id in (mlf.id, _unrenamed(mlf.id)) for sentence, mlf in pairs)


def _cause(
    mlf: Joinable, same_id: Joinable | None, same_tokens: Iterable[int], partners: dict[int, int]
) -> str:
    if same_tokens:
        if all(index in partners for index in same_tokens):
            return "the sentence with these tokens has an MLF already"
        return "its tokens occur more than once, and neither id nor position says which sentence is meant"
    if same_id is None:
        return "no sentence has this id or these tokens"
    for number, (here, there) in enumerate(zip(mlf.forms, same_id.forms, strict=False), 1):
        if here != there:
            return f"token {number} is {here!r} here and {there!r} in {same_id.file}"
    return f"it has {len(mlf.forms)} tokens here and {len(same_id.forms)} in {same_id.file}"
