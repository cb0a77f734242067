"""The scores of rule sets, and which of them a layer keeps."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Min, Q, QuerySet

from annotator.layers import layers_of
from annotator.models import Corpus, Layer, RuleSet, Task
from annotator.rule_sets import rule_set_in_use, use_rule_set
from jobs.models import Job, State
from learner.models import Pin, Report
from treebank.errors import WorkbenchError


class Outcome(StrEnum):
    """What became of a newly learned rule set."""

    PROMOTED = "promoted"
    UNTESTED = "untested"
    NO_BETTER = "no better"
    PINNED = "pinned"
    OVERTAKEN = "overtaken"


def promote(layer: Layer, rule_set: RuleSet, beaten: RuleSet | None) -> Outcome:
    """Use the rule set in place of the one that it has beaten, unless a person has decided otherwise."""
    with transaction.atomic():
        _lock(layer)
        if is_pinned(layer):
            return Outcome.PINNED
        if rule_set_in_use(layer) != beaten:
            return Outcome.OVERTAKEN
        use_rule_set(layer, rule_set)
        return Outcome.PROMOTED


def is_pinned(layer: Layer) -> bool:
    return Pin.objects.filter(layer=layer).exists()


@transaction.atomic
def pin(layer: Layer, user: User | None = None) -> None:
    _lock(layer)
    Pin.objects.get_or_create(layer=layer, defaults={"created_by": user})


def unpin(layer: Layer) -> None:
    Pin.objects.filter(layer=layer).delete()


@transaction.atomic
def roll_back(layer: Layer, user: User | None = None) -> Job:
    """Return to the previous rule set, and pin it, or the next relearning might undo this."""
    pin(layer, user)
    if (previous := previous_rule_set(layer)) is None:
        raise WorkbenchError("There is nothing to roll back to: this layer had no earlier rule set.")
    return use_rule_set(layer, previous, user)


def previous_rule_set(layer: Layer) -> RuleSet | None:
    """What the layer had before it first got the rule set in use, so that each rollback goes further back."""
    uses = layer.suggestion_sets.filter(task=Task.MLF).order_by("pk")
    first = uses.filter(rule_set=rule_set_in_use(layer)).aggregate(key=Min("pk", default=0))["key"]
    before = uses.filter(pk__lt=first).select_related("rule_set").defer("rule_set__text").last()
    return before.rule_set if before else None


def _lock(layer: Layer) -> None:
    Layer.objects.select_for_update(no_key=True).only("pk").get(pk=layer.pk)


def rule_sets_for(layer: Layer) -> QuerySet[RuleSet]:
    """Those that may suit the layer, newest first: the written ones, and any that it learned or used."""
    suiting = (
        Q(origin=RuleSet.Origin.WRITTEN)
        | Q(report__layer=layer)
        | Q(pk__in=layer.suggestion_sets.values("rule_set"))
    )
    return RuleSet.objects.filter(suiting, project__corpora=layer.corpus_id).defer("text")


def seen_by(rule_set: RuleSet | None) -> frozenset[int]:
    """Keys of the sentences that may have taught the rule set, on which a score would flatter it."""
    if rule_set is None:
        return frozenset()
    reports = Report.objects.filter(rule_set=rule_set)
    if rule_set.origin == RuleSet.Origin.WRITTEN and "support:" in rule_set.text:
        # An edited copy of learned rules, which may be any earlier ones.
        reports = Report.objects.filter(
            rule_set__project=rule_set.project_id, rule_set__number__lt=rule_set.number
        )
    return frozenset().union(*reports.values_list("trained_on", flat=True))


def quality_curve(layer: Layer) -> list[tuple[int, float]]:
    """Pairs of gold sentences learned from and held-out F1. The layer's starter set stands at 0."""
    rows = layer.scorings.filter(
        Q(rule_set__report__layer=layer) | Q(rule_set__origin=RuleSet.Origin.STARTER)
    )
    points = rows.order_by("rule_set__number").values_list(
        "rule_set__report__job__result__trained_on", "score__overall__f1"
    )
    return sorted({gold or 0: f1 for gold, f1 in points}.items())


@dataclass(frozen=True)
class LayerScores:
    """`result` is that of the last finished job, and `outdated` if layers or rules have changed since."""

    result: dict[str, Any] | None
    outdated: bool
    latest_job: Job | None


def scores_by_layer(corpus: Corpus) -> LayerScores:
    """Each layer's rule set in use, scored on the same held-out sentences."""
    jobs = Job.objects.filter(project=corpus.project_id, kind="score-layers", parameters__corpus=corpus.pk)
    result = jobs.filter(state=State.DONE).values_list("result", flat=True).first()
    if result is None:
        return LayerScores(None, False, jobs.first())
    in_use = {layer.pk: rule_set_in_use(layer) for layer in layers_of(corpus)}
    now = {key: rule_set and rule_set.number for key, rule_set in in_use.items()}
    then = {each["layer"]: each["rule_set"] for each in result["layers"]}
    return LayerScores(result, now != then, jobs.first())
