"""Freezing, comparing and importing a release, and exporting and importing its project.

    ./run benchmark releases train.conllu --times 1

The corpus is the CoNLL-U file repeated, under new ids. Its MLF gold is what the starter rules suggest.
The jobs run in this process, on SQLite in a temporary folder.
"""

import argparse
import os
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import django
from django.core.files.base import ContentFile
from django.core.management import call_command

from benchmarks.importing import repeated

if TYPE_CHECKING:
    from jobs.models import Job
    from projects.models import Project


@contextmanager
def timed(step: str) -> Iterator[None]:
    start, busy = time.perf_counter(), time.process_time()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    elapsed, busy = time.perf_counter() - start, time.process_time() - busy
    print(f"{step}: {elapsed:.2f} s, {busy:.2f} s of processor time; peak so far {peak} MB", flush=True)


def finish(job: "Job") -> None:
    from jobs.running import run_job

    run_job(job.pk)
    job.refresh_from_db()
    assert job.state == "done", job.error


def annotated_project(data: bytes) -> "Project":
    from annotator.importing.gold import add_revisions, make_gold
    from annotator.importing.uploads import start_import
    from annotator.models import Suggestion
    from annotator.reading import in_batches
    from annotator.schemes import inventory_of
    from projects.models import Project

    project = Project.objects.create(name="Benchmark")
    with timed("The ordinary import, for comparison"):
        finish(start_import(project, [ContentFile(data, "corpus.conllu")]))
    finish(project.jobs.get(kind="interpret"))
    origin, covers = project.imports.get(), list(inventory_of(project))
    for batch in in_batches(Suggestion.objects.all(), "sentence_id", "content"):
        make_gold("mlf", add_revisions(origin, "mlf", [(key, facts, covers) for key, facts in batch]))
    return project


def measure(project: "Project") -> None:
    from annotator.importing.uploads import start_import
    from annotator.releases.comparing import compare
    from annotator.releases.freezing import start_release
    from annotator.releases.stored_files import pieces_of
    from projects.models import Project
    from workbench.transfer.exporting import write_project
    from workbench.transfer.importing import start_project_import

    with timed("Export the project"):
        manifest = write_project(project, file := BytesIO())
    print(f"  {sum(manifest.tables.values()):,} rows, {file.tell() / 1e6:.0f} MB")
    with timed("Import the project"):
        finish(start_project_import(file, "project.zip", None))
    with timed("Freeze"):
        finish(start_release(project, name="1"))
    release = project.releases.get()
    print(f"  {release.card['sentences']:,} sentences, {release.file.size / 1e6:.0f} MB")
    with timed("Download"):
        data = b"".join(pieces_of(release.file))
    with timed("Import the release"):
        finish(start_import(empty := Project.objects.create(name="Empty"), [ContentFile(data, "1.zip")]))
    with timed("Compare two equal releases"):
        assert not compare(release, empty.releases.get()).changes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--times", type=int, default=1, help="how often to repeat the file")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ |= {"WORKBENCH_DATA": folder, "DJANGO_SETTINGS_MODULE": "workbench.settings"}
        for server in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(server, None)
        django.setup()
        call_command("migrate", verbosity=0)
        measure(annotated_project(repeated(options.file.read_bytes(), options.times)))


if __name__ == "__main__":
    main()
