"""One change to the gold of many sentences. `annotator.corrections` has the rules."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from annotator.models.annotations import Gold, Revision
from annotator.models.corpora import Sentence, Task
from projects.models import Project


class Correction(models.Model):
    """`asked` holds the search and the change as the curator wrote them, for the record only.

    `without_gold` counts the sentences in which only a suggestion matched.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="corrections")
    task = models.CharField(max_length=5, choices=Task)
    asked = models.JSONField()
    without_gold = models.PositiveIntegerField(default=0)
    curator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    applied_at = models.DateTimeField(null=True)
    undone_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    undone_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Correction {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("annotator:correction", args=[self.project_id, self.pk])

    @property
    def state(self) -> str:
        return "undone" if self.undone_at else "applied" if self.applied_at else "previewed"

    @property
    def steps(self) -> list[tuple[str, str]]:
        """What was asked, with the change last. PostgreSQL does not keep the order of JSON's keys."""
        return sorted(self.asked.items(), key=lambda item: (item[0] == "to", item[0] == "remedy", item[0]))


class Change(models.Model):
    """What a correction does to one sentence, whose gold was `before` and had this `origin`.

    `content` is what was previewed, and `after` the revision made of it. `reason` says why it was skipped.
    """

    class State(models.TextChoices):
        PLANNED = "planned", "Will change"
        SKIPPED = "skipped"
        APPLIED = "applied", "Changed"
        UNDONE = "undone", "Restored"
        KEPT = "kept", "Not restored"

    correction = models.ForeignKey(Correction, models.CASCADE, related_name="changes", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State)
    reason = models.TextField(blank=True)
    before = models.ForeignKey(Revision, models.RESTRICT, related_name="+")
    origin = models.CharField(max_length=12, choices=Gold.Origin)
    content = models.JSONField(null=True)
    after = models.ForeignKey(Revision, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["correction", "sentence"], name="one_change_a_sentence")
        ]

    def __str__(self) -> str:
        return f"change to sentence {self.sentence_id}"
