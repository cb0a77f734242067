"""Annotators who save and ask for the next sentence without pause, whichever the tool."""

import time
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import median, quantiles

from benchmarks.load.client import Client, Failure

WARM_UP_TURNS = 3


class Annotator(ABC):
    """`given` and `saved` hold the numbers of all the sentences that they got, and that were acknowledged."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.given: list[int] = []
        self.saved: list[int] = []
        self.errors: list[str] = []

    @abstractmethod
    def begin(self) -> None:
        """Open the first sentence."""

    @abstractmethod
    def save_and_next(self) -> None: ...

    def work(self, seconds: float, most: int) -> list[float]:
        """The time of each turn that succeeded."""
        self.client.hang_up()
        times, end = [], time.perf_counter() + seconds
        for _ in range(most):
            if (start := time.perf_counter()) > end:
                break
            try:
                if self.given:
                    self.save_and_next()
                    times.append(time.perf_counter() - start)
                else:
                    self.begin()
            except Failure as failure:
                self.errors.append(str(failure))
        return times


@dataclass(frozen=True)
class Turns:
    times: list[float]
    seconds: float

    @property
    def median(self) -> float:
        return median(self.times)

    @property
    def p95(self) -> float:
        return quantiles(self.times, n=20, method="inclusive")[-1]

    def __str__(self) -> str:
        return (
            f"median {self.median * 1e3:.0f} ms, 95th percentile {self.p95 * 1e3:.0f} ms, "
            f"longest {max(self.times) * 1e3:.0f} ms; {len(self.times):,} turns, "
            f"{len(self.times) / self.seconds:.0f} a second"
        )


def take_turns(annotators: list[Annotator], seconds: float, sentences: int) -> Turns:
    """All at once, until the time is up or they have used so many sentences."""
    with ThreadPoolExecutor(len(annotators)) as pool:
        list(pool.map(lambda each: each.work(600, 1 + WARM_UP_TURNS), annotators))
        start = time.perf_counter()
        times = list(pool.map(lambda each: each.work(seconds, sentences // len(annotators)), annotators))
    return Turns([each for own in times for each in own], time.perf_counter() - start)
