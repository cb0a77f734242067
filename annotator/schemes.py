"""The fact types and roles that a project annotates with.

Every table, engine and role model holds a type or role under its first name, for ever. Renaming adds a name
to the project's one `Scheme` row, so it is atomic at any size, and work that names it the old way stays good.
Names are translated only at the edges: `stored_*` reads what people send, and `*_label` gives what they see.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotator.models import Scheme
from mlf import declarations
from mlf.inventory import DEFAULT_INVENTORY, FactType, Inventory, Layout, N, Named, called, renamed
from projects.models import Project
from projects.prepared import prepared
from treebank.errors import InputError
from treebank.frames import Frame

PROPBANK_ROLES = (
    *(f"ARG{number}" for number in range(5)),
    *(
        f"ARGM-{kind}"
        for kind in ("ADV", "CAU", "DIR", "DIS", "EXT", "LOC", "MNR", "MOD", "NEG", "PRP", "TMP")
    ),
)
_AS_TEXT = [Cast(column, TextField()) for column in ("fact_types", "dropped", "roles")]

Frames = tuple[Frame, ...]


@dataclass
class Terms:
    """What a scheme says, by first names. `known_types` includes the `dropped` ones.

    Those from `scheme_of` are shared: only `changing_scheme` gives some that may be changed.
    """

    known_types: dict[str, FactType]
    dropped: set[str]
    own_roles: dict[str, Named]

    @property
    def inventory(self) -> Inventory:
        if not self.dropped:
            return self.known_types
        return {name: each for name, each in self.known_types.items() if name not in self.dropped}

    @property
    def roles(self) -> dict[str, Named]:
        """The project's own, or PropBank's usual ones until there are any."""
        return self.own_roles or {name: Named(name) for name in PROPBANK_ROLES}

    def as_known_by(self, labels: Collection[str]) -> "Terms":
        """As it was for someone who knows these names, and for the rest only the first."""

        def pinned(known: dict[str, N]) -> dict[str, N]:
            return {
                name: renamed(each, next((label for label in each.later_names if label in labels), name))
                for name, each in known.items()
            }

        return Terms(pinned(self.known_types), self.dropped, pinned(self.own_roles))

    def stored_type(self, name: str) -> str:
        return (called(self.known_types, name) or Named(name)).name

    def type_label(self, name: str) -> str:
        return (called(self.known_types, name) or Named(name)).label

    def stored_role(self, name: str) -> str:
        return self.renamed_roles[name].name if name in self.renamed_roles else name

    def role_label(self, name: str) -> str:
        return self.renamed_roles[name].label if name in self.renamed_roles else name

    def stored(self, frames: Frames | None) -> Frames | None:
        return self._with_roles(frames, self.stored_role)

    def labelled(self, frames: Frames | None) -> Frames | None:
        return self._with_roles(frames, self.role_label)

    @cached_property
    def renamed_roles(self) -> Mapping[str, Named]:
        """By each name that they have had."""
        return {name: role for role in self.own_roles.values() if role.later_names for name in role.names}

    def _with_roles(self, frames: Frames | None, translate: Callable[[str], str]) -> Frames | None:
        if not (frames and self.renamed_roles):
            return frames
        return tuple(
            replace(frame, arguments=tuple(a._replace(role=translate(a.role)) for a in frame.arguments))
            for frame in frames
        )


DEFAULT_TERMS = Terms(dict(DEFAULT_INVENTORY), set(), {})


class Guidelines(NamedTuple):
    """The text is Markdown."""

    text: str = ""
    version: int = 0


def scheme_of(project: Project | int) -> Terms:
    """One small query. Each state of a scheme is decoded once, and none can be stale."""
    for columns in _columns(project):
        return _remembered(*columns)
    return DEFAULT_TERMS


@prepared
def _columns(project: Project | int) -> QuerySet[Scheme, tuple[str, ...]]:
    return Scheme.objects.filter(project=project).values_list(*_AS_TEXT)


def inventory_of(project: Project | int) -> Inventory:
    return scheme_of(project).inventory


def guidelines_of(project: Project) -> Guidelines:
    row = Scheme.objects.filter(project=project).values_list("guidelines", "guidelines_version").first()
    return Guidelines(*row or ())


def locked_scheme(project: Project | int) -> Scheme:
    """Call it inside a transaction."""
    defaults = {"fact_types": [asdict(each) for each in DEFAULT_INVENTORY.values()]}
    key = project if isinstance(project, int) else project.pk
    return Scheme.objects.select_for_update().get_or_create(project_id=key, defaults=defaults)[0]


@contextmanager
def changing_scheme(project: Project | int) -> Iterator[Terms]:
    """Terms to change, which are stored at the end of the block. Nobody else changes them meanwhile."""
    with transaction.atomic():
        row = locked_scheme(project)
        terms = _terms(row.fact_types, row.dropped, row.roles)
        yield terms
        row.fact_types = [asdict(each) for each in terms.known_types.values()]
        row.dropped = sorted(terms.dropped)
        row.roles = [asdict(terms.own_roles[name]) for name in sorted(terms.own_roles)]
        row.save()


def extend_scheme(project: Project, fact_types: Collection[FactType] = (), roles: Iterable[str] = ()) -> None:
    """Add what a file brings that is new. A project with no corpus yet also follows its renamings."""
    with changing_scheme(project) as terms:
        known = terms.known_types
        check_declarations(known, fact_types)
        for each in fact_types:
            own = known.setdefault(each.name, each)
            if each.later_names and not own.later_names and not project.corpora.exists():
                known[each.name] = replace(own, later_names=each.later_names)
        terms.own_roles |= {name: Named(name) for name in roles if not called(terms.own_roles, name)}


def restore_types(project: Project | int, names: Iterable[str]) -> None:
    """Facts of these types were stored, so none of them may stay dropped."""
    if (dropped := scheme_of(project).dropped) and (needed := dropped.intersection(names)):
        with changing_scheme(project) as terms:
            terms.dropped -= needed


def check_declarations(known: Inventory, fact_types: Iterable[FactType], file: str = "") -> None:
    """Facts are stored without their declaration, so a name must keep to one type and shape in a project."""
    for each in fact_types:
        for own in filter(None, (called(known, name) for name in each.names)):
            if (own.name, own.shape) != (each.name, each.shape):
                cause = f"the project has declared {each.label} differently: {declarations.render(own)}"
                raise InputError(cause, file=file)


@lru_cache(maxsize=256)
def _remembered(*columns: str) -> Terms:
    return _terms(*map(json.loads, columns))


def _terms(fact_types: list[Any], dropped: list[str], roles: list[Any]) -> Terms:
    return Terms(
        {row["name"]: FactType(**_fields(row | {"layout": Layout(row["layout"])})) for row in fact_types},
        set(dropped),
        {row["name"]: Named(**_fields(row)) for row in roles},
    )


def _fields(row: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in row.items()}
