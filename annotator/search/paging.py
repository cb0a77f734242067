"""Addresses that lead through a search's results, whether or not it ran out of time."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.http import QueryDict

from annotator.models import Corpus
from annotator.search.finding import Found
from annotator.search.parameters import SearchSerializer

_OF_THE_SEARCH = frozenset(SearchSerializer().fields)


def bare(query: Mapping[str, Any]) -> QueryDict:
    """The search itself, without the place in its results."""
    kept = QueryDict(mutable=True)
    kept.update({name: value for name, value in query.items() if value and name in _OF_THE_SEARCH})
    return kept


def with_corpus_name(asked: Iterable[tuple[str, Any]], corpora: Iterable[Corpus]) -> list[tuple[str, Any]]:
    """The parameters of a search for people to read, who do not know a corpus by its id."""
    names = {str(each.pk): each.name for each in corpora}
    return [(name, names.get(value, value) if name == "corpus" else value) for name, value in asked]


def pinned(query: QueryDict, found: Found, has_conditions: bool) -> QueryDict:
    """For other pages of the same results. Left to the clock, each would cover other sentences."""
    kept = bare(query)
    if has_conditions:
        kept.update({"start": str(found.start), "stop": str(found.stop)})
    return kept


def onward(query: QueryDict, found: Found) -> QueryDict | None:
    """For the sentences that the search did not reach."""
    if found.is_complete:
        return None
    kept = bare(query)
    kept["start"] = str(found.stop)
    return kept
