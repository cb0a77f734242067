"""What people say about a sentence."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from annotator.models.corpora import Sentence


class Thread(models.Model):
    """One question about a sentence, which `user` raised. It is open until `resolved_at`."""

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="threads")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    resolved_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"thread on sentence {self.sentence_id}"


class Comment(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="comments")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text
