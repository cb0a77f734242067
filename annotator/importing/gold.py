"""Storing gold that came in a file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q
from more_itertools import chunked

from annotator import stored
from annotator.gold import locking
from annotator.inserting import insert
from annotator.models import Annotation, Corpus, Gold, Import, Revision, Round, Sentence, Task
from annotator.reading import BATCH, in_batches
from annotator.rounds import cancel_empty
from mlf.files import Mlf, MlfFile
from mlf.inventory import DEFAULT_INVENTORY
from mlf.joining import join
from treebank.errors import Problem


class Words(NamedTuple):
    """As much of a stored sentence as joining needs."""

    key: int
    id: str
    forms: tuple[str, ...]
    position: int
    file: str


class JoinedGold(NamedTuple):
    corpus: Corpus
    mlfs: dict[int, Mlf]
    problems: list[Problem]


def join_gold(corpora: Iterable[Corpus], files: Sequence[MlfFile]) -> JoinedGold | None:
    """Join the MLFs to the corpus that has most of their sentences; of equals, to the newest."""
    mlfs = [mlf for file in files for mlf in _with_covers(file)]
    attempts = (_join(corpus, mlfs) for corpus in corpora)
    return max(attempts, key=lambda joined: (len(joined.mlfs), joined.corpus.pk), default=None)


def _with_covers(file: MlfFile) -> list[Mlf]:
    """A file that does not say what it covers may be older than a type that the project has added."""
    used = {fact.type for mlf in file.mlfs for fact in mlf.facts}
    covers = frozenset({*DEFAULT_INVENTORY, *file.declared, *used})
    return [mlf if mlf.covers is not None else replace(mlf, covers=covers) for mlf in file.mlfs]


def words_of(corpus: Corpus) -> list[Words]:
    return [
        Words(key, name, tuple(forms), position, file)
        for batch in in_batches(corpus.sentences.all(), "number", "pk", "name", "forms", "position", "file")
        for _, key, name, forms, position, file in batch
    ]


def _join(corpus: Corpus, mlfs: Sequence[Mlf]) -> JoinedGold:
    pairs, problems = join(words_of(corpus), mlfs)
    return JoinedGold(corpus, {words.key: mlf for words, mlf in pairs}, problems)


def add_mlf_revisions(origin: Import, mlfs: dict[int, Mlf]) -> dict[int, int]:
    rows = [(key, stored.encode_facts(mlf.facts), sorted(mlf.covers or ())) for key, mlf in mlfs.items()]
    revisions: dict[int, int] = {}
    for batch in chunked(rows, BATCH):
        revisions |= add_revisions(origin, Task.MLF, batch)
    return revisions


def add_revisions(origin: Import, task: str, rows: Sequence[tuple[int, Any, Any]]) -> dict[int, int]:
    """Store (sentence key, content, covers), unseen so far. Returns the revisions' keys by sentence key."""
    keys = [key for key, _, _ in rows]
    annotations = insert(Annotation, [{"sentence_id": key} for key in keys], task=task, origin_id=origin.pk)
    revisions = [
        {"annotation_id": annotation, "content": content, "covers": covers}
        for annotation, (_, content, covers) in zip(annotations, rows, strict=True)
    ]
    return dict(zip(keys, insert(Revision, revisions, created_at=origin.created_at), strict=True))


def make_gold(task: str, revisions: dict[int, int]) -> int:
    """Choose imported revisions wherever no person has decided or entered a round, and count them."""
    return sum(_choose(task, batch, revisions) for batch in chunked(sorted(revisions), BATCH))


@transaction.atomic
def _choose(task: str, keys: list[int], revisions: dict[int, int]) -> int:
    these = Q(sentence__in=list(locking(Sentence.objects.filter(pk__in=keys))), task=task)
    present, rounds = Gold.objects.filter(these), Round.objects.filter(these)
    cancel_empty(rounds)
    present.filter(origin=Gold.Origin.IMPORTED).delete()
    decided = {*present.values_list("sentence_id", flat=True), *rounds.values_list("sentence_id", flat=True)}
    gold = [{"sentence_id": key, "revision_id": revisions[key]} for key in keys if key not in decided]
    return len(insert(Gold, gold, task=task, origin=Gold.Origin.IMPORTED))
