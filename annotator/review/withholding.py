"""In an unassisted round no suggestion is shown, explained or hinted at."""

from django.core.exceptions import PermissionDenied

from annotator.models import Sentence
from annotator.rounds import withheld


def is_withheld(sentence: Sentence, task: str) -> bool:
    return withheld(task).filter(sentence=sentence).exists()


def refuse_if_withheld(sentence: Sentence, task: str) -> None:
    if is_withheld(sentence, task):
        raise PermissionDenied("This sentence is being annotated without suggestions.")
