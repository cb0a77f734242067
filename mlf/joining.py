"""Which sentence each MLF is about.

The tokens must always agree. Among sentences with the same tokens the id decides, then the id as it was
before an export renamed it, then the position in the file. What is left joins by its tokens alone, where
that is certain. New trees for the same sentences are joined in the same way.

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
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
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
_Spelling = Callable[[Sequence[str]], str]

# What must be equal besides the tokens, of the sentence and of the MLF.
_CLUES: tuple[tuple[_Clue, _Clue], ...] = (
    (lambda sentence: sentence.id, lambda mlf: mlf.id),
    (lambda sentence: sentence.id, lambda mlf: _unrenamed(mlf.id)),
    (lambda sentence: _unrenamed(sentence.id), lambda mlf: mlf.id),
    (lambda sentence: sentence.position, lambda mlf: mlf.position),
)
_AMBIGUOUS = "its tokens occur more than once, and neither id nor position says which sentence is meant"


def _tokens(forms: Sequence[str]) -> str:
    return normalize("NFC", "\0".join([*forms, ""]))


def join(
    sentences: Sequence[S], mlfs: Iterable[M], *, spelling: _Spelling = _tokens, what: str = "an MLF"
) -> tuple[list[tuple[S, M]], list[Problem]]:
    """The sentences that have an MLF, in their order and each with it, and why other MLFs join none.

    Tokens agree if their `spelling` is equal. That of the first few must be a prefix of that of all.
    """
    mlfs = list(mlfs)
    namesakes, candidates = _by_tokens(sentences, spelling), _by_tokens(mlfs, spelling)
    partners: dict[int, int] = {}
    for tokens, group in candidates.items():
        partners |= _pair(namesakes.get(tokens, {}), group)
    pairs = [(sentences[index], mlfs[partners[index]]) for index in sorted(partners)]
    if len(pairs) == len(mlfs):
        return pairs, []
    problems = []
    for mlf, meant in _left_over(sentences, mlfs, partners):
        if same_tokens := namesakes.get(spelling(mlf.forms)):
            taken = all(index in partners for index in same_tokens)
            cause = f"the sentence with these tokens has {what} already" if taken else _AMBIGUOUS
        else:
            cause = _difference(mlf, meant, spelling) if meant else "no sentence has this id or these tokens"
        problems.append(Problem(mlf.file, mlf.line, f"sentence {mlf.id} is left out: {cause}"))
    return pairs, problems


def _unrenamed(sentence_id: str) -> str:
    """What the id was, supposing that an export has renamed it."""
    return re.sub(r"-[0-9]+$", "", sentence_id)


def _by_tokens(items: Iterable[Joinable], spelling: _Spelling) -> dict[str, dict[int, Joinable]]:
    groups: dict[str, dict[int, Joinable]] = defaultdict(dict)
    for index, item in enumerate(items):
        groups[spelling(item.forms)][index] = item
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


def _left_over(
    sentences: Sequence[S], mlfs: Sequence[M], partners: dict[int, int]
) -> Iterator[tuple[M, S | None]]:
    """Each MLF that joined nothing, with the sentence of its id or, lacking an id, that in its place."""
    by_id = {sentence.id: sentence for sentence in reversed(sentences)}
    places = {mlf: sentence for sentence, mlf in partners.items()}
    place = -1
    for index, mlf in enumerate(mlfs):
        place = places.get(index, place + 1)
        if index not in places:
            in_its_place = mlf.id == str(mlf.position) and place < len(sentences) and place not in partners
            yield mlf, sentences[place] if in_its_place else by_id.get(mlf.id)


def _difference(mlf: Joinable, sentence: Joinable, spelling: _Spelling) -> str:
    here, there = mlf.forms, sentence.forms
    mine, theirs = _agreeing(here, there, spelling), _agreeing(there, here, spelling)
    if mine < len(here) and theirs < len(there):
        return f"token {mine + 1} is {here[mine]!r} here and {there[theirs]!r} in {sentence.file}"
    if len(here) == len(there):
        return f"it ends in {here[-1]!r} here and {there[-1]!r} in {sentence.file}"
    return f"it has {len(here)} tokens here and {len(there)} in {sentence.file}"


def _agreeing(forms: Sequence[str], others: Sequence[str], spelling: _Spelling) -> int:
    """How many of the first forms spell the beginning of the others."""
    text = spelling(others)
    return bisect_left(range(len(forms)), True, key=lambda n: not text.startswith(spelling(forms[: n + 1])))
