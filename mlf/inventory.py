"""The fact types of a project. Engines are given an inventory and know no type by name."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

OF_MEMBERS = "*"


class Layout(StrEnum):
    """How a fact's arguments are written after its host."""

    PLAIN = "plain"  # prop(analoge,r-2,i-3)
    LIST = "list"  # prep(in,r-5,[e-4,i-7])
    OPEN_LIST = "open list"  # evt(abspielen,e-4,[i-1,i-3]), with any number of arguments


@dataclass(frozen=True, slots=True)
class FactType:
    """A type with a `host` sort introduces an identifier and shows its word; one without only relates others.

    The host `OF_MEMBERS` takes the sort of whatever a type that `joins` puts in its group.
    `arguments` names the places after the host. Facts of one type on the same first token compete,
    unless there may be `several`.
    """

    name: str
    host: str = ""
    arguments: tuple[str, ...] = ()
    layout: Layout = Layout.PLAIN
    reified: bool = False
    joins: bool = False
    several: bool = False
    description: str = ""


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
