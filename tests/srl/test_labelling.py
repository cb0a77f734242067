import pytest

from annotator.annotations import current_gold
from annotator.models import Suggestion, SuggestionSet
from annotator.reading import parsed_sentence, setup_of
from annotator.suggestions import rated_suggestion, suggestion_for
from jobs.operations import cancel_job
from jobs.running import claim
from srl import engine, labelling
from srl.labelling import start_labelling
from srl.stored_models import model_behind, sentence_key
from srl.suggesting import clear_abandoned
from tests.annotator.samples import clause, clauses
from tests.srl.correcting import in_use
from treebank.frames import Argument

BLIND = """\
1 Cats _ cats _ NNS _ _ _ 2 _ nsubj _ _
2 bark _ bark _ VBP _ _ _ 0 _ root Y _

""".replace(" ", "\t")


@pytest.fixture
def training(project, import_files):
    return import_files(project, {"train.conllu": clauses(40, role="ARG0")})


@pytest.fixture
def target(project, import_files):
    return import_files(project, {"dev.conllu": clause("s1", role="ARG0") + clause("s2", role="ARG1")})


def test_a_job_suggests_and_scores_roles_and_leaves_the_gold(project, admin, as_user, import_files, run_jobs):
    training = import_files(project, {"train.conllu": clauses(3, role="ARG0")})
    target = import_files(
        project, {"dev.conllu": clause("1", role="ARG0") + clause("2", "Cats", role="ARG1")}
    )
    wanted = {"target": target.pk, "training": [training.pk], "costs": "hamming", "approach": "A"}
    started = as_user(admin).post(f"/api/projects/{project.pk}/label/", wanted)
    [job] = run_jobs()
    assert (job.result["arguments"], job.result["accuracy"]) == (2, 0.5)
    assert "50.0%" in as_user(admin).get(started.data["page"]).text
    cats = target.sentences.get(name="2")
    [frame] = suggestion_for(setup_of(target, "roles").suggestion_set, cats)
    assert frame.arguments == (Argument(1, "ARG0"),)
    assert current_gold(cats, "roles").revision.content == [[2, "bark.01", [[1, "ARG1"]]]]
    assert len(engine.load(bytes(project.role_models.get().content)).samples) == 3


def test_a_corpus_is_not_scored_on_what_it_was_trained_on(project, import_files, run_jobs):
    text = "".join(clause(number, f"Dogs{number}", role=f"ROLE{number}") for number in range(30))
    start_labelling(import_files(project, {"a.conllu": text}), costs="hamming")
    [job] = run_jobs()
    assert job.result["arguments"] > 20
    assert job.result["accuracy"] == 0


@pytest.mark.parametrize(
    "file",
    [
        {"a.conllu": clause("1", "Cats")},
        {"a.conll09": BLIND},
        {"a.mrg": "(S (NP (NNS Cats)) (VP (VBP bark)))"},
    ],
)
def test_what_a_corpus_does_not_give_is_found(project, admin, training, import_files, run_jobs, file):
    corpus = import_files(project, file)
    start_labelling(corpus, [training], user=admin)
    [job] = run_jobs()
    assert job.state == "done", job.error
    sentence = corpus.sentences.get()
    [frame] = suggestion_for(in_use(corpus), sentence)
    assert (frame.predicate, frame.arguments) == (2, (Argument(1, "ARG0"),))
    [[predicate, token, probability]] = rated_suggestion(in_use(corpus), sentence).confidence
    assert (predicate, token) == (2, 1)
    assert 0.5 < probability <= 1


@pytest.mark.parametrize(
    ("given", "measure", "score"),
    [("arguments", "Accuracy", 0.5), ("predicates", "Labelled F1", 0.5), ("nothing", "Semantic F1", 0.75)],
)
def test_the_report(admin, as_user, training, target, run_jobs, given, measure, score):
    start_labelling(target, [training], "hamming", given=given, user=admin)
    [job] = run_jobs()
    assert (job.result["measure"], job.result["score"]) == (measure, score)
    assert [row["counts"] for row in job.result["matrix"]["rows"]] == [[1, 0], [1, 0]]
    assert [size for size, _ in job.result["curve"]] == [10, 25, 40]
    assert f"{measure} by training sentences" in as_user(admin).get(job.get_absolute_url()).text


def test_one_gold_sentence_is_enough_to_label_with(project, import_files, run_jobs):
    corpus = import_files(project, {"a.conllu": clause("1", role="ARG0")})
    corpus.sentences.update(split="train")
    start_labelling(corpus, costs="hamming")
    [job] = run_jobs()
    assert (job.result["promoted"], job.result["arguments"]) == (True, 0)


def test_a_neighbour_leads_to_its_stored_sentence(admin, training, target, run_jobs):
    start_labelling(target, [training], "hamming", "A", user=admin)
    run_jobs()
    model, approach = model_behind(in_use(target))
    assert (approach, model_behind(in_use(target))[0] is model) == ("A", True)
    query = parsed_sentence(setup_of(target, "roles").layer, target.sentences.first())
    [nearest] = next(model.neighbours([query], 1)).neighbours
    assert sentence_key(nearest.origin) == training.sentences.get(name="s1").pk


def test_only_the_model_in_use_and_the_last_one_are_kept(project, admin, training, target, run_jobs):
    for _ in range(4):
        start_labelling(target, [training], "hamming", user=admin)
        run_jobs()
    assert [model.content is not None for model in project.role_models.all()] == [True, True, False, False]
    assert model_behind(project.role_models.last().suggestion_set) is None


def test_the_rows_of_a_cancelled_attempt_are_cleared(admin, training, target, monkeypatch):
    job, write = start_labelling(target, [training], "hamming", user=admin), labelling.write_suggestions
    rows = Suggestion.objects.filter(suggestion_set__task="roles")

    def write_and_cancel(*arguments):
        written = write(*arguments)
        clear_abandoned()  # leaves a running attempt's rows
        cancel_job(job)
        return written

    monkeypatch.setattr(labelling, "write_suggestions", write_and_cancel)
    claim(job.pk).perform()
    assert (in_use(target), rows.count()) == (None, 2)
    clear_abandoned()
    assert not SuggestionSet.objects.filter(task="roles").exists()


def test_a_method_that_cannot_work_is_refused_before_any_job(project, admin, as_user, import_files):
    corpus = import_files(project, {"a.conllu": clauses(3, role="ARG0")})
    wanted = {"target": corpus.pk, "costs": "learned", "approach": "C"}
    assert as_user(admin).post(f"/api/projects/{project.pk}/label/", wanted).status_code == 400
    assert not project.jobs.filter(kind="label").exists()
