"""Taking in uploaded files."""

import zlib
from collections.abc import Sequence
from hashlib import sha256
from itertools import takewhile
from pathlib import PurePath

from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction

from annotator.importing.repeats import refuse_repeats
from annotator.models import Corpus, Import
from jobs.models import Job
from jobs.operations import start_job
from projects.models import Project
from treebank.errors import WorkbenchError
from treebank.limits import check_file_size
from treebank.pipelines import check_installed


def start_import(
    project: Project,
    files: Sequence["File[bytes]"],
    user: User | None = None,
    *,
    name: str = "",
    encoding: str = "",
    pipeline: str = "",
    target: Corpus | None = None,
    again: bool = False,
) -> Job:
    """Trees become a new corpus. Gold joins them; if it comes alone, `target` or the corpus that it fits.

    With a `pipeline`, the files are plain text for it to parse. A file that a corpus has needs `again`.
    """
    check_upload(files, encoding)
    if not again:
        refuse_repeats(project, digests(files))
    name = name or _corpus_name([file.name or "" for file in files])
    origin = Import(
        project=project,
        name=name,
        encoding=encoding,
        pipeline=pipeline,
        target=target,
        again=again,
        created_by=user,
    )
    return _start("import", origin, files)


def start_layer(
    corpus: Corpus,
    files: Sequence["File[bytes]"] = (),
    user: User | None = None,
    *,
    name: str = "",
    encoding: str = "",
    pipeline: str = "",
) -> Job:
    """The trees in the files, or those that `pipeline` makes of the corpus's tokens, become another layer."""
    assert corpus.project
    if bool(files) == bool(pipeline):
        raise WorkbenchError("A new layer needs either files of trees or a spaCy pipeline.")
    check_upload(files, encoding)
    names = [file.name or "" for file in files]
    name = name or pipeline or (names[0][:200] if len(names) == 1 else _corpus_name(names))
    origin = Import(
        project=corpus.project,
        name=name,
        encoding=encoding,
        pipeline=pipeline,
        target=corpus,
        created_by=user,
    )
    return _start("layer", origin, files)


def check_upload(files: Sequence["File[bytes]"], encoding: str) -> None:
    for file in files:
        check_file_size(file.size, file.name or "")
    try:
        b"x".decode(encoding or "utf-8", "ignore")
    except (LookupError, ValueError):
        raise WorkbenchError(f"There is no encoding called {encoding!r}.") from None


def digests(files: Sequence["File[bytes]"]) -> list[tuple[str, str]]:
    return [(file.name or "", _digest(file)) for file in files]


def _digest(file: "File[bytes]") -> str:
    digest = sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    return digest.hexdigest()


def _compressed(file: "File[bytes]") -> bytes:
    compressor = zlib.compressobj(zlib.Z_BEST_SPEED)
    return b"".join([*map(compressor.compress, file.chunks()), compressor.flush()])


def _start(kind: str, origin: Import, files: Sequence["File[bytes]"]) -> Job:
    if origin.pipeline:
        check_installed(origin.pipeline)
    # Compressed beforehand, since SQLite lets nobody save during the transaction.
    uploads = [
        {"name": name, "sha256": digest, "size": file.size, "compressed": _compressed(file)}
        for file, (name, digest) in zip(files, digests(files), strict=True)
    ]
    with transaction.atomic():
        origin.save()
        for upload in uploads:
            origin.uploads.create(**upload)
        return start_job(origin.project, kind, {"import": origin.pk}, origin.created_by)


def _corpus_name(files: list[str]) -> str:
    """What the names begin with: "maz" for maz-1.xml and maz-2.xml."""
    first, *others = stems = sorted({PurePath(file.removesuffix(".gz")).stem for file in files})
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*stems, strict=False))
    prefix = "".join(letters[0] for letters in shared).rstrip("-_. 0123456789")
    return (prefix if others and prefix else first)[:200] or "Corpus"
