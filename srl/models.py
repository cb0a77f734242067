from django.db import models

from annotator.models import Revision, Sentence, SuggestionSet, Task
from annotator.review.state import review_url
from jobs.models import Job
from projects.models import Project


class RoleModel(models.Model):
    """A numbered labeller. Its corpora and method are the parameters of its job, and its scores the result.

    `content`, which is arrays and JSON, is kept only as long as the model's suggestions are.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="role_models")
    number = models.PositiveIntegerField()
    costs = models.CharField(max_length=20)
    approach = models.CharField(max_length=1)
    content = models.BinaryField(null=True)
    trained_on = models.JSONField(help_text="The keys of the sentences that it was trained on.")
    built_from = models.PositiveIntegerField(
        default=0, help_text="How many of them were there at its last full training."
    )
    job = models.OneToOneField(Job, models.RESTRICT, related_name="+")
    suggestion_set = models.OneToOneField(SuggestionSet, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_role_model_a_number")]

    def __str__(self) -> str:
        return f"Role model {self.number} ({self.costs} costs, approach {self.approach})"


class HiddenSet(models.Model):
    """Says which attempt at a job is writing a suggestion set, until that is published."""

    suggestion_set = models.OneToOneField(SuggestionSet, models.CASCADE, related_name="+")
    job = models.ForeignKey(Job, models.CASCADE, related_name="+")
    attempt = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"suggestions from attempt {self.attempt} at job {self.job_id}"


class Doubt(models.Model):
    """A gold label that its neighbours voted against in the latest audit of its corpus."""

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="+")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    predicate = models.PositiveIntegerField()
    token = models.PositiveIntegerField()
    gold = models.TextField()
    voted = models.TextField()
    confidence = models.FloatField(help_text="How likely the voted role is to be right.")

    class Meta:
        ordering = ["-confidence", "id"]

    def __str__(self) -> str:
        return f"{self.gold} or {self.voted} in sentence {self.sentence_id}"

    def get_absolute_url(self) -> str:
        return review_url(self.sentence, Task.ROLES)
