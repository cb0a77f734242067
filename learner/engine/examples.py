"""What every learner takes and gives."""

from collections.abc import Callable, Sequence
from typing import Protocol

from mlf.files import Mlf
from mlf.inventory import Inventory
from mlf.rules.syntax import RuleSet
from treebank.sentence import Sentence

Example = tuple[Sentence, Mlf]
Progress = Callable[[int, int], None]


class Learner(Protocol):
    """The result is one self-contained rule set, which keeps the hand-written rules of `start`."""

    def __call__(
        self,
        examples: Sequence[Example],
        inventory: Inventory,
        *,
        start: RuleSet | None = None,
        progress: Progress | None = None,
    ) -> RuleSet: ...
