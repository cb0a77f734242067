"""What would go with a corpus or project."""

from dataclasses import dataclass

from django.db.models import Count, Model

from annotator import models
from annotator.models import Corpus, Revision
from projects.models import Membership, Project
from srl.models import RoleModel
from workbench.transfer.tables import rows_of

_IN_A_CORPUS: dict[str, type[Model]] = {
    "sentences": models.Sentence,
    "layers": models.Layer,
    "gold_annotations": models.Gold,
    "revisions": Revision,
    "drafts": models.Draft,
    "comments": models.Comment,
    "flags": models.Flag,
    "assignments": models.Assignment,
}
_BESIDE_CORPORA: dict[str, type[Model]] = {
    "releases": models.Release,
    "rule_sets": models.RuleSet,
    "role_models": RoleModel,
}


@dataclass(frozen=True, slots=True)
class Stakes:
    """`revisions` are by user name, most first. Imported ones have no name, and are left out there."""

    goes: dict[str, int]
    stays: dict[str, int]
    revisions: dict[str, int]


def stakes_of(thing: Corpus | Project) -> Stakes:
    inside = _counts(_IN_A_CORPUS, thing)
    if isinstance(thing, Corpus):
        return Stakes(inside, _counts(_BESIDE_CORPORA, thing.origin.project), _revisions_by_person(thing))
    corpora = _counts({"corpora": Corpus}, thing)
    beside = _counts({**_BESIDE_CORPORA, "members": Membership}, thing)
    return Stakes(corpora | inside | beside, {}, _revisions_by_person(thing))


def _counts(kinds: dict[str, type[Model]], thing: Corpus | Project) -> dict[str, int]:
    return {name: rows_of(model, thing).count() for name, model in kinds.items()}


def _revisions_by_person(thing: Corpus | Project) -> dict[str, int]:
    name = "annotation__annotator__username"
    saved = rows_of(Revision, thing).filter(annotation__annotator__isnull=False)
    return dict(saved.values_list(name).annotate(count=Count("pk")).order_by("-count", name))
