"""Import, export, and annotators who save and go on without pause while rules are learned.

    ./run benchmark load TREES GOLD FOLDER [--sentences 100000] [--label-studio PYTHON]

FOLDER keeps the generated files for the next run. Servers and databases are new each time, and listen only
on this machine. The exit status is 1 if the workbench fails a check or misses a target.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from benchmarks.load import label_studio, workbench
from benchmarks.load.sentences import Sentences
from benchmarks.load.turns import Turns, take_turns

PEOPLE = 10
MOST_SECONDS_A_TURN = 0.2
LEAST_LEAD = 2
LEAST_SHARE_LEARNING = 0.9
SET_UPS = ("sqlite", "postgresql")

Tool = workbench.Workbench | label_studio.LabelStudio
Serving = Callable[[Path, bool, Sentences, int], AbstractContextManager[Tool]]


@dataclass(frozen=True)
class Figures:
    importing: float
    exporting: float
    alone: Turns
    together: Turns
    faults: list[str]

    @property
    def compared(self) -> dict[str, float]:
        return {
            "import": self.importing,
            "export": self.exporting,
            "one client, median": self.alone.median,
            "one client, 95th percentile": self.alone.p95,
            "ten clients, median": self.together.median,
            "ten clients, 95th percentile": self.together.p95,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("trees", "gold", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--sentences", type=int, default=100_000)
    parser.add_argument("--seconds", type=float, default=30, help="for ten clients; one gets a third of it")
    parser.add_argument("--on", choices=SET_UPS, nargs="+", default=SET_UPS)
    parser.add_argument("--label-studio", type=Path, metavar="PYTHON", help="that of its virtual environment")
    options = parser.parse_args()
    settings.configure()  # For the test client's multipart encoder.
    options.folder.mkdir(parents=True, exist_ok=True)
    sentences = Sentences(options.trees, options.gold, options.sentences, options.folder)
    misses = [f"{set_up}: {miss}" for set_up in options.on for miss in _misses(set_up, sentences, options)]
    if misses:
        raise SystemExit("\n".join(["Missed:", *misses]))
    print("Every check has passed, and every target is met.")


def _misses(set_up: str, sentences: Sentences, options: argparse.Namespace) -> Iterator[str]:
    def run(serving: Serving) -> Figures:
        with (
            TemporaryDirectory(dir=options.folder.resolve()) as folder,
            serving(Path(folder), set_up == "postgresql", sentences, PEOPLE) as tool,
        ):
            load = os.getloadavg()[0]
            _say(f"{tool.name} on {set_up}, {sentences.count:,} sentences (load average {load:.1f})")
            return _measure(tool, sentences, options.seconds)

    ours = run(workbench.serving)
    yield from ours.faults
    if ours.together.p95 >= MOST_SECONDS_A_TURN:
        yield f"the 95th percentile is {ours.together.p95 * 1e3:.0f} ms"
    if options.label_studio:
        theirs = run(partial(label_studio.serving, options.label_studio.absolute()))
        _say("Its time divided by the workbench's")
        for name, seconds in ours.compared.items():
            _say(f"  {name}: {(lead := theirs.compared[name] / seconds):.1f}")
            if lead < LEAST_LEAD:
                yield f"{name} is only {lead:.1f} times as fast as in Label Studio"


def _measure(tool: Tool, sentences: Sentences, seconds: float) -> Figures:
    start = time.perf_counter()
    tool.import_sentences()
    _say(f"  import: {(importing := time.perf_counter() - start):.1f} s")
    tool.settle()
    _say(f"  import, until all suggestions are stored: {time.perf_counter() - start:.1f} s")
    start = time.perf_counter()
    data = tool.export_gold()
    exporting, exported = time.perf_counter() - start, tool.count_exported(data)
    _say(f"  export of {exported:,} annotated sentences: {exporting:.2f} s")

    annotators, waiting = tool.annotators(), sentences.count - sentences.gold_count
    with tool.learning() as looks:
        _say(f"  one client: {(alone := take_turns(annotators[:1], seconds / 3, waiting // 4))}")
        _say(f"  ten clients: {(together := take_turns(annotators, seconds, waiting // 2))}")
    given = [number for each in annotators for number in each.given]
    errors = [error for each in annotators for error in each.errors]
    counts = {
        "errors": len(errors),
        "lost saves": tool.count_lost([number for each in annotators for number in each.saved]),
        "sentences given twice": len(given) - len(set(given)),
        "sentences missing from the export": sentences.gold_count - exported,
    }
    _say("  " + ", ".join(f"{count} {name}" for name, count in counts.items()), *errors[:3])
    faults = [f"{count} {name}" for name, count in counts.items() if count]
    if looks:
        _say(f"  a learning job was running at {sum(looks)} of {len(looks)} looks")
        if sum(looks) < LEAST_SHARE_LEARNING * len(looks):
            faults.append("learning did not go on throughout")
    return Figures(importing, exporting, alone, together, faults)


def _say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)


if __name__ == "__main__":
    main()
