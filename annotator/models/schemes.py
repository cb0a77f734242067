from django.db import models

from projects.models import Project


class Scheme(models.Model):
    """A project's fact types and roles. Read and extend it through `annotator.schemes`."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    fact_types = models.JSONField()
    roles = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"scheme of project {self.project_id}"
