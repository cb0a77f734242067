"""Reading and storing suggestions.

Stored MLF suggestions are a cache: where a row is missing, the rule set is run on the spot. Role
suggestions are written by a job and stay hidden until their set is put to use.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotator import stored
from annotator.models import Sentence, Suggestion, SuggestionSet
from annotator.reading import in_batches, parsed, tree_of
from annotator.rule_sets import interpreter_of
from annotator.scheme.active import scheme_at_hand
from annotator.spans import Span, spans_of
from annotator.stored import Content
from jobs.helping import PartRun
from jobs.parts import in_parts
from jobs.running import Run
from mlf.confidence import confidence_of
from mlf.facts import Fact
from mlf.rules import Derivation, Interpreter
from projects.prepared import prepared
from treebank import sentence as treebank
from treebank.errors import WorkbenchError

Confidence = list[list[Any]]
"""Rows that end in a probability: [predicate, token, probability], or [type, tokens, probability]."""


class Rated(NamedTuple):
    """`confidence` says how likely each fact or role is to be right, as far as that is known."""

    content: Content
    confidence: Confidence


def suggestion_for(suggestion_set: SuggestionSet, sentence: Sentence) -> Content | None:
    rated = rated_suggestion(suggestion_set, sentence)
    return rated.content if rated else None


def rated_suggestion(suggestion_set: SuggestionSet, sentence: Sentence) -> Rated | None:
    """Without facts of a type that the project has dropped, which old rules and starter sets may make."""
    rated = _suggested(suggestion_set, sentence)
    if not (rated and suggestion_set.rule_set_id and (project := sentence.corpus.project_id)):
        return rated
    dropped = scheme_at_hand(project).dropped
    kept = tuple(fact for fact in rated.content if isinstance(fact, Fact) and fact.type not in dropped)
    return rated._replace(content=kept)


def _suggested(suggestion_set: SuggestionSet, sentence: Sentence) -> Rated | None:
    for content, confidence in _stored(suggestion_set, sentence):
        return Rated(stored.decode_content(suggestion_set.task, content), confidence)
    if not suggestion_set.rule_set_id or not (tree := tree_of(suggestion_set.layer_id, sentence)):
        return None
    derivations = _derivations(suggestion_set, tree)
    return Rated(tuple(each.fact for each in derivations), _rated(derivations))


@prepared
def _stored(suggestion_set: SuggestionSet, sentence: Sentence) -> QuerySet[Suggestion, tuple[Any, Any]]:
    rows = Suggestion.objects.filter(suggestion_set=suggestion_set, sentence=sentence)
    return rows.values_list("content", "confidence")


def _rated(derivations: Iterable[Derivation]) -> Confidence:
    """A rule that was never measured and weighs nothing has no figure worth showing."""
    known = (
        each for each in derivations if each.rule.precision is not None or each.score != each.rule.weight
    )
    return [[each.fact.type, list(each.fact.tokens), round(confidence_of(each), 3)] for each in known]


def _derivations(suggestion_set: SuggestionSet, tree: treebank.Sentence) -> list[Derivation]:
    # A rule that the interpreter refuses must not stop anyone from annotating; the job's log names it.
    with suppress(WorkbenchError):
        if suggestion_set.rule_set:
            return list(_interpreted(interpreter_of(suggestion_set.rule_set), tree))
    return []


@lru_cache(maxsize=64)
def _interpreted(interpreter: Interpreter, tree: treebank.Sentence) -> list[Derivation]:
    """A save asks again for what the person was shown."""
    return interpreter.interpret(tree)


def store_suggestions(
    suggestion_set: SuggestionSet,
    contents: Mapping[int, Content],
    confidence: Mapping[int, Confidence] | None = None,
    writing: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> None:
    """Add rows by sentence key. One that an earlier attempt wrote stays. A job passes its `writing`."""
    rows = [
        Suggestion(
            suggestion_set=suggestion_set,
            sentence_id=key,
            content=stored.encode_content(suggestion_set.task, each),
            confidence=confidence[key] if confidence else [],
        )
        for key, each in contents.items()
    ]
    for row in rows:
        row.lowest_confidence = min((each[-1] for each in row.confidence), default=None)
    with writing():
        Suggestion.objects.bulk_create(rows, ignore_conflicts=True)


def discard_earlier(suggestion_set: SuggestionSet) -> None:
    """Throw away older suggestions, but for the last ones, which someone may still have on the screen."""
    earlier = suggestion_set.layer.suggestion_sets.filter(task=suggestion_set.task, pk__lt=suggestion_set.pk)
    outdated = list(
        earlier.filter(setups=None).exclude(source="").order_by("-pk").values_list("pk", flat=True)[1:]
    )
    for batch in in_batches(Suggestion.objects.filter(suggestion_set__in=outdated), "pk"):
        Suggestion.objects.filter(pk__in=[key for (key,) in batch]).delete()


def interpret_layer(run: Run, suggestion_set: SuggestionSet) -> dict[str, Any]:
    spans = spans_of(suggestion_set.layer)
    sentences = sum(span.size for span in spans)
    facts = in_parts(run, _interpret_span, suggestion_set.pk, spans, step="Applying rules", total=sentences)
    discard_earlier(suggestion_set)
    return {
        "corpus": suggestion_set.layer.corpus.name,
        "rule_set": suggestion_set.source,
        "sentences": sentences,
        "facts": sum(facts),
    }


def _interpret_span(part: PartRun, set_key: int, span: Span) -> int:
    """Stores the suggestions, and counts their facts."""
    suggestion_set = SuggestionSet.objects.select_related("rule_set").get(pk=set_key)
    assert suggestion_set.rule_set
    interpreter = interpreter_of(suggestion_set.rule_set)
    done = facts = 0
    for batch in parsed(span.parses):
        found: dict[int, list[Derivation]] = {key: [] for key in batch}
        for key, sentence in batch.items():
            try:
                found[key] = interpreter.interpret(sentence)
            except WorkbenchError as error:
                part.log(f"No suggestion for {sentence.file}, sentence {sentence.id}: {error}")
        contents = {key: tuple(each.fact for each in found[key]) for key in batch}
        store_suggestions(suggestion_set, contents, {key: _rated(found[key]) for key in batch}, part.writing)
        done += len(batch)
        facts += sum(map(len, contents.values()))
        part.progress(done, span.size)
    return facts
