from django.db import models

from annotator.models import Layer, RuleSet
from jobs.models import Job


class Report(models.Model):
    """How a learned rule set came about. Its scores are the result of its job."""

    rule_set = models.OneToOneField(RuleSet, models.CASCADE, related_name="report")
    layer = models.ForeignKey(Layer, models.SET_NULL, null=True, related_name="reports")
    job = models.OneToOneField(Job, models.RESTRICT, related_name="+")
    trained_on = models.JSONField(help_text="The keys of the sentences that it was learned from.")

    def __str__(self) -> str:
        return f"report on {self.rule_set}"
