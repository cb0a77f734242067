"""Giving sentences to certain people, and taking them back."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User
from django.db.models import Count, Exists, IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from annotator.inserting import insert
from annotator.models import (
    Annotation,
    AssignedSentence,
    Assignment,
    Claim,
    Corpus,
    Sentence,
)
from annotator.queues.tickets import batches, deal, locked_queue, unfinished
from projects.models import Project
from projects.permissions import Action, may
from treebank.errors import WorkbenchError


def assign(
    project: Project, task: str, people: Sequence[User], sentences: Iterable[int], title: str
) -> list[Assignment]:
    """One assignment for each person and corpus. Each sentence goes to whichever of them asks first."""
    for person in people:
        if not may(person, project, Action.ANNOTATE):
            raise WorkbenchError(f"{person} may not annotate in this project.")
    by_corpus = defaultdict(list)
    for batch in batches(set(sentences)):
        for key, corpus in Sentence.objects.filter(pk__in=batch).values_list("pk", "corpus"):
            by_corpus[corpus].append(key)
    corpora = project.corpora.filter(pk__in=by_corpus)
    if not corpora:
        raise WorkbenchError("There are no such sentences, so nothing was assigned.")
    people = list(dict.fromkeys(people))
    return [each for corpus in corpora for each in _assign(corpus, task, people, by_corpus[corpus.pk], title)]


def _assign(corpus: Corpus, task: str, people: list[User], keys: list[int], title: str) -> list[Assignment]:
    """A batch at a time, so that a large assignment holds up nobody's work."""
    made = [corpus.assignments.create(task=task, assignee=each, title=title) for each in people]
    for batch in batches(keys):
        with locked_queue(corpus.pk, task) as queue:
            for each in made:
                insert(AssignedSentence, [{"sentence_id": key} for key in batch], assignment_id=each.pk)
            deal(queue, batch)
    return made


def withdraw(assignment: Assignment) -> None:
    """Its sentences go back to everyone, or to their other assignees. Work that is done stays."""
    for batch in batches(assignment.sentences.values_list("sentence", flat=True)):
        with locked_queue(assignment.corpus_id, assignment.task) as queue:
            assignment.sentences.filter(sentence__in=batch).delete()
            deal(queue, batch)
    assignment.delete()


def release_person(project: Project, user: User) -> None:
    """Free all that was set aside for someone, if they may no longer annotate."""
    if not may(user, project, Action.ANNOTATE):
        for assignment in Assignment.objects.filter(corpus__project=project, assignee=user):
            withdraw(assignment)
        Claim.objects.filter(queue__corpus__project=project, user=user).delete()


def assignments_in(project: Project) -> QuerySet[Assignment]:
    """Each with its `size`, how many sentences its assignee has `saved`, and how many are `waiting`."""
    sentence, task, person = map(OuterRef, ("sentence", "assignment__task", "assignment__assignee"))
    saved = Exists(Annotation.objects.filter(sentence=sentence, task=task, annotator=person))
    waiting = Exists(unfinished().filter(sentence=sentence, queue__task=task, assignee=person))
    return (
        Assignment.objects.filter(corpus__project=project)
        .select_related("corpus", "assignee")
        .annotate(size=_count(), saved=_count(saved), waiting=_count(waiting))
    )


def _count(*conditions: Exists) -> Coalesce:
    rows = AssignedSentence.objects.filter(*conditions, assignment=OuterRef("pk")).values("assignment")
    return Coalesce(Subquery(rows.annotate(count=Count("*")).values("count"), IntegerField()), 0)
