"""A release's scheme, set against that of the project which imports it."""

from annotator.releases import layout
from annotator.releases.contents import with_roles
from annotator.releases.layout import SchemeRecord, SentenceRecord
from annotator.releases.packages import Package
from annotator.releases.soundness import check_facts, check_frames
from annotator.schemes import (
    changing_scheme,
    check_declarations,
    extend_scheme,
    locked_scheme,
    restore_types,
    scheme_of,
)
from mlf import declarations
from mlf.inventory import FactType, Named, called
from mlf.validation import unknown_type
from projects.models import Project
from treebank.errors import InputError


class ReleasedScheme:
    """`types` and `roles` are the release's, under the first names that the project knows them by."""

    def __init__(self, package: Package, project: Project) -> None:
        self.project = project
        self.record = package.json(layout.SCHEME, SchemeRecord)
        self.guidelines = package.text(layout.GUIDELINES)
        terms, file = scheme_of(project), f"{package.name}/{layout.SCHEME}"
        self.types: dict[str, FactType] = {}
        for line in self.record.fact_types:
            each = declarations.parse(line, file, known={**terms.known_types, **self.types})
            self.types[each.name] = each
        check_declarations(terms.known_types, self.types.values(), file)
        self._type_names = {name: each.name for each in self.types.values() for name in each.names}
        self.roles: dict[str, Named] = {}
        for role in self.record.roles:
            first, *later = role.names
            own = next(filter(None, (called(terms.own_roles, name) for name in role.names)), None)
            released = own or Named(first, description=role.description, later_names=tuple(later))
            self.roles[role.names[-1]] = released

    def translate(self, record: SentenceRecord) -> None:
        """Check the record's gold, and give its types and roles the names that they are stored under."""
        if mlf := record.mlf:
            mlf.covers = sorted(map(self._stored_type, mlf.covers))
            for fact in mlf.facts:
                fact[0] = self._stored_type(str(fact[0]))
            check_facts(mlf.facts, len(record.tokens), self.types)
        if roles := record.roles:
            check_frames(roles.frames, len(record.tokens))
            roles.frames = with_roles(roles.frames, self._stored_role)

    def adopt(self) -> None:
        """A project without corpora takes the scheme whole. Any other only gains what it lacks."""
        is_new = not self.project.corpora.exists()
        dropped = {name for name, each in self.types.items() if set(each.names) & set(self.record.dropped)}
        extend_scheme(self.project, [each for name, each in self.types.items() if name not in dropped])
        restore_types(self.project, self.types.keys() - dropped)
        with changing_scheme(self.project) as terms:
            terms.own_roles = {role.name: role for role in self.roles.values()} | terms.own_roles
            terms.dropped |= dropped if is_new else dropped - terms.known_types.keys()
            terms.known_types |= {
                name: each for name, each in self.types.items() if is_new or name not in terms.known_types
            }
        row = locked_scheme(self.project)
        if self.guidelines and not row.guidelines:
            row.guidelines = self.guidelines
            row.guidelines_version = max(self.record.guidelines_version, row.guidelines_version + 1)
            row.save()

    def _stored_type(self, name: str) -> str:
        if name not in self._type_names:
            raise InputError(unknown_type(name, self.types))
        return self._type_names[name]

    def _stored_role(self, name: str) -> str:
        return self.roles[name].name if name in self.roles else name
