"""Practice on sentences that have gold. Nothing but a person's progress is worked out from these rows."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from annotator.models.corpora import Sentence, Task


class Attempt(models.Model):
    """How a person's first answer compared with the gold of that moment, in facts or roles."""

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="attempts", db_index=False)
    task = models.CharField(max_length=5, choices=Task)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    right = models.PositiveIntegerField()
    missed = models.PositiveIntegerField()
    extra = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["sentence", "task", "user"], name="one_attempt_a_person")
        ]

    def __str__(self) -> str:
        return f"attempt at the {self.task} of sentence {self.sentence_id}"
