"""What machines propose. Suggestions can be thrown away; the record of where they came from stays."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from annotator.models.corpora import Corpus, Layer, Sentence, Task
from projects.models import Project


class RuleSet(models.Model):
    """A numbered text in the rule language, which never changes."""

    class Origin(models.TextChoices):
        STARTER = "starter"
        WRITTEN = "written"
        LEARNED = "learned"

    project = models.ForeignKey(Project, models.CASCADE, related_name="rule_sets")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    origin = models.CharField(max_length=10, choices=Origin)
    text = models.TextField()
    rule_count = models.PositiveIntegerField()
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_rule_set_a_number")]

    def __str__(self) -> str:
        return f"Rule set {self.number} ({self.name})"

    def get_absolute_url(self) -> str:
        return reverse("learner:rule-set", args=[self.project_id, self.number])


class SuggestionSet(models.Model):
    """What one rule set or role model, named in `source`, suggests for a layer.

    A set has no source while a job is still writing it.
    """

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="suggestion_sets")
    task = models.CharField(max_length=5, choices=Task)
    source = models.TextField()
    rule_set = models.ForeignKey(RuleSet, models.RESTRICT, null=True, related_name="suggestion_sets")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.source

    def put_to_use(self) -> None:
        Setup.objects.filter(layer=self.layer_id, task=self.task).update(suggestion_set=self)


class Suggestion(models.Model):
    """Each row of `confidence` ends in a probability: for roles it is [predicate, token, probability]."""

    suggestion_set = models.ForeignKey(
        SuggestionSet, models.CASCADE, related_name="suggestions", db_index=False
    )
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="suggestions")
    content = models.JSONField()
    confidence = models.JSONField(default=list)
    lowest_confidence = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["suggestion_set", "sentence"], name="one_suggestion_a_set")
        ]

    def __str__(self) -> str:
        return f"suggestion for sentence {self.sentence_id}"


class Setup(models.Model):
    """The layer and the suggestions that a corpus has in use for a task."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="setups", db_index=False)
    task = models.CharField(max_length=5, choices=Task)
    layer = models.ForeignKey(Layer, models.RESTRICT, related_name="+")
    suggestion_set = models.ForeignKey(SuggestionSet, models.RESTRICT, null=True, related_name="setups")
    # Since beat last looked. It spares each tick from counting the gold of every corpus.
    gold_changed = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "task"], name="one_setup_a_task")]

    def __str__(self) -> str:
        return f"{self.task} in corpus {self.corpus_id}"
