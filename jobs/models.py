"""The Job row is the truth about a job. The broker only carries its id, and may lose or repeat it.

    queued ──claim──► running ──► done
      ▲  ◄───sweep──────┤
      └─────retry───────┴───────► failed, cancelled

Every change of state is an update with the old state as its condition.
"""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from jobs.kinds import find_kind
from projects.models import Project


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = (State.QUEUED, State.RUNNING)
RETRIABLE = (State.FAILED, State.CANCELLED)


class Job(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=40)
    # The subject of a job that must not run beside another of its kind on the same subject.
    key = models.CharField(max_length=200, blank=True)
    parameters = models.JSONField(default=dict)
    # Long jobs have a queue of their own, and leave a slot of each worker free.
    is_long = models.BooleanField(default=False)
    state = models.CharField(max_length=12, choices=State, default=State.QUEUED, db_index=True)
    # Each claim counts up, which tells an earlier attempt that the job is no longer its own.
    attempt = models.PositiveIntegerField(default=0)
    lost_attempts = models.PositiveIntegerField(default=0)
    # The Celery node that made the latest claim.
    worker = models.TextField(blank=True)

    step = models.TextField(blank=True)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    seconds_left = models.PositiveIntegerField(null=True)
    log = models.TextField(blank=True)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)

    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # These two are by the database's clock, since the workers' clocks may differ.
    sent_at = models.DateTimeField(null=True)
    heartbeat_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "kind", "key"],
                condition=models.Q(state__in=ACTIVE) & ~models.Q(key=""),
                name="one_active_job_a_key",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("jobs:detail", args=[self.project_id, self.pk])

    @property
    def title(self) -> str:
        return kind.title if (kind := find_kind(self.kind)) else self.kind

    @property
    def result_template(self) -> str | None:
        return kind.template if (kind := find_kind(self.kind)) else None

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE

    @property
    def is_retriable(self) -> bool:
        return self.state in RETRIABLE

    @property
    def seconds_taken(self) -> float | None:
        if self.started_at is None:
            return None
        return max((self.finished_at or timezone.now()) - self.started_at, timedelta()).total_seconds()


class Split(models.Model):
    """A step of a job that is being done in parts, and what they share. It lasts until they are merged."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="+")
    # The attempt at the job that is waiting for the parts. Once that has ended, they can do nothing.
    attempt = models.PositiveIntegerField()
    work = models.TextField(help_text="The function that does a part.")
    shared = models.BinaryField()
    digest = models.CharField(max_length=64, help_text="Of the work, what is shared, and the pieces.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "digest"], name="one_split_a_plan")]

    def __str__(self) -> str:
        return f"{self.work} in job {self.job_id}"


class Part(models.Model):
    """It is claimed, kept alive and lost like a job. It has no failed state: then its job fails."""

    split = models.ForeignKey(Split, models.CASCADE, related_name="parts")
    number = models.PositiveIntegerField()
    piece = models.BinaryField()
    state = models.CharField(max_length=12, choices=State, default=State.QUEUED)
    attempt = models.PositiveIntegerField(default=0)
    lost_attempts = models.PositiveIntegerField(default=0)
    worker = models.TextField(blank=True)
    heartbeat_at = models.DateTimeField(null=True)
    share = models.FloatField(default=0, help_text="How much of it is done, from 0 to 1.")
    log = models.TextField(blank=True)
    result = models.BinaryField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["split", "number"], name="one_part_a_number")]

    def __str__(self) -> str:
        return f"part {self.number} of split {self.split_id}"


class Pulse(models.Model):
    """When a worker last ran a tick."""

    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_pulse")]

    def __str__(self) -> str:
        return f"pulse at {self.seen_at}"
