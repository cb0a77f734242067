"""Time every page and API list in a project of 100,000 sentences, without a browser.

    ./run benchmark pages [--sentences 100000] [--services]

The project is the tests' `busy_project`, whose sentences are copied with all the work that was done on them.
pytest provides it, on SQLite or, with --services, on PostgreSQL.
"""

import argparse
import os
import time
from functools import partial
from statistics import median
from typing import Any

import django
import pytest

SLOW_SECONDS = 0.5
LISTS = (
    *("page=1000", "status=waiting", "status=gold", "status=disputed", "annotator=second", "flagged=on"),
    *("word=the", "task=roles", "sort=longest", "sort=changed", "sort=confidence"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sentences", type=int, default=100_000)
    options, for_pytest = parser.parse_known_args()
    os.environ["BENCHMARK_SENTENCES"] = str(options.sentences)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    raise SystemExit(pytest.main([__file__, "-qs", "-p", "tests.conftest", *for_pytest]))


@pytest.fixture
def unhurried_search() -> None:
    """Unlike in the tests, a search keeps its time limit."""


def test_pages(busy_project: Any, admin: Any, as_user: Any) -> None:
    from django.db import connection

    from annotator.models import Sentence
    from tests.growing import copy_sentences
    from tests.routes import read, readable_addresses

    client, sentences = as_user(admin), Sentence.objects.filter(corpus__project=busy_project)
    addresses = readable_addresses(busy_project)
    addresses += [f"/projects/{busy_project.pk}/sentences/?{query}" for query in LISTS]
    copy_sentences(int(os.environ["BENCHMARK_SENTENCES"]) // sentences.count())
    if connection.vendor == "postgresql":
        # Autovacuum would, but cannot see into the test's transaction.
        connection.cursor().execute("ANALYZE")
    print(f"\n{sentences.count():,} sentences on {connection.vendor} (load average {os.getloadavg()[0]:.1f})")
    times = {address: _time(partial(read, client, address)) for address in addresses}
    for address, (seconds, busy) in sorted(times.items(), key=lambda item: item[1]):
        print(f"{seconds * 1e3:7.0f} ms, {busy * 1e3:5.0f} of them in this process  {address}")
    elapsed = [seconds for seconds, _ in times.values()]
    slow = sum(seconds > SLOW_SECONDS for seconds in elapsed)
    print(f"{len(times)} addresses: median {median(elapsed) * 1e3:.0f} ms, {slow} over {SLOW_SECONDS} s")


def _time(read: Any) -> tuple[float, float]:
    """The better of two readings, by the clock and by the processor. Only the first fills caches."""
    readings = []
    for _ in range(2):
        start, busy = time.perf_counter(), time.process_time()
        read()
        readings.append((time.perf_counter() - start, time.process_time() - busy))
    return min(readings)


if __name__ == "__main__":
    main()
