"""Sentences own their words; layers own everything that a treebank or parser says about them."""

from django.db import models
from django.urls import reverse

from annotator.models.imports import Import, Upload
from projects.models import Deletable, Project


class Task(models.TextChoices):
    MLF = "mlf", "MLF"
    ROLES = "roles", "Roles"


class Split(models.TextChoices):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


class Corpus(Deletable):
    """`project` is empty during the import and after deletion, so no query from a project can see it then.

    Its `origin` always knows the project.
    """

    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="corpora")
    origin = models.ForeignKey(Import, models.CASCADE, related_name="corpora")
    name = models.CharField(max_length=200)
    sentence_count = models.PositiveIntegerField(default=0)
    token_count = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "corpora"
        constraints = [
            *Deletable.Meta.constraints,
            models.CheckConstraint(
                condition=models.Q(project=None) | models.Q(deleted_at=None), name="deleted_is_hidden"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('annotator:sentences', args=[self.project_id])}?corpus={self.pk}"


def corpora_in_use() -> models.QuerySet[Corpus]:
    """Of all projects: those that periodic work may touch."""
    return Corpus.objects.filter(project__isnull=False, project__deleted_at=None)


class Layer(models.Model):
    """One analysis of a corpus. `starter` names the starter rule set that fits its labels, if any does.

    It may lack some sentences. While an import is adding it to a corpus, it is hidden, and `pending` is that.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="layers")
    name = models.CharField(max_length=200)
    starter = models.CharField(max_length=40, blank=True)
    pending = models.ForeignKey(Import, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class CorpusFile(models.Model):
    """A file that gave a layer its trees: an upload, or a member of an uploaded archive."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="files")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files")
    name = models.TextField()
    format = models.CharField(max_length=20)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Sentence(models.Model):
    """`number` counts through the corpus; `name` (its id there) and `position` are those in its `file`.

    `length` and `words` repeat `forms`, for the database to sort and search by.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="sentences", db_index=False)
    number = models.PositiveIntegerField()
    file = models.TextField()
    name = models.TextField()
    position = models.PositiveIntegerField()
    document = models.TextField()
    split = models.CharField(max_length=5, choices=Split)
    forms = models.JSONField()
    length = models.PositiveIntegerField(default=0)
    words = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "number"], name="one_sentence_a_number")]

    def __str__(self) -> str:
        return " ".join(self.forms)


class Parse(models.Model):
    """A sentence in one layer: `analysis` as `annotator.stored` lays it out, `source` as the file had it."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="parses", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="parses")
    analysis = models.JSONField()
    format = models.CharField(max_length=20)
    source = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["layer", "sentence"], name="one_parse_a_layer")]

    def __str__(self) -> str:
        return f"sentence {self.sentence_id} in layer {self.layer_id}"
