from annotator.annotations import current_gold
from annotator.reading import setup_of
from annotator.suggestions import suggestion_for
from srl import engine
from srl.labelling import start_labelling
from tests.annotator.samples import clause, clauses
from treebank.frames import Argument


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
