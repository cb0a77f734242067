"""Time the role search and `label_roles` against a full scan in C, and check that they find the same.

    ./run benchmark role_search TRAIN TEST [--paper-size] [--costs NAME...] [--commands NAME...]

Needs a C compiler. The scan is timed on an even sample of the queries, and scaled to all of them.
The scan and the search on one core are in CPU time, the search on all cores and the commands by the clock.
"""

import argparse
import ctypes
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from srl.engine import Model, train
from srl.engine.costs import Costs, tabulate
from srl.engine.forest import LEFTMOST, ROLE, Forest, Integers
from srl.engine.samples import queries_of
from srl.engine.search import Search
from srl.engine.settings import BEST_COSTS, COSTS, GIVEN, PAPER_COSTS
from srl.engine.threads import available_cores
from treebank import formats
from treebank.sentence import Sentence

HERE = Path(__file__).parent
PAPER_SIZE = 185_000, 10_500
SCANNED_PAIRS = 8_000_000
TIMED_SENTENCES = 200
WARMING_SENTENCES = 100
TAUGHT_SENTENCES = 2000
LARGEST_IN_C = 256


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: int


def main() -> None:
    options = parse_options()
    with TemporaryDirectory() as name:
        folder, paths = Path(name), [options.train, options.test]
        small = write(folder / "small.conllu", islice(read(options.train), WARMING_SENTENCES))
        if options.paper_size:
            paths = [enlarge(path, size, folder) for path, size in zip(paths, PAPER_SIZE, strict=True)]
        # Before the corpora are loaded here, because a child's peak memory starts from its parent's.
        usage = {}
        for costs in options.commands:
            run_command(small, small, costs)  # may have to compile
            usage[costs] = run_command(paths[0], paths[1], costs)
        training, sentences = list(read(paths[0])), list(read(paths[1]))
        paper = train(training, "hamming", "arguments")
        scans = compare_searches(paper, sentences, options.costs, compile_scan(folder))
    for costs, (seconds, processor_seconds, megabytes) in usage.items():
        scanned = costs if costs in scans else options.costs[0]
        print(
            f"label_roles --costs {costs}: {seconds:.1f} s, {processor_seconds:.1f} s of CPU, {megabytes} MB;"
            f" {scans[scanned] / seconds:.1f} times the speed of the {scanned} scan"
        )
    time_interaction(paper, sentences, GIVEN[:1])
    print(f"{BEST_COSTS} costs: trained on {TAUGHT_SENTENCES} sentences, with the rest added as samples")
    default = train(training[:TAUGHT_SENTENCES], BEST_COSTS).including(training[TAUGHT_SENTENCES:])
    time_interaction(default, sentences, GIVEN)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument(
        "--paper-size", action="store_true", help="vary the sentences up to the paper's counts"
    )
    parser.add_argument(
        "--costs", nargs="+", choices=PAPER_COSTS, default=PAPER_COSTS, help="to scan and search by"
    )
    parser.add_argument(
        "--commands",
        nargs="*",
        choices=COSTS,
        help=f"costs to run label_roles with (default: hamming, and without --paper-size {BEST_COSTS} too)",
    )
    options = parser.parse_args()
    if options.commands is None:  # learning the costs at the paper's size takes a minute
        options.commands = ["hamming"] if options.paper_size else ["hamming", BEST_COSTS]
    return options


