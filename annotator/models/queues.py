"""Who works on which sentence. Only assignments are a record: the other rows can be made again."""

from django.conf import settings
from django.db import models

from annotator.models.corpora import Corpus, Sentence, Task
from annotator.models.suggestions import SuggestionSet
from annotator.models.team import Plan


class Assignment(models.Model):
    """Sentences of one corpus for one person. People who have the same sentence share the work."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="assignments")
    task = models.CharField(max_length=5, choices=Task)
    assignee = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    title = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title


class AssignedSentence(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="sentences", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "sentence"], name="assigned_once")]

    def __str__(self) -> str:
        return f"sentence {self.sentence_id} in assignment {self.assignment_id}"


class Queue(models.Model):
    """Whoever changes its tickets or claims locks this row first.

    `order` and `ranked_by` say what the ranks of its tickets follow.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="queues", db_index=False)
    task = models.CharField(max_length=5, choices=Task)
    order = models.CharField(max_length=12, choices=Plan.Order, default=Plan.Order.DOCUMENT)
    ranked_by = models.ForeignKey(SuggestionSet, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "task"], name="one_queue_a_task")]

    def __str__(self) -> str:
        return f"queue for {self.task} in corpus {self.corpus_id}"


class Ticket(models.Model):
    """A sentence that may need work, for one `assignee` or for anyone. It spares "next" a search.

    `begun_by` made the first entry of its round. `lacking` is the fact type that its gold is queued for.
    """

    queue = models.ForeignKey(Queue, models.CASCADE, related_name="tickets", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="+")
    assignee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False
    )
    begun_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False
    )
    rank = models.PositiveIntegerField()
    lacking = models.TextField(null=True)  # noqa: DJ001

    class Meta:
        indexes = [models.Index(fields=["queue", "assignee", "begun_by", "rank"], name="tickets_in_order")]

    def __str__(self) -> str:
        return f"ticket for sentence {self.sentence_id}"


class Claim(models.Model):
    """A person's hold on a sentence, until `expires_at`.

    `follows` is the key of the sentence that was on their screen when they fetched this one ahead.
    A `skipped` sentence is free for others, and the row only keeps it from coming straight back.
    """

    queue = models.ForeignKey(Queue, models.CASCADE, related_name="claims", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="+")
    follows = models.PositiveBigIntegerField(null=True)
    skipped = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["queue", "user", "sentence"], name="one_claim_a_person")
        ]

    def __str__(self) -> str:
        return f"claim on sentence {self.sentence_id}"
