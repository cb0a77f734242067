import pytest
from django.core.management import CommandError, call_command

from tests.annotator.samples import clause

# Only costs that read lemmas can tell the two verbs apart.
TRAINING = clause("1", verb="sing", role="ARG0") + clause("2", verb="rise", role="ARG1")
TEST = clause("3", verb="rise", role="ARG1")


def test_the_job_reports_every_cell(project, admin, as_user, import_files, run_jobs):
    training, target = (
        import_files(project, {"a.conllu": TRAINING}),
        import_files(project, {"b.conllu": TEST}),
    )
    wanted = {"target": target.pk, "training": [training.pk]}
    started = as_user(admin).post(f"/api/projects/{project.pk}/role-grid/", wanted)
    [job] = run_jobs()
    cells = {(cell["costs"], cell["approach"]): cell["accuracy"] for cell in job.result["cells"]}
    assert (len(cells), cells["binary", "A"], cells["complex", "D"]) == (20, 0, 1)
    assert as_user(admin).get(started.data["page"]).text.count("100.0%") == sum(cells.values())


def run_command(folder, test):
    (folder / "train").write_text(TRAINING)
    (folder / "test").write_text(test)
    call_command("role_grid", folder / "test", "--train", folder / "train")


def test_the_command_prints_the_grid(tmp_path, capsys):
    run_command(tmp_path, TEST)
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert rows[0] == ["Costs", "A", "B", "C", "D"]
    assert [row[0] for row in rows[1:]] == ["binary", "ternary", "hamming", "predicate", "complex"]
    assert [row[1] for row in rows[1:]] == ["0.0", "0.0", "100.0", "100.0", "100.0"]


def test_the_command_refuses_an_input_without_gold(tmp_path):
    with pytest.raises(CommandError, match="no gold roles to score on"):
        run_command(tmp_path, clause("3"))
