"""What a user can choose. Importing this does not load numba."""

from collections.abc import Callable, Collection

from treebank.errors import WorkbenchError

PAPER_COSTS = ("binary", "ternary", "hamming", "predicate", "complex")
LEARNED = "learned"
COSTS = (LEARNED, *PAPER_COSTS)
APPROACHES = ("A", "B", "C", "D")
LEARNED_APPROACHES = ("A", "B", "D")
GIVEN = ("arguments", "predicates", "nothing")

BEST_COSTS = LEARNED
BEST_APPROACH = "B"

Progress = Callable[[int, int], None]
"""Is told the work done and the total, in the caller's thread. It may raise to stop the work."""


def check_choice(setting: str, choice: str, choices: Collection[str]) -> None:
    if choice not in choices:
        raise WorkbenchError(f"unknown {setting} {choice!r}: choose from {', '.join(choices)}")


def check_method(costs: str, approach: str) -> None:
    check_choice("costs", costs, COSTS)
    check_choice("approach", approach, APPROACHES)
    if costs == LEARNED and approach not in LEARNED_APPROACHES:
        raise WorkbenchError(
            f"approach {approach} takes one sample for a whole frame, but learned costs find neighbours for "
            f"each argument: choose from {', '.join(LEARNED_APPROACHES)}, or other costs"
        )
