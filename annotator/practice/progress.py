"""How people's practice is going."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.models import User

from annotator.models import Attempt, Task
from annotator.practice.feedback import score_of
from projects.models import Project
from projects.permissions import Action, may

RECENT = 10


@dataclass(frozen=True)
class PracticeProgress:
    """The scores are F1, over all attempts and over the `RECENT` last."""

    user: str
    task: Task
    sentences: int
    score: float
    recent_score: float
    last_at: datetime


def practice_progress(project: Project, reader: User) -> list[PracticeProgress]:
    """The reader's own, or for a curator everyone's."""
    attempts = Attempt.objects.filter(sentence__corpus__project=project).select_related("user")
    if not may(reader, project, Action.CURATE):
        attempts = attempts.filter(user=reader)
    grouped = defaultdict(list)
    for attempt in attempts:
        grouped[attempt.user.username, attempt.task].append(attempt)
    return [
        PracticeProgress(name, Task(task), len(own), _score(own), _score(own[-RECENT:]), own[-1].created_at)
        for (name, task), own in sorted(grouped.items())
    ]


def _score(attempts: list[Attempt]) -> float:
    counts = [(attempt.right, attempt.missed, attempt.extra) for attempt in attempts]
    return score_of(*map(sum, zip(*counts, strict=True)))
