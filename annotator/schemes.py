"""The fact types and roles that a project annotates with."""

from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import Any

from annotator.models import Scheme
from mlf import declarations
from mlf.inventory import DEFAULT_INVENTORY, FactType, Inventory, Layout
from projects.models import Project
from treebank.errors import InputError

PROPBANK_ROLES = (
    *(f"ARG{number}" for number in range(5)),
    *(
        f"ARGM-{kind}"
        for kind in ("ADV", "CAU", "DIR", "DIS", "EXT", "LOC", "MNR", "MOD", "NEG", "PRP", "TMP")
    ),
)


def inventory_of(project: Project) -> Inventory:
    scheme = Scheme.objects.filter(project=project).first()
    return _inventory(scheme) if scheme else DEFAULT_INVENTORY


def roles_of(project: Project) -> list[str]:
    """The roles that the project's corpora use, or PropBank's usual ones until there are any."""
    scheme = Scheme.objects.filter(project=project).first()
    return list(scheme.roles if scheme and scheme.roles else PROPBANK_ROLES)


def extend_scheme(project: Project, fact_types: Collection[FactType] = (), roles: Iterable[str] = ()) -> None:
    """Add what the project does not have yet. Call it inside a transaction."""
    scheme, _ = Scheme.objects.select_for_update().get_or_create(
        project=project, defaults={"fact_types": [asdict(each) for each in DEFAULT_INVENTORY.values()]}
    )
    known = _inventory(scheme)
    check_declarations(known, fact_types)
    scheme.fact_types += [asdict(each) for each in fact_types if each.name not in known]
    scheme.roles = sorted({*scheme.roles, *roles})
    scheme.save()


def check_declarations(known: Inventory, fact_types: Iterable[FactType], file: str = "") -> None:
    """Facts are stored without their declaration, so a type's name must keep to one shape in a project."""
    for each in fact_types:
        if _shape(each) != _shape(own := known.get(each.name, each)):
            cause = f"the project has declared {each.name} differently: {declarations.render(own)}"
            raise InputError(cause, file=file)


def _shape(fact_type: FactType) -> tuple[object, ...]:
    places = None if fact_type.layout == Layout.OPEN_LIST else len(fact_type.arguments)
    return fact_type.host, places, fact_type.layout, fact_type.reified, fact_type.joins


def _inventory(scheme: Scheme) -> Inventory:
    return {row["name"]: _fact_type(**row) for row in scheme.fact_types}


def _fact_type(arguments: list[str], layout: str, **fields: Any) -> FactType:
    return FactType(arguments=tuple(arguments), layout=Layout(layout), **fields)
