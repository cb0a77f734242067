from django.db import models

from jobs.models import Job
from projects.models import Project


class RoleModel(models.Model):
    """A numbered labeller, stored as arrays and JSON. Its scores are the result of its job."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="role_models")
    number = models.PositiveIntegerField()
    costs = models.CharField(max_length=20)
    approach = models.CharField(max_length=1)
    content = models.BinaryField()
    trained_on = models.JSONField(help_text="The keys of the sentences that it was trained on.")
    job = models.OneToOneField(Job, models.RESTRICT, related_name="+")

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_role_model_a_number")]

    def __str__(self) -> str:
        return f"Role model {self.number} ({self.costs} costs, approach {self.approach})"
