"""What an admin uploaded. It is kept, so that any worker can read it and a file can leave as it came."""

import zlib

from django.conf import settings
from django.db import models

from projects.models import Project


class Import(models.Model):
    """Rows that an import writes stay hidden until it is `published`.

    `pipeline` names the spaCy pipeline that makes the trees, where the files do not bring them.
    With `again`, the admin knows that a corpus may have these files already.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=200)
    encoding = models.CharField(max_length=40, blank=True)
    pipeline = models.CharField(max_length=200, blank=True)
    target = models.ForeignKey("annotator.Corpus", models.SET_NULL, null=True, related_name="+")
    again = models.BooleanField(default=False)
    published = models.BooleanField(default=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Upload(models.Model):
    """It is stored compressed, since the database's driver copies a value several times."""

    origin = models.ForeignKey(Import, models.CASCADE, related_name="uploads")
    name = models.TextField()
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField(default=0)
    compressed = models.BinaryField()

    def __str__(self) -> str:
        return self.name

    @property
    def content(self) -> bytes:
        return zlib.decompress(self.compressed, bufsize=self.size)
