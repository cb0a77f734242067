"""What people decide. No job and no import changes these rows."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from annotator.models.corpora import Sentence, Task
from annotator.models.imports import Import
from annotator.models.suggestions import SuggestionSet


class Annotation(models.Model):
    """One person's work on a sentence and task, or what one import brought for it."""

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="annotations", db_index=False)
    task = models.CharField(max_length=5, choices=Task)
    annotator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    origin = models.ForeignKey(Import, models.CASCADE, null=True, related_name="annotations")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sentence", "task", "annotator"], name="one_annotation_a_person"),
            models.CheckConstraint(
                condition=models.Q(annotator=None) ^ models.Q(origin=None), name="annotated_or_imported"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.task} of sentence {self.sentence_id}"


class Revision(models.Model):
    """One save. Revisions are only ever added.

    `covers` lists the fact types that an MLF speaks for. `suggested` is what the person was offered.
    `kept`, `dropped` and `added` count facts or roles, as `annotator.acceptance` explains.
    """

    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="revisions")
    content = models.JSONField()
    covers = models.JSONField(null=True)
    suggestion_set = models.ForeignKey(SuggestionSet, models.RESTRICT, null=True, related_name="+")
    suggested = models.JSONField(null=True)
    kept = models.PositiveIntegerField(null=True)
    dropped = models.PositiveIntegerField(null=True)
    added = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"revision {self.pk}"


class Gold(models.Model):
    """The revision that counts for a sentence and task."""

    class Origin(models.TextChoices):
        IMPORTED = "imported"
        ACCEPTED = "accepted", "Accepted as suggested"
        CORRECTED = "corrected"
        AGREED = "agreed"
        ADJUDICATED = "adjudicated"

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="gold", db_index=False)
    task = models.CharField(max_length=5, choices=Task)
    revision = models.ForeignKey(Revision, models.RESTRICT, related_name="gold")
    origin = models.CharField(max_length=12, choices=Origin)
    chosen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "task"], name="one_gold_a_task")]

    def __str__(self) -> str:
        return f"gold {self.task} of sentence {self.sentence_id}"


class Draft(models.Model):
    """A person's unfinished work, which nobody else sees and nothing learns from.

    It never changes: a later draft has a new `key` and names those that it replaces, so no tab overwrites
    work that it has not seen. `version` is the gold that it builds on; `written_at` is the browser's time.
    """

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="drafts", db_index=False)
    task = models.CharField(max_length=5, choices=Task)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.SlugField(db_index=False)
    content = models.JSONField()
    version = models.PositiveBigIntegerField()
    written_at = models.DateTimeField()

    class Meta:
        ordering = ["written_at"]
        constraints = [
            models.UniqueConstraint(fields=["sentence", "task", "user", "key"], name="one_draft_a_key")
        ]

    def __str__(self) -> str:
        return f"draft {self.task} of sentence {self.sentence_id}"


class Flag(models.Model):
    """A person's report that a sentence needs a curator's attention. It is open until `resolved_at`."""

    class Kind(models.TextChoices):
        WRONG_TREE = "tree", "The tree is wrong"
        BROKEN_TEXT = "text", "The text is broken"
        TO_DISCUSS = "discuss", "To discuss"

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="flags")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.WRONG_TREE)
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    resolved_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["sentence", "user", "kind"],
                condition=models.Q(resolved_at=None),
                name="one_open_flag_a_person",
            )
        ]

    def __str__(self) -> str:
        return f"flag on sentence {self.sentence_id}"
