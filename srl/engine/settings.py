"""What a user can choose. Importing this does not load numba."""

from collections.abc import Callable, Collection

from treebank.errors import WorkbenchError

PAPER_COSTS = ("binary", "ternary", "hamming", "predicate", "complex")
COSTS = PAPER_COSTS
APPROACHES = ("A", "B", "C", "D")
GIVEN = ("arguments", "predicates", "nothing")

BEST_COSTS = "hamming"
BEST_APPROACH = "B"

Progress = Callable[[int, int], None]
"""Is told the work done and the total, in the caller's thread. It may raise to stop the work."""


def check_choice(setting: str, choice: str, choices: Collection[str]) -> None:
    if choice not in choices:
        raise WorkbenchError(f"unknown {setting} {choice!r}: choose from {', '.join(choices)}")
