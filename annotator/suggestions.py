"""Reading and storing suggestions.

Stored MLF suggestions are a cache: where a row is missing, the rule set is run on the spot. Role
suggestions are written by a job and stay hidden until their set is put to use.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from annotator import stored
from annotator.models import Sentence, Suggestion, SuggestionSet, Task
from annotator.reading import in_batches, parsed, parsed_sentence
from annotator.rule_sets import interpreter_of
from annotator.schemes import scheme_of
from annotator.stored import Content
from jobs.running import Run
from mlf.confidence import confidence_of
from mlf.facts import Fact
from mlf.rules import Derivation
from treebank.errors import WorkbenchError

Confidence = list[list[Any]]
"""Rows that end in a probability: [predicate, token, probability], or [type, tokens, probability]."""


def suggestion_for(suggestion_set: SuggestionSet, sentence: Sentence) -> Content | None:
    """Without facts of a type that the project has dropped, which old rules and starter sets may make."""
    content = _suggested(suggestion_set, sentence)
    if not content or not suggestion_set.rule_set:
        return content
    dropped = scheme_of(suggestion_set.rule_set.project_id).dropped
    return tuple(fact for fact in content if isinstance(fact, Fact) and fact.type not in dropped)


def _suggested(suggestion_set: SuggestionSet, sentence: Sentence) -> Content | None:
    if row := suggestion_set.suggestions.filter(sentence=sentence).first():
        return stored.decode_content(suggestion_set.task, row.content)
    if (
        suggestion_set.rule_set_id is None
        or not sentence.parses.filter(layer=suggestion_set.layer_id).exists()
    ):
        return None
    return tuple(derivation.fact for derivation in derivations_for(suggestion_set, sentence))


def confidence_for(suggestion_set: SuggestionSet, sentence: Sentence) -> Confidence:
    """How likely each suggested role is to be right. Empty where that is not known."""
    return (_stored_confidence(suggestion_set, sentence) or []) if suggestion_set.task == Task.ROLES else []


def fact_confidence_for(suggestion_set: SuggestionSet, sentence: Sentence) -> Confidence:
    """How likely each suggested fact is to be right."""
    rated = _stored_confidence(suggestion_set, sentence)
    return _rated(derivations_for(suggestion_set, sentence)) if rated is None else rated


def _stored_confidence(suggestion_set: SuggestionSet, sentence: Sentence) -> Confidence | None:
    rows = suggestion_set.suggestions.filter(sentence=sentence)
    return rows.values_list("confidence", flat=True).first()


def _rated(derivations: Iterable[Derivation]) -> Confidence:
    """A rule that was never measured and weighs nothing has no figure worth showing."""
    known = (
        each for each in derivations if each.rule.precision is not None or each.score != each.rule.weight
    )
    return [[each.fact.type, list(each.fact.tokens), round(confidence_of(each), 3)] for each in known]


def derivations_for(suggestion_set: SuggestionSet, sentence: Sentence) -> list[Derivation]:
    # A rule that the interpreter refuses must not stop anyone from annotating; the job's log names it.
    with suppress(WorkbenchError):
        if suggestion_set.rule_set:
            tree = parsed_sentence(suggestion_set.layer_id, sentence)
            return interpreter_of(suggestion_set.rule_set).interpret(tree)
    return []


def store_suggestions(
    suggestion_set: SuggestionSet,
    contents: Mapping[int, Content],
    confidence: Mapping[int, Confidence] | None = None,
) -> None:
    """Add rows by sentence key. One that an earlier attempt wrote stays."""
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
    assert suggestion_set.rule_set
    layer, interpreter = suggestion_set.layer, interpreter_of(suggestion_set.rule_set)
    done = facts = 0
    for batch in parsed(layer.parses.all()):
        found: dict[int, list[Derivation]] = {key: [] for key in batch}
        for key, sentence in batch.items():
            try:
                found[key] = interpreter.interpret(sentence)
            except WorkbenchError as error:
                run.log(f"No suggestion for {sentence.file}, sentence {sentence.id}: {error}")
        contents = {key: tuple(each.fact for each in found[key]) for key in batch}
        store_suggestions(suggestion_set, contents, {key: _rated(found[key]) for key in batch})
        done += len(batch)
        facts += sum(map(len, contents.values()))
        run.progress(done, layer.corpus.sentence_count)
    discard_earlier(suggestion_set)
    return {"corpus": layer.corpus.name, "rule_set": suggestion_set.source, "sentences": done, "facts": facts}
