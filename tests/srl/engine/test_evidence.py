"""Whatever the costs, a label is the vote of the neighbours shown, and a distance the sum of its edits."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from srl.engine import train
from srl.engine.calibration import held_out_folds
from srl.engine.samples import Origin
from srl.engine.settings import APPROACHES, LEARNED_APPROACHES
from tests.srl.engine.random_frames import random_sentence, sentence
from treebank.errors import WorkbenchError

METHODS = [("learned", a) for a in LEARNED_APPROACHES]
METHODS += [(costs, a) for costs in ("binary", "complex") for a in APPROACHES]


def explanations(model, queries, approach):
    for query, suggested in zip(queries, model.suggest(queries, approach), strict=True):
        for frame in suggested.frames:
            for token, role in frame.arguments:
                explanation = model.explain(query, frame, token, approach)
                assert explanation.role == role
                assert explanation.confidence == pytest.approx(suggested.confidence[frame.predicate, token])
                yield token, explanation


@pytest.mark.parametrize(("costs", "approach"), METHODS)
def test_the_label_and_the_distances_follow_from_what_is_shown(costs, approach):
    random = Random(1)
    corpus = [random_sentence(random, 7) for _ in range(80)]
    model = train(corpus[:60], costs, "arguments")
    for token, (role, confidence, subtree, votes, taken) in explanations(model, corpus[60:], approach):
        assert 0 < confidence < 1
        totals = Counter()
        for vote in votes:
            totals[vote.role] += vote.weight * (vote.role not in taken)
            assert sum(edit.cost for edit in vote.edits) == pytest.approx(vote.distance)
            assert sorted(edit.node for edit in vote.edits if edit.node) == sorted(subtree)
            assert sorted(edit.partner for edit in vote.edits if edit.partner) == sorted(vote.subtree)
            (partner,) = (edit.partner for edit in vote.edits if edit.node and edit.node.token == token)
            assert (partner.token, partner.role) == (vote.token, vote.role)
        assert totals[role] == pytest.approx(max(totals.values(), default=0))
        if costs == "learned":
            weights = np.exp([-vote.distance for vote in votes])
            assert [vote.weight for vote in votes] == pytest.approx(weights / weights.sum(), abs=1e-6)


def test_only_an_argument_can_be_explained():
    clause = sentence("she/N/2/subj/A0 sing/V/0/root/V")
    with pytest.raises(WorkbenchError, match="token 2 is no argument"):
        train([clause], "hamming").explain(clause, clause.frames[0], 2)


@pytest.mark.parametrize("sentences", [2, 3, 20, 5000])
def test_folds_hold_out_whole_sentences_once_and_leave_some(sentences):
    origins = [Origin("file", str(number), predicate) for number in range(sentences) for predicate in (1, 2)]
    folds = np.array(list(held_out_folds(origins)))
    assert folds.sum(axis=0).max() == 1
    assert (folds[:, ::2] == folds[:, 1::2]).all()
    assert all(0 < fold.sum() < len(origins) for fold in folds)
