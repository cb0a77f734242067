"""Using every core. The kernels and NumPy let go of the GIL, and a Celery worker may start threads."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def side_by_side(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    threads: int | None = None,
    on_result: Callable[[int], None] | None = None,
) -> list[Result]:
    """The results in the items' order. `on_result` is told how many there are, and may raise to stop."""
    listed, results = list(items), []
    pool = ThreadPoolExecutor(threads or available_cores())
    try:
        # Handing a single item to another thread might take longer than the work.
        for result in pool.map(work, listed) if len(listed) > 1 else map(work, listed):
            results.append(result)
            if on_result:
                on_result(len(results))
    finally:
        pool.shutdown(cancel_futures=True)
    return results
