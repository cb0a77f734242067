"""Taking in uploaded files, and clearing away what an unfinished import left."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import takewhile
from pathlib import PurePath

from django.contrib.auth.models import User
from django.core.files import File

from annotator.models import Annotation, Corpus, Import, Sentence
from annotator.reading import in_batches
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
    for file in files:
        check_file_size(file.size, str(file))
    name = name or _corpus_name([str(file) for file in files])
    origin = Import.objects.create(
        project=project, name=name, encoding=encoding, target=target, created_by=user
    )
    for file in files:
        content = file.read()
        origin.uploads.create(name=str(file), sha256=sha256(content).hexdigest(), content=content)
    return start_job(project, "import", {"import": origin.pk}, user)


def _check_encoding(encoding: str) -> None:
    try:
        b"x".decode(encoding or "utf-8", "ignore")
    except LookupError:
        raise WorkbenchError(f"There is no encoding called {encoding!r}.") from None


def _corpus_name(files: list[str]) -> str:
    """What the names begin with: "maz" for maz-1.xml and maz-2.xml."""
    first, *others = stems = sorted({PurePath(file.removesuffix(".gz")).stem for file in files})
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*stems, strict=False))
    prefix = "".join(letters[0] for letters in shared).rstrip("-_. 0123456789")
    return (prefix if others and prefix else first)[:200]


def discard_unpublished(origin: Import) -> None:
    """Delete in short steps what attempts at this import wrote. The uploads stay, for a retry."""
    hidden = origin.corpora.filter(project=None)
    for batch in in_batches(Sentence.objects.filter(corpus__in=hidden), "pk"):
        Sentence.objects.filter(pk__in=[key for (key,) in batch]).only("pk").delete()
    hidden.delete()
    for batch in in_batches(origin.annotations.filter(origin__published=False), "pk"):
        Annotation.objects.filter(pk__in=[key for (key,) in batch]).delete()
