"""What every learner takes and gives."""

from collections.abc import Callable, Sequence

from mlf.files import Mlf
from mlf.inventory import Inventory
from mlf.rules.syntax import RuleSet
from treebank.sentence import Sentence

Example = tuple[Sentence, Mlf]
Learner = Callable[[Sequence[Example], Inventory], RuleSet]
