import pytest

from annotator.annotations import save_annotation
from annotator.suggestions import suggestion_for
from srl import engine
from srl.labelling import start_labelling
from srl.retraining import retrain_where_due
from tests.annotator.samples import clause, clauses
from tests.srl.correcting import correct, in_use


@pytest.fixture(autouse=True)
def soon(settings):
    settings.RELEARN_AFTER = 5


@pytest.fixture
def beat(run_jobs):
    def tick():
        retrain_where_due()
        return run_jobs()

    return tick


@pytest.fixture
def finished(project, import_files):
    return import_files(project, {"finished.conllu": clauses(100, role="ARG0")})


@pytest.fixture
def target(project, admin, finished, import_files, run_jobs):
    """Its model knows only "bark", and calls every subject ARG0."""
    corpus = import_files(project, {"new.conllu": clauses(40, verb="rise")})
    start_labelling(corpus, [finished], "hamming", "A", user=admin)
    run_jobs()
    return corpus


def to_train_on(corpus):
    return list(corpus.sentences.filter(split="train").order_by("number"))


def test_a_corpus_without_a_model_gets_its_first(project, import_files, beat):
    corpus = import_files(project, {"a.conllu": clauses(12, role="ARG0") + clause("new")})
    [job] = beat()
    assert (job.result["promoted"], job.parameters["given"]) == (True, "nothing")
    assert suggestion_for(in_use(corpus), corpus.sentences.get(name="new")) is not None
    assert beat() == []


@pytest.mark.parametrize("rest", ["", clause("passed over")])
def test_a_finished_corpus_is_left_alone(project, import_files, beat, rest):
    import_files(project, {"a.conllu": clauses(120, role="ARG0") + rest})
    assert beat() == []


def test_corrections_join_the_model_in_use_without_a_training(
    finished, target, admin, as_user, beat, monkeypatch
):
    monkeypatch.setattr(engine, "train", lambda *_, **__: pytest.fail("it was trained again"))
    *corrected, waiting = to_train_on(target)[:6]
    correct(corrected[:4], admin, "ARG1")
    assert beat() == []
    correct(corrected[4:], admin, "ARG1")
    [job] = beat()
    method = {"costs": "hamming", "approach": "A", "given": "arguments"}
    assert job.parameters == {"target": target.pk, "training": [finished.pk, target.pk], **method}
    assert (job.result["score"], job.result["rival"]["score"], job.result["added"]) == (1, 0, 5)
    assert suggestion_for(in_use(target), waiting)[0].arguments == ((1, "ARG1"),)
    assert "did better than Role model 1" in as_user(admin).get(job.get_absolute_url()).text


def test_a_model_that_is_no_better_is_neither_used_nor_kept(project, target, admin, as_user, beat):
    before = in_use(target)
    correct(to_train_on(target)[:5], admin, "ARG0")
    [job] = beat()
    assert (job.result["promoted"], in_use(target)) == (False, before)
    assert project.role_models.get(job=job).content is None
    assert "did no better than Role model 1" in as_user(admin).get(job.get_absolute_url()).text


def test_the_model_in_use_is_not_scored_on_what_it_saw(target, admin, beat):
    sentences = to_train_on(target)
    correct(sentences[:5], admin, "ARG1")
    beat()
    correct(sentences[5:11], admin, "ARG1")
    [job] = beat()
    assert (job.result["held_out"], job.result["trained_on"]) == (6, 111)


def test_a_revised_training_label_brings_a_full_training(finished, target, admin, beat):
    correct([finished.sentences.first()], admin, "ARG3")
    correct(to_train_on(target)[:5], admin, "ARG1")
    [job] = beat()
    model = engine.load(bytes(target.project.role_models.get(job=job).content))
    assert "ARG3" in model.samples.vocabulary.roles


def test_accepted_suggestions_start_nothing(target, admin, beat):
    for sentence in to_train_on(target)[:5]:
        frames = suggestion_for(in_use(target), sentence)
        save_annotation(
            target.project, sentence, "roles", admin, frames, version=0, suggestion_set=in_use(target)
        )
    assert beat() == []
