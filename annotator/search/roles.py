"""Arguments by their role, word and predicate, in each sentence's gold frames or else its suggested ones."""

import fnmatch
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from django.db.models import Exists, F, OuterRef, QuerySet, TextField, Value
from django.db.models.functions import Cast
from more_itertools import chunked

from annotator.listing import WILDCARD, needle_of, searchable
from annotator.models import Corpus, Gold, Sentence, Suggestion, Task
from annotator.reading import setup_of
from annotator.rounds import withheld
from annotator.schemes import Terms
from annotator.search.conditions import MOST_MATCHES, Match, Numbers, Verdict
from mlf.rules.index import Memo
from treebank.frames import Argument

_SENTENCES_A_QUERY = 4000
# Both databases write these in JSON as they are.
_PLAIN = re.compile(r"[A-Za-z0-9_.-]+")


class Hit(NamedTuple):
    """Without an `argument`, the frame itself was asked for."""

    predicate: int
    sense: str
    argument: Argument | None


class Framed(NamedTuple):
    """`revision` is the key of the gold's, or None for a suggestion. The frames are JSON."""

    revision: int | None
    frames: str
    forms: Sequence[str] = ()


def spelt(hit: Hit, forms: Sequence[str], terms: Terms) -> str:
    predicate = f"{forms[hit.predicate - 1]} ({hit.sense})" if hit.sense else forms[hit.predicate - 1]
    if not hit.argument:
        return predicate
    return f"{predicate}: {terms.role_label(hit.argument.role)} = {forms[hit.argument.token - 1]}"


class RoleCondition:
    """An empty `role`, `sense` or `argument` stands for any."""

    def __init__(self, role: str, sense: str, argument: str, terms: Terms) -> None:
        self.terms = terms
        self._wants_arguments = bool(role or argument)
        self.found: dict[int, Framed] = {}
        self._word = argument and needle_of(argument)
        role = terms.role_label(role)
        roles, senses = _like(role), _like(sense)
        self._roles: Memo[str, bool] = Memo(lambda name: bool(roles.match(terms.role_label(name))))
        self._senses: Memo[str, bool] = Memo(lambda name: bool(senses.match(name)))
        stored_otherwise = any(self._roles[name] for name in terms.renamed_roles)
        self._needles = _PLAIN.findall(f"{sense} {'' if stored_otherwise else role}")

    def sift(self, corpus: Corpus, numbers: Numbers) -> Iterator[Verdict]:
        sources = self._sources(corpus)
        for keys in chunked(numbers, _SENTENCES_A_QUERY):
            for source in sources:
                for key, *row in source.filter(sentence__gte=keys[0], sentence__lte=keys[-1]):
                    if key in numbers and any(self._hits(framed := Framed(*row))):
                        self.found[key] = framed
            yield Verdict(numbers[keys[-1]], [key for key in keys if key in self.found])

    def _sources(self, corpus: Corpus) -> list[QuerySet[Any, Any]]:
        gold = Gold.objects.filter(task=Task.ROLES)
        sources = [self._rows(gold.annotate(version=F("revision")), "revision__content")]
        if in_use := setup_of(corpus, Task.ROLES).suggestion_set_id:
            has_gold = Exists(gold.filter(sentence=OuterRef("sentence")))
            shown = Suggestion.objects.filter(~has_gold, suggestion_set=in_use).exclude(
                sentence__in=withheld(Task.ROLES)
            )
            sources.append(self._rows(shown.annotate(version=Value(None, TextField())), "content"))
        return sources

    def _rows(self, rows: QuerySet[Any], content: str) -> QuerySet[Any, Any]:
        rows = rows.annotate(frames=Cast(content, TextField()))
        for needle in self._needles:
            rows = rows.filter(frames__icontains=needle)
        if self._word:
            rows = rows.filter(sentence__words__contains=self._word)
        return rows.values_list("sentence", "version", "frames", *["sentence__forms"] * bool(self._word))

    def _hits(self, framed: Framed) -> Iterator[Hit]:
        for predicate, sense, arguments in msgspec.json.decode(framed.frames):
            if not self._senses[sense]:
                continue
            if not self._wants_arguments:
                yield Hit(predicate, sense, None)
                continue
            for token, role in arguments:
                if self._roles[role] and (
                    not self._word or self._word in searchable([framed.forms[token - 1]])
                ):
                    yield Hit(predicate, sense, Argument(token, role))

    def hits(self, key: int) -> list[Hit]:
        """In a sentence that was found."""
        return list(self._hits(self.found[key]))

    def matches(self, sentences: Sequence[Sentence]) -> dict[int, list[Match]]:
        return {each.pk: list(self._described(each)) for each in sentences}

    def _described(self, sentence: Sentence) -> Iterator[Match]:
        revision = self.found[sentence.pk].revision
        for hit in self.hits(sentence.pk)[:MOST_MATCHES]:
            tokens = {"predicate": hit.predicate} | ({"argument": hit.argument.token} if hit.argument else {})
            variables = {name: [token] for name, token in tokens.items()}
            text = spelt(hit, sentence.forms, self.terms)
            yield Match("role", sorted({*tokens.values()}), variables, text, suggested=revision is None)


def _like(text: str) -> re.Pattern[str]:
    """Only `*` is special. `fnmatch` writes it so that it cannot backtrack without end."""
    return re.compile(fnmatch.translate(re.sub(r"[?[]", r"[\g<0>]", text) or WILDCARD), re.IGNORECASE)
