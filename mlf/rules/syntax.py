"""Rules as values: what `parse` gives, `render` writes and a learner builds.

    a = [cat: 'ADJA'] & n = [cat: Noun] & lp(a,n) ==> prop(a,n).

>>> rule = Rule(
...     conditions=(
...         Description("a", (Test("cat", ("ADJA",)),)),
...         Description("n", (Test("cat", (ClassName("Noun"),)),)),
...         Relation("lp", "a", "n"),
...     ),
...     actions=(Action("prop", ("a", "n")),),
... )
>>> list(variables(rule.conditions))
['a', 'n']
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from mlf.inventory import DEFAULT_INVENTORY, Inventory

FEATURES = (
    *("cat", "fun", "word", "lower", "lemma", "upos", "morph", "kind"),
    *("ending", "shape", "rel", "phrase", "spine", "above", "draft"),
)
# `governor.cat` is the `cat` of the token's governor.
NEIGHBOURS = ("governor", "dependent", "left", "right", "previous", "following")
# From this weight up a rule is firm, and from its negative down a veto. Learned scores stay far below.
FIRM_WEIGHT = 100


@dataclass(frozen=True, slots=True)
class ClassName:
    """Stands for every value of a declared class."""

    name: str


@dataclass(frozen=True, slots=True)
class Wildcard:
    """`~'un*'`: a shell-style pattern for a whole value."""

    text: str


Value = str | ClassName | Wildcard


@dataclass(frozen=True, slots=True)
class Test:
    """The feature has one of the values or, if `negated`, none of them."""

    __test__ = False  # pytest would take it for a class of tests

    feature: str
    values: tuple[Value, ...]
    negated: bool = False


@dataclass(frozen=True, slots=True)
class Description:
    """`n = [cat: 'NN', fun: 'SB']`: the node passes every test."""

    variable: str
    tests: tuple[Test, ...] = ()


@dataclass(frozen=True, slots=True)
class Relation:
    """`idom(x,y)`. `via` restricts the way of `dom`, `chain` and `sec`; `distance` belongs to `near`."""

    name: str
    source: str
    target: str
    via: tuple[Test, ...] = ()
    distance: int = 0


@dataclass(frozen=True, slots=True)
class Call:
    """The use of a named pattern."""

    name: str
    arguments: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Not:
    """`not(…)`: the conditions have no match."""

    conditions: "Conjunction"


@dataclass(frozen=True, slots=True)
class Either:
    """`(… | …)`: the matches of two or more branches."""

    branches: tuple["Conjunction", ...]


@dataclass(frozen=True, slots=True)
class Maybe:
    """`optional(… else …)`: the matches of the first branch that has any; with none, variables are unsaid."""

    branches: tuple["Conjunction", ...]


Condition = Description | Relation | Call | Not | Either | Maybe
Conjunction = tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class Pattern:
    """A named condition. One with alternatives has a single `Either` as its conditions."""

    parameters: tuple[str, ...]
    conditions: Conjunction


@dataclass(frozen=True, slots=True)
class Action:
    """One variable for each of the fact's identifiers, without list brackets; None is `_`."""

    type: str
    variables: tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Weighted:
    """`+0.5 if …`: added once to the score of a match for which the conditions hold."""

    weight: float
    conditions: Conjunction


@dataclass(frozen=True, slots=True)
class Use:
    """`+ name(a,b)`: adds a score, or binds `b` to the best of a choice and adds what that scores."""

    name: str
    arguments: tuple[str, ...]
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Rule:
    """`support`, `precision` and `example` are for the reader and change no result.

    A `draft` rule stands above its file's `revise` line, which does not make it another rule.
    """

    conditions: Conjunction
    actions: tuple[Action, ...]
    name: str = ""
    weight: float = 1.0
    weighted: tuple[Weighted, ...] = ()
    support: int | None = None
    precision: float | None = None
    example: str = ""
    line: int = field(default=0, compare=False)
    uses: tuple[Use, ...] = ()
    draft: bool = field(default=False, compare=False)

    @property
    def is_firm(self) -> bool:
        """Its facts cannot be revised."""
        return self.weight >= FIRM_WEIGHT

    @property
    def is_veto(self) -> bool:
        """It bars the facts that its own would compete with."""
        return self.weight <= -FIRM_WEIGHT


@dataclass(frozen=True, slots=True)
class SharedScore:
    """Weighted conditions with a name, for many rules to use."""

    parameters: tuple[str, ...]
    weighted: tuple[Weighted, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """Ways from a given node to another, which compete. A case is a rule without actions."""

    parameters: tuple[str, str]
    cases: tuple[Rule, ...]


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Classes and patterns use only earlier ones. `comment` is written at the top of the file.

    The draft rules' facts of the `revised` types are only evidence for the other rules.
    """

    rules: tuple[Rule, ...] = ()
    inventory: Inventory = field(default_factory=lambda: DEFAULT_INVENTORY)
    classes: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)
    patterns: Mapping[str, Pattern] = field(default_factory=dict)
    comment: str = field(default="", compare=False)
    file: str = field(default="", compare=False)
    scores: Mapping[str, SharedScore] = field(default_factory=dict)
    choices: Mapping[str, Choice] = field(default_factory=dict)
    revised: tuple[str, ...] = ()


def variables(conditions: Iterable[Condition], *, negated: bool = False) -> dict[str, None]:
    """The variables in order of first mention. Those inside `not` count only if `negated` asks for them."""
    found: dict[str, None] = {}
    for condition in conditions:
        match condition:
            case Description():
                found[condition.variable] = None
            case Relation():
                found[condition.source] = found[condition.target] = None
            case Call():
                found |= dict.fromkeys(condition.arguments)
            case Either() | Maybe():
                for branch in condition.branches:
                    found |= variables(branch, negated=negated)
            case Not() if negated:
                found |= variables(condition.conditions, negated=True)
    return found
