"""A remark about a sentence can give away how its author annotated it."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from annotator.models import Round
from annotator.rounds import unsettled
from projects.models import Project
from projects.permissions import Action, may


def silencing_rounds(project: Project, reader: User | None) -> QuerySet[Round]:
    """The rounds on whose sentences this person reads only their own words."""
    rounds = unsettled().filter(sentence__corpus__project=project)
    # A curator may yet be given a place in a round that is open.
    curates = reader and may(reader, project, Action.CURATE)
    return rounds.filter(state=Round.State.OPEN) if curates else rounds


def readable_by(project: Project, reader: User | None, sentence: str = "sentence") -> Q:
    """A condition on rows that have a `user`, and a sentence at this path."""
    silenced = silencing_rounds(project, reader).values("sentence")
    return Q(user=reader) | ~Q(**{f"{sentence}__in": silenced})