def compare_searches(
    model: Model, sentences: list[Sentence], costs: list[str], library: ctypes.CDLL
) -> dict[str, float]:
    """Prints a table, and returns the seconds that a scan of all queries would take by each of the costs."""
    samples = model.samples.forest
    queries = model.samples.encode([query for s in sentences for query in queries_of(s, s.frames or ())])
    count, cores = len(queries.sizes), available_cores()
    scanned = np.arange(0, count, max(1, count * len(samples.sizes) // SCANNED_PAIRS), dtype=np.int32)
    distinct = len(Search(samples, tabulate("hamming")).index.trees.sizes)
    print(f"{len(samples.sizes)} samples ({distinct} distinct), {count} queries, {cores} cores")
    print(f"The scan is timed and checked on {len(scanned)} of the queries, and scaled to all.")
    print("costs      scan: ns/pair       s    k   1 core: s  times   all cores: s  times")
    marked = with_keyroots(samples), with_keyroots(queries.select(scanned))
    totals = {}
    for name in costs:
        seconds, distances = scan(library, *marked, tabulate(name))
        total = totals[name] = seconds * count / len(scanned)
        order = distances.argsort(axis=1, kind="stable")
        alone, together = (Search(samples, tabulate(name), threads) for threads in (1, cores))
        for k in 1, 10:
            found = together.nearest(queries, k)
            np.testing.assert_array_equal(found.samples[scanned], order[:, :k])
            np.testing.assert_array_equal(found.distances[scanned], np.sort(distances)[:, :k])
            one = best_time(partial(alone.nearest, queries, k), time.process_time, 1)
            every = best_time(partial(together.nearest, queries, k), time.perf_counter, 2)
            print(
                f"{name:10} {seconds / distances.size * 1e9:13.0f} {total:7.1f} {k:4}"
                f" {one:11.3f} {total / one:6.0f} {every:14.3f} {total / every:6.0f}"
            )
    return totals


def time_interaction(model: Model, sentences: list[Sentence], givens: Sequence[str]) -> None:
    annotated = [sentence for sentence in sentences if sentence.frames][:TIMED_SENTENCES]
    for given in givens:
        model.suggest(annotated[:1], given=given)
        times = [best_time(partial(model.suggest, [s], given=given), time.perf_counter, 1) for s in annotated]
        print(
            f"{model.costs}, one sentence with {given} given:"
            f" median {median(times) * 1e3:.1f} ms, slowest {max(times) * 1e3:.1f} ms"
        )
    seconds = best_time(lambda: model.including(annotated[:1]).label(annotated[:1]), time.perf_counter)
    print(f"{model.costs}, adding a gold sentence and labelling with it: {seconds * 1e3:.0f} ms")


def run_command(training: Path, test: Path, costs: str) -> Usage:
    manage = HERE.parent / "manage.py"
    command = [sys.executable, manage, "label_roles", test, "--train", training, "--costs", costs]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        messages = process.stderr.read()
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(messages)
    megabytes = used.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return Usage(time.perf_counter() - start, used.ru_utime + used.ru_stime, megabytes)


def best_time(work: Callable[[], object], clock: Callable[[], float], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def compile_scan(folder: Path) -> ctypes.CDLL:
    library = folder / "full_scan.so"
    flags = ["-O3", "-march=native", "-shared", "-fPIC"]
    subprocess.run(["cc", *flags, HERE / "full_scan.c", "-o", library], check=True)
    return ctypes.CDLL(str(library))


def with_keyroots(forest: Forest) -> Forest:
    """The scan has no use for roles, so their column tells it the keyroots in advance."""
    if forest.sizes.max() > LARGEST_IN_C:
        sys.exit(f"The scan takes sub-trees of up to {LARGEST_IN_C} nodes.")
    leaves = forest.nodes[:, LEFTMOST] + forest.starts[:-1].repeat(forest.sizes)
    nodes = forest.nodes.copy()
    nodes[:, ROLE] = False
    nodes[::-1, ROLE][np.unique(leaves[::-1], return_index=True)[1]] = True
    return Forest(nodes, forest.starts)


def scan(library: ctypes.CDLL, samples: Forest, queries: Forest, costs: Costs) -> tuple[float, Integers]:
    """The CPU time for all distances, and the distances by query and sample."""
    distances = np.empty((len(queries.sizes), len(samples.sizes)), np.int32)
    fixed = (
        samples.nodes.ctypes,
        samples.starts.ctypes,
        len(samples.sizes),
        costs.match.ctypes,
        costs.gap.ctypes,
    )
    start = time.process_time()
    for number, row in enumerate(distances):
        query = queries.tree(number)
        library.scan(query.ctypes, len(query), *fixed, row.ctypes)
    return time.process_time() - start, distances


def read(path: Path) -> Iterator[Sentence]:
    items = formats.open_file(path.read_bytes(), str(path)).read()
    return (item for item in items if isinstance(item, Sentence))


def write(path: Path, sentences: Iterable[Sentence]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(formats.write(sentences, "conllu", print))
    return path


def enlarge(path: Path, size: int, folder: Path) -> Path:
    return write(folder / f"{size}.conllu", variations(list(read(path)), size))


def variations(sentences: list[Sentence], size: int) -> Iterator[Sentence]:
    """Sentences with `size` sub-trees in all.

    Half of the words give way to another with the same relation, and a tenth of the arguments are dropped.
    """
    random, words = Random(size), defaultdict(list)
    for sentence in sentences:
        for token, relation in zip(sentence.tokens, sentence.tree.edges[1:], strict=True):
            words[relation].append(token)
    for number, sentence in enumerate(cycle(sentences), 1):
        tokens = tuple(
            random.choice(words[relation]) if random.random() < 0.5 else token
            for token, relation in zip(sentence.tokens, sentence.tree.edges[1:], strict=True)
        )
        frames = tuple(
            replace(frame, arguments=tuple(a for a in frame.arguments if random.random() >= 0.1))
            for frame in sentence.frames or ()
        )
        yield Sentence(str(number), tokens, sentence.tree, frames)
        size -= sum(bool(frame.arguments) for frame in frames)
        if size <= 0:
            return


if __name__ == "__main__":
    main()
