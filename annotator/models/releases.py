"""Frozen gold. A release refers to no corpus, sentence or scheme, so nothing done to those can alter it."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from projects.models import Project


class StoredFile(models.Model):
    """A file of any size, in pieces. Unless it is `kept`, it is unfinished or no longer wanted."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    kept = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.sha256


class Piece(models.Model):
    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="pieces", db_index=False)
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["file", "number"], name="one_piece_a_number")]

    def __str__(self) -> str:
        return f"piece {self.number} of file {self.file_id}"


class Release(models.Model):
    """`card` repeats the zip's `card.json`. The row never changes."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="releases")
    name = models.CharField(max_length=100)
    file = models.OneToOneField(StoredFile, models.RESTRICT, related_name="+")
    card = models.JSONField()
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_release_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("annotator:release", args=[self.project_id, self.pk])
