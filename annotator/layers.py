"""A corpus's layers, and which of them each task uses."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, QuerySet

from annotator.models import Corpus, Layer, RuleSet, Setup, SuggestionSet, Task
from annotator.rule_sets import layers_in, rule_set_in_use, starter_rule_set
from projects.models import Project


@dataclass(frozen=True)
class LayerUse:
    """`suggestions` names the rule set or role model that comes with the layer for this task."""

    task: Task
    in_use: bool
    suggestions: str | None


@dataclass(frozen=True)
class LayerState:
    layer: Layer
    sentences: int
    tasks: list[LayerUse]

    @property
    def missing(self) -> int:
        return self.layer.corpus.sentence_count - self.sentences

    @property
    def coverage(self) -> float:
        return self.sentences / self.layer.corpus.sentence_count


def layers_of(corpus: Corpus) -> QuerySet[Layer]:
    """Oldest first, without those that a job is still writing."""
    return corpus.layers.filter(pending=None)


def describe_layers(corpus: Corpus) -> list[LayerState]:
    in_use = dict(corpus.setups.values_list("task", "layer"))

    def use(layer: Layer, task: Task) -> LayerUse:
        suggestions = _latest_suggestions(layer, task)
        return LayerUse(task, in_use[task] == layer.pk, suggestions.source if suggestions else None)

    return [
        LayerState(layer, layer.parse_count, [use(layer, task) for task in Task])
        for layer in layers_of(corpus).annotate(parse_count=Count("parses")).order_by("pk")
    ]


@transaction.atomic
def use_layer(layer: Layer, task: str) -> None:
    """Show this layer's trees for the task, and the suggestions last made on them. Annotations stay."""
    setup = Setup.objects.select_for_update().get(corpus=layer.corpus_id, task=task)
    setup.layer, setup.suggestion_set = layer, _latest_suggestions(layer, task)
    setup.save(update_fields=["layer", "suggestion_set"])


def first_rule_set(project: Project, layer: Layer) -> RuleSet | None:
    """For a new layer: what the project already uses on trees of this kind, else their starter set."""
    if not layer.starter:
        return None
    sibling = layers_in(project).filter(starter=layer.starter).last()
    return (sibling and rule_set_in_use(sibling)) or starter_rule_set(project, layer.starter)


def _latest_suggestions(layer: Layer, task: str) -> SuggestionSet | None:
    return layer.suggestion_sets.filter(task=task).exclude(source="").order_by("pk").last()
