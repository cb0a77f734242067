from django.conf import settings
from django.db import models

from annotator.models import Layer, RuleSet
from jobs.models import Job


class Report(models.Model):
    """How a learned rule set came about. Its comparison with the rules in use is the result of its job."""

    rule_set = models.OneToOneField(RuleSet, models.CASCADE, related_name="report")
    layer = models.ForeignKey(Layer, models.SET_NULL, null=True, related_name="reports")
    job = models.OneToOneField(Job, models.RESTRICT, related_name="+")
    trained_on = models.JSONField(
        help_text="The keys of the sentences that it, or the rules it started from, were learned from."
    )

    def __str__(self) -> str:
        return f"report on {self.rule_set}"


class Scoring(models.Model):
    """A rule set's latest score on held-out gold, with a layer's trees. `score` is `Score.as_json()`."""

    rule_set = models.ForeignKey(RuleSet, models.CASCADE, related_name="scorings")
    layer = models.ForeignKey(Layer, models.CASCADE, related_name="scorings", db_index=False)
    job = models.ForeignKey(Job, models.RESTRICT, related_name="+")
    sentences = models.PositiveIntegerField()
    score = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["layer", "rule_set"], name="one_scoring_a_layer")]

    def __str__(self) -> str:
        return f"score of rule set {self.rule_set_id} on layer {self.layer_id}"


class Pin(models.Model):
    """Relearning leaves a pinned layer the rule set that it has."""

    layer = models.OneToOneField(Layer, models.CASCADE, related_name="pin")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"pin on layer {self.layer_id}"
