"""The entries of full rounds, in the form in which they are compared."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotator import stored
from annotator.models import Corpus, Entry, Round, Task
from mlf.agreement import Key, fact_differences
from mlf.inventory import Inventory
from projects.models import Project
from treebank.agreement import Difference, Marks, marks_of, role_differences


@dataclass(frozen=True, slots=True)
class Version:
    """One person's entry: `facts` of the types in `covers`, or the `marks` of their frames."""

    person: str
    facts: frozenset[Key]
    covers: frozenset[str]
    marks: Marks


class FullRound(NamedTuple):
    sentence: int
    assisted: bool
    versions: list[Version]


def full_entries(project: Project, task: str, corpora: Sequence[Corpus] = ()) -> QuerySet[Entry]:
    """Of these corpora, or else of all. An open round would give away one person's work to another."""
    entries = Entry.objects.filter(round__sentence__corpus__project=project, round__task=task)
    if corpora:
        entries = entries.filter(round__sentence__corpus__in=corpora)
    return entries.exclude(round__state=Round.State.OPEN)


def full_rounds(entries: QuerySet[Entry], task: str) -> Iterator[FullRound]:
    """In document order, with the people in the order of their names."""
    as_text = (Cast(f"revision__{column}", TextField()) for column in ("content", "covers"))
    rows = entries.order_by("round__sentence").values_list(
        "round__sentence", "round__assisted", "annotator__username", *as_text
    )
    for (sentence, assisted), own in groupby(rows, itemgetter(0, 1)):
        versions = [Version(person, *_read(task, *texts)) for _, _, person, *texts in sorted(own)]
        yield FullRound(sentence, assisted, versions)


@lru_cache(maxsize=1)
def _read(task: str, content: str, covers: str) -> tuple[frozenset[Key], frozenset[str], Marks]:
    """An entry is often the same as the one before it."""
    if task == Task.ROLES:
        return frozenset(), frozenset(), marks_of(json.loads(content))
    return frozenset(map(_key, map(tuple, json.loads(content)))), _names(covers), {}


@lru_cache(maxsize=1 << 16)
def _key(row: tuple[Any, ...]) -> Key:
    return stored.decode_facts([row])[0].key


@lru_cache(maxsize=16)
def _names(covers: str) -> frozenset[str]:
    return frozenset(json.loads(covers))


def comparable_facts(one: Version, other: Version) -> tuple[frozenset[Key], frozenset[Key]]:
    """Each one's facts of the types that both cover."""
    if one.covers == other.covers:
        return one.facts, other.facts
    shared = one.covers & other.covers
    ours, theirs = (frozenset(key for key in each.facts if key[0] in shared) for each in (one, other))
    return ours, theirs


def differences(task: str, one: Version, other: Version, inventory: Inventory) -> Iterator[Difference]:
    if task == Task.MLF:
        return fact_differences(*comparable_facts(one, other), inventory)
    return role_differences(one.marks, other.marks)
