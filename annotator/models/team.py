"""Several people on one sentence. `annotator.rounds` has the rules."""

from django.conf import settings
from django.db import models

from annotator.models.annotations import Revision
from annotator.models.corpora import Corpus, Sentence, Task

MOST_ANNOTATORS = 5


class Plan(models.Model):
    """How a corpus is worked through for a task. Without one, one person a sentence, in document order.

    The shares are percentages: `double_share` of the sentences, and `unassisted_share` of those.
    """

    class Order(models.TextChoices):
        DOCUMENT = "document", "Document order"
        INFORMATIVE = "informative", "Most informative first"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="plans", db_index=False)
    task = models.CharField(max_length=5, choices=Task)
    order = models.CharField(max_length=12, choices=Order, default=Order.DOCUMENT)
    double_share = models.PositiveSmallIntegerField(default=0)
    annotators = models.PositiveSmallIntegerField(default=2)
    unassisted_share = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["corpus", "task"], name="one_plan_a_task"),
            models.CheckConstraint(
                condition=models.Q(double_share__lte=100, unassisted_share__lte=100), name="shares_in_percent"
            ),
            models.CheckConstraint(
                condition=models.Q(annotators__range=(2, MOST_ANNOTATORS)), name="several_annotators"
            ),
        ]

    def __str__(self) -> str:
        return f"plan for {self.task} in corpus {self.corpus_id}"


class Round(models.Model):
    """A sentence that `size` people annotate apart, with suggestions if it is `assisted`."""

    class State(models.TextChoices):
        OPEN = "open"
        DISPUTED = "disputed"
        AGREED = "agreed"
        DECIDED = "decided"

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="rounds", db_index=False)
    task = models.CharField(max_length=5, choices=Task)
    size = models.PositiveSmallIntegerField()
    assisted = models.BooleanField()
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "task"], name="one_round_a_task")]

    def __str__(self) -> str:
        return f"round for {self.task} of sentence {self.sentence_id}"


class Entry(models.Model):
    """One person's independent version. It outlasts the round, since agreement is measured on it."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="entries", db_index=False)
    annotator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    revision = models.ForeignKey(Revision, models.RESTRICT, related_name="entries")

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["round", "annotator"], name="one_entry_a_person")]

    def __str__(self) -> str:
        return f"entry in round {self.round_id}"
