"""Times deleting a large corpus, and how long other writers wait while it is deleted for good.

./run benchmark deleting TREES [--sentences 100000]
"""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from benchmarks.large_corpus import large_corpus

PAUSE_BETWEEN_WRITES = 0.05


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def measure(folder: Path, file: Path, count: int) -> None:
    corpus = large_corpus(folder, file, count)
    from jobs.running import run_job
    from projects.models import Project
    from workbench.deletion.deleting import delete, restore
    from workbench.deletion.erasing import start_erasing
    from workbench.deletion.stakes import stakes_of

    for step in (stakes_of, delete, restore):
        print(f"{step.__name__}: {seconds(partial(step, corpus)) * 1000:.0f} ms")
    job, waits = start_erasing(delete(corpus), corpus.name), []
    with ThreadPoolExecutor() as pool:
        erasing = pool.submit(seconds, partial(run_job, job.pk))
        while not erasing.done():
            waits.append(seconds(partial(Project.objects.create, name="Another")) * 1000)
            time.sleep(PAUSE_BETWEEN_WRITES)
    job.refresh_from_db()
    print(f"erase: {job.state}, {job.total:,} rows in {erasing.result():.1f} s")
    usual = quantiles(waits, n=20, method="inclusive")[-1]
    print(f"{len(waits)} other writes: {usual:.0f} ms at the 95th percentile, {max(waits):.0f} ms at most")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--sentences", type=int, default=100_000)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        measure(Path(scratch), arguments.file, arguments.sentences)
