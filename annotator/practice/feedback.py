"""Telling a person how their answer compares with the gold."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import cast

from django.contrib.auth.models import User

from annotator import stored
from annotator.checking import checked_content
from annotator.models import Attempt, Gold, Task
from annotator.schemes import Terms, scheme_of
from annotator.stored import Content
from mlf.facts import Fact
from mlf.wording import fact_in_words, role_in_words
from projects.models import Project
from treebank.frames import Frame
from treebank.scores import Counts


@dataclass(frozen=True)
class Feedback:
    """Facts or roles, in words. `unscored` are facts of types that the gold does not cover."""

    right: list[str]
    missed: list[str]
    extra: list[str]
    unscored: list[str]
    counted: bool

    @property
    def score(self) -> float:
        return score_of(len(self.right), len(self.missed), len(self.extra))


def score_of(right: int, missed: int, extra: int) -> float:
    """F1. To mark nothing where there is nothing to mark is no mistake."""
    return Counts(right, right + extra, right + missed).f1 if missed or extra else 1.0


def submit_attempt(project: Project, gold: Gold, user: User, content: Content) -> Feedback:
    """Only the first attempt at a sentence is kept, since its feedback gives the answer away."""
    sentence, terms = gold.sentence, scheme_of(project)
    content = checked_content(gold.task, content, len(sentence.forms), terms.inventory)
    covers = gold.revision.covers
    unscored = tuple(
        e for e in content if isinstance(e, Fact) and covers is not None and e.type not in covers
    )

    def worded(claims: Content) -> dict[Hashable, str]:
        return _worded(gold.task, claims, sentence.forms, terms)

    wanted = worded(stored.decode_content(gold.task, gold.revision.content))
    given, left_out = worded(content), worded(unscored)
    parts = {
        "right": [words for key, words in wanted.items() if key in given],
        "missed": [words for key, words in wanted.items() if key not in given],
        "extra": [words for key, words in given.items() if key not in wanted and key not in left_out],
    }
    _, first = Attempt.objects.get_or_create(
        sentence=sentence,
        task=gold.task,
        user=user,
        defaults={name: len(each) for name, each in parts.items()},
    )
    return Feedback(**parts, unscored=list(left_out.values()), counted=first)


def _worded(task: str, content: Content, forms: Sequence[str], terms: Terms) -> dict[Hashable, str]:
    """Each fact or role in words, in the order of the sentence, by what must agree for it to be right."""
    if task == Task.MLF:
        facts = sorted(cast("tuple[Fact, ...]", content), key=lambda fact: fact.tokens)
        return {fact.key: fact_in_words(*fact.key, forms, terms.known_types) for fact in facts}
    return {
        (frame.predicate, token, role): role_in_words(frame.predicate, token, terms.role_label(role), forms)
        for frame in cast("tuple[Frame, ...]", content)
        for token, role in frame.arguments
    }
