"""Writing a model's suggestions for a corpus, and clearing those that nobody will see."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef

from annotator.models import Gold as GoldRow
from annotator.models import Layer, Suggestion, SuggestionSet, Task
from annotator.reading import parsed
from annotator.spans import Span, spans_of
from annotator.suggestions import discard_earlier, store_suggestions
from jobs.helping import PartRun
from jobs.models import State
from jobs.parts import in_parts
from jobs.running import Run
from srl.engine.settings import GIVEN
from srl.models import HiddenSet, RoleModel
from srl.stored_models import Gold, PackedModel
from srl.training import Method
from treebank.sentence import Sentence


def given_by(sentence: Sentence) -> str:
    """How much of its frames a sentence's file gave."""
    if not sentence.frames:
        return "nothing"
    return "arguments" if any(frame.arguments for frame in sentence.frames) else "predicates"


def least_given(layer: Layer, at_most: str = GIVEN[0]) -> str:
    """The least that any sentence without gold gives, which decides what a model must learn to find."""
    has_gold = Exists(GoldRow.objects.filter(sentence=OuterRef("sentence"), task=Task.ROLES))
    found = {at_most}
    for batch in parsed(layer.parses.filter(~has_gold)):
        found.update(map(given_by, batch.values()))
        if GIVEN[-1] in found:
            break
    return max(found, key=GIVEN.index)


class _Order(NamedTuple):
    """What to label with. `gold` has the sentences whose gold, not their file, gives the predicates."""

    suggestion_set: int
    packed: PackedModel
    method: Method
    gold: Gold
    left_out: frozenset[int]


def write_suggestions(
    run: Run, layer: Layer, packed: PackedModel, method: Method, gold: Gold, learned: frozenset[int]
) -> SuggestionSet:
    """A hidden set. It leaves out the `learned` sentences, which the model would only echo."""
    with run.writing():
        suggestion_set = SuggestionSet.objects.create(layer=layer, task=Task.ROLES)
        HiddenSet.objects.create(suggestion_set=suggestion_set, job=run.job, attempt=run.job.attempt)
    unlearned = {key: sentence for key, sentence in gold.items() if key not in learned}
    order, spans = _Order(suggestion_set.pk, packed, method, unlearned, learned), spans_of(layer)
    in_parts(run, _label_span, order, spans, step="Labelling", total=sum(span.size for span in spans))
    return suggestion_set


def _label_span(part: PartRun, order: _Order, span: Span) -> None:
    done = 0
    for batch in parsed(span.parses):
        by_given: defaultdict[str, dict[int, Sentence]] = defaultdict(dict)
        for key, sentence in batch.items():
            if key not in order.left_out:
                given = order.method.given if key in order.gold else given_by(sentence)
                by_given[given][key] = order.gold.get(key, sentence)
        for given, sentences in by_given.items():
            _store(part, order, given, sentences)
        done += len(batch)
        part.progress(done, span.size)


def _store(part: PartRun, order: _Order, given: str, sentences: dict[int, Sentence]) -> None:
    found = order.packed.model.suggest(list(sentences.values()), order.method.approach, given)
    suggested = dict(zip(sentences, found, strict=True))
    confidence = {
        key: [[*place, round(probability, 3)] for place, probability in each.confidence.items()]
        for key, each in suggested.items()
    }
    frames = {key: each.frames for key, each in suggested.items()}
    store_suggestions(
        SuggestionSet(pk=order.suggestion_set, task=Task.ROLES), frames, confidence, part.writing
    )


def publish(suggestion_set: SuggestionSet, model: RoleModel, content: bytes) -> None:
    """Needs the job's publishing transaction."""
    HiddenSet.objects.filter(suggestion_set=suggestion_set).delete()
    suggestion_set.source = str(model)
    suggestion_set.save()
    suggestion_set.put_to_use()
    model.suggestion_set, model.content = suggestion_set, content
    model.save()


def discard_outdated(suggestion_set: SuggestionSet) -> None:
    """Throw away older suggestions, and with them the content of the models that made them."""
    discard_earlier(suggestion_set)
    has_rows = Exists(Suggestion.objects.filter(suggestion_set=OuterRef("suggestion_set")))
    models = RoleModel.objects.filter(project=suggestion_set.layer.corpus.project_id, content__isnull=False)
    models.filter(~has_rows, suggestion_set__setups=None).update(content=None)


def clear_abandoned() -> None:
    """Delete the hidden sets of attempts that ended without publishing them, however they ended."""
    abandoned = HiddenSet.objects.exclude(job__state=State.RUNNING, job__attempt=F("attempt"))
    for key in abandoned.values_list("suggestion_set", flat=True):
        SuggestionSet.objects.filter(pk=key).delete()
