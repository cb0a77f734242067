"""A search as the page, the API and other parts of the workbench ask for it."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cached_property, partial
from typing import Any, TypeVar

from django.contrib.auth.models import User
from rest_framework import serializers

from annotator.api.fields import CorpusField
from annotator.listing import SEARCH_STATUSES, Filters, Sort
from annotator.models import Split, Task
from annotator.schemes import Terms, scheme_of
from annotator.search.conditions import Condition
from annotator.search.facts import FactCondition
from annotator.search.finding import Search, find_all
from annotator.search.roles import RoleCondition
from annotator.search.trees import TreeCondition
from annotator.search.words import LemmaCondition
from mlf.patterns import Pattern, parse_pattern
from mlf.rules import Query
from projects.models import Project
from treebank.errors import InputError

# The web server takes 4,094 bytes of an address, in which a sign takes three.
MAX_PATTERN = 1000
MAX_CONDITIONS = 200
_WILDCARDS = "`*` at the start or end stands for any letters."

Parsed = TypeVar("Parsed")
_Text = partial(serializers.CharField, max_length=200, default="", allow_blank=True)
PatternField = partial(_Text, max_length=MAX_PATTERN, trim_whitespace=False)


def parsed_or_refused(parse: Callable[[str], Parsed], text: str) -> Parsed:
    try:
        return parse(text.replace("\r\n", "\n"))
    except InputError as error:
        place = f"Line {error.line or 1}, column {error.column}: " if error.column else ""
        bare = InputError(error.cause, column=error.column, text=error.text)
        raise serializers.ValidationError(place + str(bare).removeprefix(f"{error.column}: ")) from None


class SearchSerializer(serializers.Serializer[Any]):
    corpus = CorpusField(default=None, allow_null=True)
    task = serializers.ChoiceField(
        Task.choices,
        default=Task.MLF,
        help_text="The task that `status`, `annotator` and `sort` are about, and whose trees are searched.",
    )
    status = serializers.ChoiceField(SEARCH_STATUSES, default="", allow_blank=True)
    split = serializers.ChoiceField(Split.choices, default="", allow_blank=True)
    annotator = _Text(help_text="The username of someone who has saved it, as far as you may know.")
    flagged = serializers.BooleanField(default=False, help_text="Only sentences with an open flag.")
    word = _Text(help_text=f"Tokens in a row, in any case. {_WILDCARDS}")
    lemma = _Text(help_text=f"Lemmas in a row, in any case. {_WILDCARDS}")
    tree = PatternField(help_text="The condition part of a rule.")
    facts = PatternField(help_text="Facts with variables, matched against the gold or else the suggestion.")
    role = _Text(help_text="The role of an argument. `*` stands for any letters.")
    sense = _Text(help_text="The sense of its predicate. `*` stands for any letters.")
    argument = _Text(help_text=f"The argument's word. {_WILDCARDS}")
    sort = serializers.ChoiceField(Sort.choices, default=Sort.ORDER)

    @cached_property
    def terms(self) -> Terms:
        return scheme_of(self.context["project"])

    def validate_tree(self, text: str) -> Query | None:
        return parsed_or_refused(partial(Query, limit=MAX_CONDITIONS), text) if text.strip() else None

    def validate_facts(self, text: str) -> Pattern | None:
        parse = partial(parse_pattern, inventory=self.terms.inventory)
        return parsed_or_refused(parse, text) if text.strip() else None


class StretchSerializer(SearchSerializer):
    start = serializers.IntegerField(
        min_value=0, default=0, help_text="Where a search that ran out of time goes on. `next` sets it."
    )
    stop = serializers.IntegerField(
        min_value=0, default=None, help_text="Where the first page's search ended. `next` sets it."
    )


def search_of(project: Project, user: User, asked: Mapping[str, Any]) -> Search:
    """`asked` has passed a `SearchSerializer`. The quickest conditions come first."""
    conditions: list[Condition] = []
    if asked["lemma"]:
        conditions.append(LemmaCondition(asked["lemma"], asked["task"]))
    if asked["tree"]:
        conditions.append(TreeCondition(asked["tree"], asked["task"]))
    if asked["role"] or asked["sense"] or asked["argument"]:
        conditions.append(RoleCondition(asked["role"], asked["sense"], asked["argument"], scheme_of(project)))
    if asked["facts"]:
        conditions.append(FactCondition(asked["facts"], scheme_of(project).known_types))
    filters = Filters(**{each.name: asked[each.name] for each in fields(Filters)})
    return Search(project, user, filters, conditions, asked.get("start", 0), asked.get("stop"))


def found_sentences(project: Project, user: User, query: Mapping[str, Any]) -> list[int]:
    """The keys of all that the sentence list finds for these parameters. Bad ones raise `ValidationError`."""
    asked = SearchSerializer(data=query, context={"project": project})
    asked.is_valid(raise_exception=True)
    return find_all(search_of(project, user, asked.validated_data))
