"""A project's rule sets, and putting one to use."""

from functools import lru_cache
from threading import Lock

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet

from annotator.models import Layer, RuleSet, SuggestionSet, Task
from annotator.schemes import extend_scheme, scheme_of
from jobs.models import Job
from jobs.operations import start_job
from mlf import declarations, rules, starters
from mlf.inventory import FactType
from mlf.rules.respelling import respelled
from projects.models import Project

_reading = Lock()


def read_rules(project: Project, text: str, name: str = "") -> rules.RuleSet:
    return rules.parse(text, name, scheme_of(project).known_types)


def rules_of(project: Project, rule_set: RuleSet | None) -> rules.RuleSet:
    """The parsed rule set, which is kept for the next time. None has no rules."""
    return interpreter_of(rule_set).rule_set if rule_set else read_rules(project, "")


def text_of(rule_set: RuleSet) -> str:
    """As people read and edit it: with each fact type under its present name."""
    return _respelled(rule_set.text, _known_types(rule_set))


def rule_file(rule_set: RuleSet) -> str:
    """The text, with the declarations that it takes from the project, so that it also runs elsewhere."""
    inventory = rules_of(rule_set.project, rule_set).inventory
    text = text_of(rule_set)
    own = text.splitlines()
    needed = map(declarations.render, declarations.beyond_default(inventory))
    return "".join(f"{line}\n" for line in needed if line not in own) + text


def interpreter_of(rule_set: RuleSet) -> rules.Interpreter:
    text, fact_types = rule_set.text, _known_types(rule_set)
    # Learned rules can take seconds to read. After a promotion, each thread would do so at the same time.
    with _reading:
        return interpreter_for(text, fact_types)


def _known_types(rule_set: RuleSet) -> tuple[FactType, ...]:
    return tuple(scheme_of(rule_set.project_id).known_types.values())


@lru_cache(maxsize=8)
def _respelled(text: str, fact_types: tuple[FactType, ...]) -> str:
    return respelled(text, {each.name: each for each in fact_types})


@lru_cache(maxsize=8)
def _parsed(text: str, fact_types: tuple[FactType, ...]) -> rules.RuleSet:
    return rules.parse(text, inventory={each.name: each for each in fact_types})


@lru_cache(maxsize=8)
def interpreter_for(text: str, fact_types: tuple[FactType, ...]) -> rules.Interpreter:
    return rules.Interpreter(_parsed(text, fact_types))


def add_rule_set(
    project: Project, name: str, origin: str, text: str, parsed: rules.RuleSet, user: User | None = None
) -> RuleSet:
    """Store the text under the next number. It comes `parsed`, as parsing is too slow for a transaction."""
    with transaction.atomic():
        # This also locks the scheme's row, so that no two rule sets get one number.
        extend_scheme(project, parsed.inventory.values())
        latest = project.rule_sets.aggregate(number=Max("number", default=0))["number"]
        return project.rule_sets.create(
            number=latest + 1,
            name=name,
            origin=origin,
            text=text,
            rule_count=len(parsed.rules),
            created_by=user,
        )


def starter_rule_set(project: Project, name: str) -> RuleSet:
    text = starters.text(name)
    if stored := project.rule_sets.filter(origin=RuleSet.Origin.STARTER, text=text).first():
        return stored
    parsed = _parsed(text, tuple(scheme_of(project).known_types.values()))
    return add_rule_set(project, name, RuleSet.Origin.STARTER, text, parsed)


def layers_in(project: Project) -> QuerySet[Layer]:
    """The layers that a rule set can be put to use on."""
    published = Layer.objects.filter(corpus__project=project.pk, pending=None)
    return published.select_related("corpus").order_by("corpus", "pk")


def rule_set_in_use(layer: Layer) -> RuleSet | None:
    uses = layer.suggestion_sets.filter(task=Task.MLF).select_related("rule_set").defer("rule_set__text")
    latest = uses.order_by("pk").last()
    return latest.rule_set if latest else None


def use_rule_set(layer: Layer, rule_set: RuleSet, user: User | None = None) -> Job:
    """Switch the layer's suggestions at once, and start the job that works them out in advance."""
    with transaction.atomic():
        suggestion_set = SuggestionSet.objects.create(
            layer=layer, task=Task.MLF, source=str(rule_set), rule_set=rule_set
        )
        suggestion_set.put_to_use()
        return start_job(rule_set.project, "interpret", {"suggestion_set": suggestion_set.pk}, user)
