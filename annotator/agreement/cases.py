"""The sentences in which one disagreement occurs, with what each person said."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from django.http import Http404

from annotator.agreement.reports import key_of, namer, tallies_of, title_of
from annotator.agreement.versions import FullRound, differences, full_entries, full_rounds
from annotator.models import Corpus, Round, Sentence, Task
from annotator.schemes import Terms, scheme_of
from mlf.wording import fact_in_words, role_in_words, word_at
from projects.models import Project
from treebank.agreement import Cause
from treebank.merging import SENSE


class Statement(NamedTuple):
    """`words` is empty where the person marked nothing."""

    person: str
    words: str


@dataclass(frozen=True)
class Case:
    """`tokens` are those that the statements are about."""

    sentence: Sentence
    state: str
    tokens: list[int]
    statements: list[Statement]


@dataclass(frozen=True)
class Occurrences:
    """`sentences` holds keys, in document order. Only a page of them is made into cases."""

    project: Project
    task: str
    cause: Cause
    sentences: list[int]

    @property
    def title(self) -> str:
        return title_of(self.cause, self.task, scheme_of(self.project))

    def cases(self, sentences: Sequence[int]) -> list[Case]:
        rounds = Round.objects.filter(task=self.task, sentence__in=sentences).select_related(
            "sentence__corpus"
        )
        stored = {round.sentence_id: round for round in rounds}
        entries = full_entries(self.project, self.task).filter(round__sentence__in=sentences)
        terms = scheme_of(self.project)
        return [self._case(each, stored[each.sentence], terms) for each in full_rounds(entries, self.task)]

    def _case(self, full: FullRound, round: Round, terms: Terms) -> Case:
        said: dict[tuple[str, Any], None] = {}
        for one, other in combinations(full.versions, 2):
            for cause, first, second in differences(self.task, one, other, terms.known_types):
                if cause == self.cause:
                    said |= dict.fromkeys([(one.person, first), (other.person, second)])
        tokens = {token for _, claim in said if claim for token in self._tokens(claim) if token}
        statements = [
            Statement(person, self._words(claim, round.sentence.forms, terms) if claim else "")
            for person, claim in said
        ]
        return Case(round.sentence, round.state, sorted(tokens), statements)

    def _tokens(self, claim: Any) -> Any:
        return claim[1] if self.task == Task.MLF else claim[:2]

    def _words(self, claim: Any, forms: Sequence[str], terms: Terms) -> str:
        if self.task == Task.MLF:
            return fact_in_words(claim[0], claim[1], forms, terms.known_types)
        predicate, token, label = claim
        if token == SENSE:
            return f"{word_at(predicate, forms)} is {label or 'a predicate'}"
        return role_in_words(predicate, token, namer(self.task, terms)(label), forms)


def occurrences_of(
    project: Project, task: str, corpora: Sequence[Corpus] = (), *, assisted: bool, key: str
) -> Occurrences:
    for cause, sentences in tallies_of(project, task, corpora)[assisted].sentences.items():
        if key_of(cause) == key:
            return Occurrences(project, task, cause, sentences)
    raise Http404("No round has this disagreement.")
