"""Large files in the database, written and read a piece at a time, so that no worker needs a shared disk."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from django.utils import timezone

from annotator.models import Piece, StoredFile
from projects.models import Project
from treebank.limits import MEGABYTE

PIECE_BYTES = 2 * MEGABYTE
# Long enough for any job to finish storing a file, and for any download of it to end.
GRACE = timedelta(hours=6)


def store_file(project: Project, source: IO[bytes]) -> StoredFile:
    """It is cleared away again, unless the caller goes on to `keep` it."""
    file = StoredFile.objects.create(project=project, size=0)
    digest = hashlib.sha256()
    source.seek(0)
    for number, data in enumerate(iter(partial(source.read, PIECE_BYTES), b"")):
        file.pieces.create(number=number, data=data)
        digest.update(data)
        file.size += len(data)
    file.sha256 = digest.hexdigest()
    file.save()
    return file


def keep(file: StoredFile) -> StoredFile:
    file.kept = True
    file.save(update_fields=["kept"])
    return file


def let_go(file: int) -> None:
    StoredFile.objects.filter(pk=file).update(kept=False, created_at=timezone.now())


def pieces_of(file: StoredFile) -> Iterator[bytes]:
    for key in list(file.pieces.order_by("number").values_list("pk", flat=True)):
        yield bytes(Piece.objects.values_list("data", flat=True).get(pk=key))


@contextmanager
def opened(file: StoredFile) -> Iterator[IO[bytes]]:
    with TemporaryFile() as copy:
        copy.writelines(pieces_of(file))
        yield copy


def discard_unwanted() -> None:
    if file := StoredFile.objects.filter(kept=False, created_at__lt=timezone.now() - GRACE).first():
        file.delete()
