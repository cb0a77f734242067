"""What uses a fact type or a role, and how much gold says nothing of a type."""

import json
from collections import Counter

from django.db.models import Count, Q, TextField
from django.db.models.functions import Cast
from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list

from annotator.models import Draft, Gold, Revision, RuleSet, Task
from annotator.rule_sets import interpreter_of, layers_in, rule_set_in_use
from annotator.scheme.holding import holds
from annotator.schemes import inventory_of
from mlf.inventory import FactType
from projects.models import Project


def stored_uses(project: Project, task: str, name: str) -> Counter[str]:
    """Counts by what holds the name. Revisions include the gold, entries and what was suggested for them.

    Deleted corpora count, since they may come back.
    """
    revisions = Revision.objects.filter(
        holds(task, "content", name) | holds(task, "suggested", name),
        annotation__sentence__corpus__origin__project=project,
        annotation__task=task,
    ).aggregate(
        golden=Count("gold", distinct=True, filter=holds(task, "content", name)),
        entered=Count("entries", distinct=True),
        saved=Count("pk", distinct=True),
    )
    drafts = Draft.objects.filter(
        holds(task, "content", name), sentence__corpus__origin__project=project, task=task
    )
    return +Counter(
        {
            "gold sentence": revisions["golden"],
            "saved revision": revisions["saved"],
            "independent version": revisions["entered"],
            "draft": drafts.count(),
        }
    )


def type_uses(project: Project, name: str) -> Counter[str]:
    in_use = set(filter(None, map(rule_set_in_use, layers_in(project))))
    making = sum(_makes(each, name) for each in in_use)
    return stored_uses(project, Task.MLF, name) + Counter({"active rule set": making})


def shape_uses(project: Project, fact_type: FactType) -> Counter[str]:
    """Any rule set that writes the type relies on its shape, in use or not."""
    written = Q(text__regex=rf"(^|\W)({'|'.join(fact_type.names)})\s*\(")
    rule_sets = Counter({"rule set": project.rule_sets.filter(written).count()})
    return stored_uses(project, Task.MLF, fact_type.name) + rule_sets


def _makes(rule_set: RuleSet, name: str) -> bool:
    rules = interpreter_of(rule_set).rule_set.rules
    return any(action.type == name for rule in rules for action in rule.actions)


def in_words(uses: Counter[str]) -> str:
    return str(get_text_list([f"{count:,} {what}{pluralize(count)}" for what, count in uses.items()], "and"))


def uncovered_gold(project: Project) -> dict[str, int]:
    """For each type, the number of gold sentences that do not speak for it."""
    gold = Gold.objects.filter(sentence__corpus__project=project, task=Task.MLF)
    groups = gold.values_list(Cast("revision__covers", TextField())).annotate(Count("pk"))
    counts = [(json.loads(covers), count) for covers, count in groups]
    return {
        name: sum(count for covers, count in counts if name not in covers) for name in inventory_of(project)
    }
