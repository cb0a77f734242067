"""How much work do the suggestions leave to an annotator?

    ./run benchmark replay TREES GOLD.mlf [--sentences 1000] [--plot docs/images/replay.svg]

A simulated annotator corrects each suggestion into the gold and saves it, in a project on a temporary
database. After each save the product decides whether to relearn, and whether to promote what it learned.
"""

import argparse
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from annotator import charts
from mlf.effort import Effort

Curve = list[tuple[int, float]]
LAST = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trees", type=Path)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--starter", default="spacy-en")
    parser.add_argument("--order", default="corpus", help="a name in benchmarks.simulation.ORDERS")
    parser.add_argument("--sentences", type=int, default=1000)
    parser.add_argument("--window", type=int, default=100, help="sentences for each point of the curve")
    parser.add_argument("--plot", type=Path, default=Path("docs/images/replay.svg"))
    parser.add_argument(
        "--unseen", type=Path, nargs=2, metavar=("TREES", "GOLD"), help="other gold, to compare orders on"
    )
    options = parser.parse_args()
    with TemporaryDirectory(prefix="replay-") as folder:
        open_database(folder)
        from benchmarks import simulation  # It imports models, so Django must be set up first.

        if options.order not in simulation.ORDERS:
            parser.error(f"the orders are {', '.join(simulation.ORDERS)}")
        started, efforts, curve = time.perf_counter(), [], []
        corpus, gold = simulation.set_up(options.trees, options.gold, options.starter)
        unseen = simulation.read_examples(*options.unseen) if options.unseen else []
        for effort in simulation.annotate(corpus, gold, simulation.ORDERS[options.order], log):
            efforts.append(effort)
            if len(efforts) % options.window == 0:
                curve.append((len(efforts), print_stretch(efforts, options.window)))
                if unseen:
                    print_return(sum(efforts, Effort()), simulation.work_left(corpus, unseen))
            if len(efforts) == options.sentences:
                break
    print(f"\nAfter {time.perf_counter() - started:.0f} s:")
    print_stretch(efforts, LAST)
    if curve:
        options.plot.parent.mkdir(parents=True, exist_ok=True)
        options.plot.write_text(plot(curve), encoding="utf-8")


def open_database(folder: str) -> None:
    """The product's default settings, whatever servers the environment names."""
    for variable in ("DATABASE_URL", "REDIS_URL", "RELEARN_AFTER"):
        os.environ.pop(variable, None)
    os.environ.update(WORKBENCH_DATA=folder, DJANGO_SETTINGS_MODULE="workbench.settings")
    django.setup()
    call_command("migrate", verbosity=0)


def log(line: str) -> None:
    print(f"  {line}", file=sys.stderr, flush=True)


def print_stretch(efforts: Sequence[Effort], length: int) -> float:
    """Prints the work on the last sentences, and gives their edits for each gold fact."""
    stretch = efforts[-length:]
    work = sum(stretch, Effort())
    print(
        f"sentences {len(efforts) - len(stretch) + 1:,} to {len(efforts):,}: {work.per_fact:.3f} a fact "
        f"({work.added} added, {work.deleted} deleted, {work.changed} changed, {work.gold} in the gold)",
        flush=True,
    )
    return work.per_fact


def print_return(spent: Effort, left: Effort) -> None:
    """Orders choose different sentences, so they are compared by what the work so far has bought."""
    print(f"  {spent.edits:,} edits in {spent.gold:,} facts leave {left.per_fact:.3f} a fact on the unseen")


def plot(curve: Curve) -> str:
    """A picture that stands alone, laid out like the product's charts."""
    chart = charts.lay_out(curve, shares=True, logarithmic=False)

    def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>'

    path = " ".join(f"{point.x},{point.y}" for point in chart.points)
    parts = ['<rect width="100%" height="100%" fill="#fff"/>']
    for y, label in chart.gridlines:
        parts.append(f'<line x1="{charts.LEFT}" x2="{charts.RIGHT}" y1="{y}" y2="{y}" stroke="#dce1e7"/>')
        parts.append(text(charts.LEFT - 8, y + 4, label, "end"))
    parts.append(f'<polyline points="{path}" fill="none" stroke="#1f5f8b" stroke-width="2"/>')
    for x, y, across, up, labelled in chart.points:
        parts.append(f'<circle cx="{x}" cy="{y}" r="4" fill="#1f5f8b"/>')
        parts += [text(x, y - 10, up), text(x, charts.BOTTOM + 18, across)] * labelled
    title = "Edits as a share of the gold facts, by sentences annotated"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{charts.WIDTH}" height="{charts.HEIGHT}" '
            'font-family="sans-serif" font-size="12" fill="#1b232c">',
            f"<title>{title}</title>",
            *parts,
            text(charts.WIDTH / 2, charts.HEIGHT - 8, title),
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    main()
