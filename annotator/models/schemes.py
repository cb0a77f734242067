from django.db import models

from projects.models import Project


class Scheme(models.Model):
    """A project's fact types, roles and guidelines. Read it through `annotator.schemes`.

    `dropped` names those of the `fact_types` that are kept only so that old rule sets and files can be read.
    """

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    fact_types = models.JSONField()
    dropped = models.JSONField(default=list)
    roles = models.JSONField(default=list)
    guidelines = models.TextField(blank=True, default="")
    guidelines_version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"scheme of project {self.project_id}"


class Roleset(models.Model):
    """What a sense and its roles mean. It has a row for each lemma that evokes it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="rolesets", db_index=False)
    lemma = models.TextField()
    sense = models.TextField()
    meaning = models.TextField()
    roles = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "lemma", "sense"], name="one_roleset_a_sense")
        ]

    def __str__(self) -> str:
        return self.sense
