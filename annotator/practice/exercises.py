"""Which sentences a person can practise on, and what the editor opens with."""

from contextlib import suppress

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet

from annotator import stored
from annotator.flags import blocking_flags
from annotator.models import Annotation, Attempt, Gold, RuleSet, Task
from annotator.reading import parsed_sentence, setup_of
from annotator.rounds import unsettled
from annotator.rule_sets import interpreter_of
from annotator.stored import Content
from mlf.facts import Fact
from projects.models import Project
from treebank.errors import WorkbenchError
from treebank.frames import Frame

# In tokens. A heading teaches little, and a long sentence too much at once.
HANDY_LENGTHS = (5, 25)


def exercises(project: Project, task: str, user: User) -> QuerySet[Gold]:
    """The gold that the person had no hand in, in document order, where nothing casts doubt on it."""
    same = {"sentence": OuterRef("sentence")}
    return (
        Gold.objects.filter(
            ~Exists(Annotation.objects.filter(**same, task=task, annotator=user)),
            ~Exists(blocking_flags().filter(**same)),
            ~Exists(unsettled(task).filter(**same)),
            sentence__corpus__in=project.corpora.values("pk"),
            task=task,
        )
        .exclude(revision__content=[])
        .select_related("revision", "sentence__corpus")
        .order_by("sentence__corpus_id", "sentence__number")
    )


def next_exercise(project: Project, task: str, user: User, after: int = 0) -> Gold | None:
    """The next untried one after the sentence with this key, going round. Handy lengths come first."""
    tried = Attempt.objects.filter(sentence=OuterRef("sentence"), task=task, user=user)
    waiting = exercises(project, task, user).filter(~Exists(tried))
    for some in (waiting.filter(sentence__length__range=HANDY_LENGTHS), waiting):
        if gold := some.filter(sentence__gt=after).first() or some.filter(sentence__lt=after).first():
            return gold
    return None


def start_of(gold: Gold) -> Content:
    """Never the suggestion in use, which may have been learned from this very gold.

    An MLF starts from the layer's starter rules, which have seen none. For roles the predicates are marked,
    and are not scored.
    """
    if gold.task == Task.ROLES:
        return tuple(Frame(frame.predicate) for frame in stored.decode_frames(gold.revision.content))
    covers = gold.revision.covers
    return tuple(fact for fact in _starter_facts(gold) if covers is None or fact.type in covers)


def _starter_facts(gold: Gold) -> list[Fact]:
    layer = setup_of(gold.sentence.corpus_id, Task.MLF).layer
    starters = RuleSet.objects.filter(origin=RuleSet.Origin.STARTER, suggestion_sets__layer=layer)
    # Rules can refuse a sentence, which then starts empty.
    with suppress(WorkbenchError):
        if starter := starters.first():
            derivations = interpreter_of(starter).interpret(parsed_sentence(layer, gold.sentence))
            return [derivation.fact for derivation in derivations]
    return []
