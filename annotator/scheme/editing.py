"""What an admin does to fact types and roles. Each is named by any name that it has had.

Uses are counted outside the transaction, since that reads every revision and others must be able to save.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.http import Http404

from annotator.models import Task
from annotator.scheme.usage import in_words, shape_uses, stored_uses, type_uses
from annotator.schemes import changing_scheme, restore_types, scheme_of
from mlf import declarations
from mlf.inventory import DEFAULT_INVENTORY, FactType, N, Named, called, renamed
from projects.models import Project
from treebank.errors import WorkbenchError

MOST_TYPES = 200
MOST_ROLES = 1000
MOST_NAMES = 20
# A reference to an argument, and its continuation, are named after the argument's role.
_DERIVED = ("R-", "C-")


def add_type(project: Project, fact_type: FactType) -> FactType:
    """A name that a dropped type had brings that type back."""
    check_shape(fact_type)
    scheme = scheme_of(project)
    if (old := called(scheme.known_types, fact_type.name)) and old.name in scheme.dropped:
        fact_type = replace(fact_type, name=old.name, later_names=renamed(old, fact_type.name).later_names)
        _check_reshaping(project, old, fact_type)
    with changing_scheme(project) as terms:
        if fact_type.name not in terms.dropped:
            _check_free(terms.known_types, fact_type.name)
            _check_room(len(terms.known_types), MOST_TYPES, "fact types")
        terms.dropped.discard(fact_type.name)
        terms.known_types[fact_type.name] = fact_type
    return fact_type


def change_type(project: Project, name: str, label: str = "", **fields: Any) -> FactType:
    """Rename the type to `label`, and set these fields of it."""
    old = found(scheme_of(project).inventory, name)
    _check_reshaping(project, old, replace(old, **fields))
    with changing_scheme(project) as terms:
        own = terms.known_types[old.name]
        changed = terms.known_types[old.name] = replace(_renamed(terms.known_types, own, label), **fields)
        check_shape(changed)
    return changed


def drop_type(project: Project, name: str) -> None:
    old = found(scheme_of(project).inventory, name)
    _refuse_dropping(old, type_uses(project, old.name))
    with changing_scheme(project) as terms:
        terms.dropped.add(old.name)
        if not terms.inventory:
            raise WorkbenchError("A project needs at least one fact type.")
    # A save that was under way is counted now. One that ends later restores the type itself.
    if late := stored_uses(project, Task.MLF, old.name):
        restore_types(project, [old.name])
        _refuse_dropping(old, late)


def add_role(project: Project, name: str, description: str = "") -> Named:
    with changing_scheme(project) as terms:
        roles = terms.own_roles = terms.roles
        _check_free(roles, name)
        _check_room(len(roles), MOST_ROLES, "roles")
        roles[name] = Named(name, description=description)
    return roles[name]


def change_role(project: Project, name: str, label: str = "", **fields: Any) -> Named:
    """Rename the role to `label`, together with its `R-` and `C-` forms, and set these fields of it."""
    before = scheme_of(project).roles
    old = found(before, name)
    # Annotations may hold a role that the scheme does not list, and the two would become one.
    if label and not called(before, label) and (uses := stored_uses(project, Task.ROLES, label)):
        raise WorkbenchError(f"{label} is already a role in {in_words(uses)}. Choose another name.")
    with changing_scheme(project) as terms:
        roles = terms.own_roles = terms.roles
        own = found(roles, name)
        roles[own.name] = replace(_renamed(roles, own, label), **fields)
        for prefix in _DERIVED if label not in ("", own.label) else ():
            if derived := called(roles, prefix + own.label):
                roles[derived.name] = _renamed(roles, derived, prefix + label)
    return roles[old.name]


def drop_role(project: Project, name: str) -> None:
    old = found(scheme_of(project).roles, name)
    _refuse_dropping(old, stored_uses(project, Task.ROLES, old.name))
    with changing_scheme(project) as terms:
        terms.own_roles = {key: role for key, role in terms.roles.items() if key != old.name}
        if not terms.own_roles:
            raise WorkbenchError("A project needs at least one role.")


def found(known: Mapping[str, N], name: str) -> N:
    if named := called(known, name):
        return named
    raise Http404(f"The scheme has no {name}.")


def _renamed(known: Mapping[str, N], named: N, label: str) -> N:
    if label and label not in named.names:
        _check_free(known, label)
        if len(named.names) >= MOST_NAMES:
            raise WorkbenchError(f"{named.label} has had {MOST_NAMES} names, which is the limit.")
    return renamed(named, label or named.label)


def _check_free(known: Mapping[str, Named], name: str) -> None:
    if not (other := called(known, name)):
        return
    if other.label == name:
        raise WorkbenchError(f"The name {name} is taken.")
    raise WorkbenchError(f"{name} is a former name of {other.label}, and older files still mean that by it.")


def _check_room(count: int, most: int, what: str) -> None:
    if count >= most:
        raise WorkbenchError(f"A project can have at most {most:,} {what}.")


def check_shape(fact_type: FactType) -> None:
    if cause := declarations.fault(fact_type):
        raise WorkbenchError(f"{cause.capitalize()}.")


def _check_reshaping(project: Project, old: FactType, new: FactType) -> None:
    if new.shape == old.shape:
        return
    if uses := shape_uses(project, old):
        raise WorkbenchError(f"The shape of {old.label} cannot change: it is used by {in_words(uses)}.")
    if old.name in DEFAULT_INVENTORY:
        raise WorkbenchError(f"The shape of {old.label} cannot change: the starter rules rely on it.")


def _refuse_dropping(named: Named, uses: Counter[str]) -> None:
    if uses:
        raise WorkbenchError(f"{named.label} cannot be dropped: it is used by {in_words(uses)}.")
