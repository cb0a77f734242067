"""What a person could do next in a project, most pressing first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Count
from django.template.defaultfilters import pluralize
from django.urls import reverse

from annotator.models import Annotation, Draft, Flag, Task
from annotator.progress import CorpusProgress
from annotator.queues.tickets import unfinished
from annotator.review.state import review_url
from projects.models import Project
from projects.permissions import Action, allowed_actions

MOST_STEPS = 4


class Step(NamedTuple):
    title: str
    reason: str
    url: str


def next_steps(project: Project, user: User, corpora: Sequence[CorpusProgress]) -> list[Step]:
    allowed = allowed_actions(user, project)
    steps: list[Step] = []
    # Anyone can annotate, but disputes and flags wait for a curator.
    if Action.CURATE in allowed:
        steps += _deciding(project, corpora)
    if Action.ANNOTATE in allowed:
        steps += _annotating(project, user, corpora)
    if Action.CURATE in allowed:
        steps += _curating(project, corpora)
    if Action.MANAGE in allowed:
        steps += _managing(project, corpora)
    browse = Step("Browse the sentences", "Each opens with its tree and meaning.", _url("sentences", project))
    return steps[:MOST_STEPS] or [browse, _guide(project)]


def _annotating(project: Project, user: User, corpora: Sequence[CorpusProgress]) -> Iterator[Step]:
    drafts = Draft.objects.filter(user=user, sentence__corpus__project=project)
    if draft := drafts.select_related("sentence__corpus").last():
        reason = f"Sentence {draft.sentence.number:,} of {draft.sentence.corpus} has unsaved edits."
        yield Step("Finish your draft", reason, review_url(draft.sentence, draft.task))
    yield from _own_queues(project, user)
    own = Annotation.objects.filter(annotator=user, sentence__corpus__project=project)
    latest = own.values_list("sentence__corpus", "task").last()
    if waiting := [(each.corpus, task) for each in corpora for task in each.tasks if task.to_annotate]:
        corpus, task = max(
            waiting, key=lambda pair: ((pair[0].pk, pair[1].task) == latest, bool(pair[1].suggestions))
        )
        title = "Go on annotating" if latest else "Start annotating"
        reason = f"{corpus}, {task.task.label}: {_counted(task.to_annotate, 'sentence')} waiting."
        yield Step(title, reason, _url("next", project, corpus.pk, task.task))
        if not latest:
            yield _guide(project)


def _own_queues(project: Project, user: User) -> Iterator[Step]:
    tickets = unfinished().filter(queue__corpus__project=project)
    for title, chosen, what in (
        ("Do your assignment", tickets.filter(assignee=user), "assigned to you"),
        (
            "Complete older gold",
            tickets.filter(assignee=None, lacking__isnull=False),
            "queued for a new type",
        ),
    ):
        queues = chosen.values_list("queue__corpus", "queue__corpus__name", "queue__task")
        for corpus, name, task, count in queues.annotate(Count("pk")).order_by(
            "queue__corpus", "queue__task"
        )[:2]:
            reason = f"{name}, {Task(task).label}: {_counted(count, 'sentence')} {what}."
            yield Step(title, reason, _url("next", project, corpus, task))


def _deciding(project: Project, corpora: Sequence[CorpusProgress]) -> Iterator[Step]:
    if count := sum(task.disputed for each in corpora for task in each.tasks):
        reason = f"The annotators differ on {_counted(count, 'sentence')}."
        yield Step("Decide the disputes", reason, _url("disputes", project))
    flags = Flag.objects.filter(sentence__corpus__project=project, resolved_at=None)
    if count := flags.values("sentence").distinct().count():
        reason = f"{_counted(count, 'sentence')} flagged."
        yield Step("Look at the flags", reason, f"{_url('discussions', project)}?show=flags")


def _curating(project: Project, corpora: Sequence[CorpusProgress]) -> Iterator[Step]:
    tasks = [task for each in corpora for task in each.tasks]
    roles = [task for task in tasks if task.task == Task.ROLES]
    if any(task.gold and task.waiting and not task.suggestions for task in roles):
        reason = "There are gold roles to learn from, and sentences without suggested ones."
        yield Step("Train a role model", reason, reverse("srl:roles", args=[project.pk]))
    if any(task.gold and not task.waiting for task in tasks):
        yield Step("Export the gold", "A corpus is complete for a task.", _url("exports", project))


def _managing(project: Project, corpora: Sequence[CorpusProgress]) -> Iterator[Step]:
    for each in corpora:
        if any(task.task == Task.MLF and task.waiting and not task.suggestions for task in each.tasks):
            reason = f"No rule set suggests facts for {each.corpus}."
            yield Step("Choose rules", reason, reverse("learner:rules", args=[project.pk]))
            break
    if project.memberships.count() < 2:
        reason = "Nobody else is in this project yet."
        yield Step("Invite annotators", reason, reverse("projects:members", args=[project.pk]))


def _guide(project: Project) -> Step:
    return Step("Read the guide", "The fact types and conventions, with examples.", _url("guide", project))


def _url(name: str, project: Project, *arguments: object) -> str:
    return reverse(f"annotator:{name}", args=[project.pk, *arguments])


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"
