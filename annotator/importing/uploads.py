"""Taking in uploaded files."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import takewhile
from pathlib import PurePath

from django.contrib.auth.models import User
from django.core.files import File

from annotator.models import Corpus, Import
from jobs.models import Job
from jobs.operations import start_job
from projects.models import Project
from treebank.errors import WorkbenchError
from treebank.limits import check_file_size


def start_import(
    project: Project,
    files: Sequence["File[bytes]"],
    user: User | None = None,
    *,
    name: str = "",
    encoding: str = "",
    target: Corpus | None = None,
) -> Job:
    """Trees become a new corpus. Gold joins them; if it comes alone, `target` or the corpus that it fits."""
    _check_encoding(encoding)
    names = [file.name or "" for file in files]
    for file, file_name in zip(files, names, strict=True):
        check_file_size(file.size, file_name)
    name = name or _corpus_name(names)
    origin = Import.objects.create(
        project=project, name=name, encoding=encoding, target=target, created_by=user
    )
    for file, file_name in zip(files, names, strict=True):
        content = file.read()
        origin.uploads.create(name=file_name, sha256=sha256(content).hexdigest(), content=content)
    return start_job(project, "import", {"import": origin.pk}, user)


def _check_encoding(encoding: str) -> None:
    try:
        b"x".decode(encoding or "utf-8", "ignore")
    except (LookupError, ValueError):
        raise WorkbenchError(f"There is no encoding called {encoding!r}.") from None


def _corpus_name(files: list[str]) -> str:
    """What the names begin with: "maz" for maz-1.xml and maz-2.xml."""
    first, *others = stems = sorted({PurePath(file.removesuffix(".gz")).stem for file in files})
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*stems, strict=False))
    prefix = "".join(letters[0] for letters in shared).rstrip("-_. 0123456789")
    return (prefix if others and prefix else first)[:200] or "Corpus"
