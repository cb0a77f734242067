"""Why a role was suggested: the neighbours that voted, each with its alignment and its sentence."""

from collections.abc import Collection, Iterable
from typing import Any, cast

from annotator.models import Sentence, SuggestionSet, Task
from annotator.reading import parsed_sentence
from annotator.review.state import review_url
from annotator.suggestions import suggestion_for
from srl.engine import Vote
from srl.engine.subtrees import PREDICATE, Subtree
from srl.stored_models import model_behind, sentence_key
from treebank.errors import WorkbenchError
from treebank.frames import Argument, Frame

# With the paper's costs, thousands of samples can be equally near. All count in the tally.
MAX_VOTES = 50

Json = dict[str, Any]


def explain_role(
    suggestions: SuggestionSet | None, sentence: Sentence, predicate: int, token: int, others: Collection[int]
) -> Json:
    """The model's vote on an argument. `others` complete a frame that the suggestion does not have."""
    if suggestions is None:
        raise WorkbenchError("No role model has labelled this corpus yet. A curator starts one under Roles.")
    if (behind := model_behind(suggestions)) is None:
        raise WorkbenchError("The model that made these suggestions is no longer kept. Reload the page.")
    if (last := max(predicate, token, *others)) > len(sentence.forms):
        raise WorkbenchError(f"The sentence has no token {last}.")
    model, approach = behind
    frame = _frame(suggestions, sentence, predicate, token, others)
    explanation = model.explain(parsed_sentence(suggestions.layer_id, sentence), frame, token, approach)
    ranked = sorted(explanation.votes, key=lambda vote: (vote.distance, vote.role != explanation.role))
    shown = ranked[:MAX_VOTES]
    sources = _sources(sentence.corpus.project_id, shown)
    return {
        "role": explanation.role,
        "confidence": explanation.confidence,
        "subtree": [node | {"role": ""} for node in _nodes(explanation.subtree)],
        "taken": sorted(explanation.taken),
        "tally": _tally(explanation.votes),
        "vote_count": len(explanation.votes),
        "votes": [_vote(vote, sources.get(sentence_key(vote.origin))) for vote in shown],
    }


def _frame(
    suggestions: SuggestionSet, sentence: Sentence, predicate: int, token: int, others: Collection[int]
) -> Frame:
    """The suggested frame if it has this argument, so that the vote is the one behind the suggestion."""
    for frame in cast("tuple[Frame, ...]", suggestion_for(suggestions, sentence) or ()):
        if frame.predicate == predicate and token in dict(frame.arguments):
            return frame
    return Frame(predicate, "", tuple(Argument(each, "") for each in sorted({token, *others})))


def _sources(project_id: int | None, votes: Iterable[Vote]) -> dict[int, Json]:
    keys = {sentence_key(vote.origin) for vote in votes}
    return {
        each.pk: {
            "id": each.pk,
            "name": f"{each.corpus.name}, sentence {each.number:,}",
            "page": review_url(each, Task.ROLES),
            "forms": each.forms,
        }
        for each in Sentence.objects.filter(pk__in=keys, corpus__project=project_id).select_related("corpus")
    }


def _tally(votes: Iterable[Vote]) -> list[Json]:
    weights: dict[str, list[float]] = {}
    for vote in votes:
        weights.setdefault(vote.role, []).append(vote.weight)
    rows = sorted(weights.items(), key=lambda row: -sum(row[1]))
    return [{"role": role, "weight": sum(each), "neighbours": len(each)} for role, each in rows]


def _vote(vote: Vote, sentence: Json | None) -> Json:
    return {
        "role": vote.role,
        "weight": vote.weight,
        "distance": vote.distance,
        "sentence": sentence,
        "predicate": vote.origin.predicate,
        "token": vote.token,
        "subtree": _nodes(vote.subtree),
        "edits": [
            {"node": edit.node and edit.node.token, "partner": edit.partner and edit.partner.token}
            | {"cost": edit.cost}
            for edit in vote.edits
        ],
    }


def _nodes(subtree: Subtree) -> list[Json]:
    return [
        {
            "token": node.token,
            # In postorder, a parent is the first later node whose leaves begin at or before this one.
            "parent": next((each.token for each in subtree[place + 1 :] if each.leftmost <= place), None),
            "lemma": node.lemma,
            "tag": node.tag,
            "relation": node.relation,
            "role": node.role,
            "predicate": bool(node.kind & PREDICATE),
        }
        for place, node in enumerate(subtree)
    ]
