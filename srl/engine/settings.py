"""What a user can choose. Importing this does not load numba."""

from collections.abc import Collection

from treebank.errors import WorkbenchError

COSTS = ("binary", "ternary", "hamming", "predicate", "complex")
APPROACHES = ("A", "B", "C", "D")
GIVEN = ("arguments",)

BEST_COSTS = "hamming"
BEST_APPROACH = "B"


def check_choice(setting: str, choice: str, choices: Collection[str]) -> None:
    if choice not in choices:
        raise WorkbenchError(f"unknown {setting} {choice!r}: choose from {', '.join(choices)}")
