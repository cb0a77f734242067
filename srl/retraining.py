"""When beat starts a labelling job, and with what."""

from annotator.models import Corpus, Gold, Task
from annotator.reading import gold_of, setup_of
from annotator.training import corpora_of, due_for_training
from srl.labelling import start_labelling
from srl.stored_models import model_in_use
from srl.suggesting import least_given

# A finished corpus often has a few sentences that were passed over, and those are not worth a training.
LEAST_SHARE_WAITING = 0.01


def retrain_where_due() -> None:
    """Gold that was accepted as suggested does not count: it shows no fault to mend."""
    for corpus in due_for_training("label", Task.ROLES, ignoring=[Gold.Origin.ACCEPTED]):
        waiting = corpus.sentence_count - gold_of(corpus, Task.ROLES).count()
        if waiting >= corpus.sentence_count * LEAST_SHARE_WAITING:
            _retrain(corpus)


def _retrain(corpus: Corpus) -> None:
    if in_use := model_in_use(corpus):
        _, training = corpora_of(in_use.job)
        given = in_use.job.parameters["given"]
        start_labelling(
            corpus, list(dict.fromkeys([*training, corpus])), in_use.costs, in_use.approach, given
        )
    else:
        start_labelling(corpus, given=least_given(setup_of(corpus, Task.ROLES).layer))
