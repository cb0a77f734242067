"""Whole projects on their way out and in. `workbench.transfer` has the rules."""

from django.db import models

from annotator.models import StoredFile
from jobs.models import Job
from projects.models import Project


class ProjectFile(models.Model):
    """A project's latest export."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    file = models.OneToOneField(StoredFile, models.CASCADE, related_name="+")
    written_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"export of project {self.project_id}"


class Arrival(models.Model):
    """While a project has this row, it is being imported, and only that job can be seen of it.

    A `trusted` file comes from someone who runs the server. `accounts` are the keys of the users made for it.
    """

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    file = models.OneToOneField(StoredFile, models.CASCADE, related_name="+")
    file_name = models.TextField()
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    trusted = models.BooleanField()
    match_accounts = models.BooleanField()
    accounts = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"arrival of project {self.project_id}"
