"""Noticing a file that was uploaded before. Gold may come again, since it only replaces itself."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q

from annotator.models import CorpusFile, Upload
from projects.models import Project
from treebank.errors import WorkbenchError

MOST_NAMED = 5


def repeats(project: Project, uploads: Iterable[tuple[str, str]]) -> list[str]:
    """In words, which of these (name, SHA-256) a corpus has its trees from, or an earlier one equals."""
    is_release = ~Exists(CorpusFile.objects.filter(upload__origin=OuterRef("origin")))
    imported = Upload.objects.filter(Q(files__isnull=False) | is_release, origin__corpora__project=project)
    corpora = dict(imported.values_list("sha256", "origin__corpora__name").distinct())
    seen: dict[str, str] = {}
    found = []
    for name, digest in uploads:
        if digest in corpora:
            found.append(f"{name} is already in the corpus “{corpora[digest]}”.")
        elif digest in seen:
            found.append(f"{name} is the same file as {seen[digest]}.")
        seen.setdefault(digest, name)
    if len(found) > MOST_NAMED + 1:
        found[MOST_NAMED:] = [f"{len(found) - MOST_NAMED:,} more files are repeated."]
    return found


def refuse_repeats(project: Project, uploads: Iterable[tuple[str, str]]) -> None:
    if found := repeats(project, uploads):
        advice = "To go on all the same, choose “Import again” (in the API, again=true)."
        raise WorkbenchError("\n".join([*found, advice]))
