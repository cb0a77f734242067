"""The fact types of a project. Engines are given an inventory and know no type by name.

Facts, and the keys of an inventory, hold a type's first `name` for ever. Renaming changes only its `label`,
which is what gets written. Any name that it has had is read:

>>> event = renamed(DEFAULT_INVENTORY["evt"], "event")
>>> event.name, event.label
('evt', 'event')
>>> called({"evt": event}, "event") is called({"evt": event}, "evt") is event
True
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeVar

OF_MEMBERS = "*"


class Layout(StrEnum):
    """How a fact's arguments are written after its host."""

    PLAIN = "plain"  # prop(analoge,r-2,i-3)
    LIST = "list"  # prep(in,r-5,[e-4,i-7])
    OPEN_LIST = "open list"  # evt(abspielen,e-4,[i-1,i-3]), with any number of arguments


@dataclass(frozen=True, slots=True)
class Named:
    """A fact type or a role. Of its `later_names`, the last is the present one."""

    name: str
    description: str = field(default="", kw_only=True)
    later_names: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def label(self) -> str:
        return self.later_names[-1] if self.later_names else self.name

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.later_names)

    @property
    def former_names(self) -> list[str]:
        return [name for name in self.names if name != self.label]


N = TypeVar("N", bound=Named)


def called(known: Mapping[str, N], name: str) -> N | None:
    """The one that has this name or once had it."""
    return known.get(name) or next((each for each in known.values() if name in each.later_names), None)


def renamed(named: N, label: str) -> N:
    if label == named.label:
        return named
    return replace(named, later_names=(*(name for name in named.later_names if name != label), label))


@dataclass(frozen=True, slots=True)
class FactType(Named):
    """A type with a `host` sort introduces an identifier and shows its word; one without only relates others.

    The host `OF_MEMBERS` takes the sort of whatever a type that `joins` puts in its group.
    `arguments` names the places after the host. Facts of one type on the same first token compete,
    unless there may be `several`.
    """

    host: str = ""
    arguments: tuple[str, ...] = ()
    layout: Layout = Layout.PLAIN
    reified: bool = False
    joins: bool = False
    several: bool = False

    @property
    def shape(self) -> tuple[object, ...]:
        """What stored facts depend on."""
        places = None if self.layout is Layout.OPEN_LIST else len(self.arguments)
        return self.host, places, self.layout, self.reified, self.joins


Inventory = Mapping[str, FactType]

DEFAULT_INVENTORY: Inventory = {
    fact_type.name: fact_type
    for fact_type in (
        FactType("object", "i", reified=True, description="a thing"),
        FactType(
            "evt",
            "e",
            ("subject", "object", "third argument"),
            Layout.OPEN_LIST,
            description="an event or modal, with its deep arguments in order",
        ),
        FactType("prop", "r", ("bearer",), description="a property of a thing, event or property"),
        FactType("quant", "r", ("counted",), description="a number or quantifier"),
        FactType("part", "r", ("whole",), description="a particle or another word of a fixed expression"),
        FactType("prep", "r", ("modified", "object"), Layout.LIST, description="a preposition's relation"),
        FactType("link", "r", ("main", "subordinate"), Layout.LIST, description="a relation between clauses"),
        FactType(
            "compound_noun", "", ("modifier", "head"), description="a compound or a name of several words"
        ),
        FactType("poss", "", ("owner", "owned"), description="possession"),
        FactType("same", "", ("first", "second"), description="apposition, or a pronoun and its antecedent"),
        FactType(
            "arg", "", ("word", "clause"), description="a noun or adjective and the clause completing it"
        ),
        FactType("member", "", ("conjunct", "group"), joins=True, description="a conjunct and its group"),
        FactType("group", OF_MEMBERS, description="what kind of group a conjunction makes"),
        FactType("not", "", ("negated",), description="negation"),
        FactType("holds", "", ("event",), description="the main event of a statement, unless negated"),
    )
}
