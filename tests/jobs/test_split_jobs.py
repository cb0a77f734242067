import pytest
from django.core.files.base import ContentFile

from annotator.importing.uploads import start_import
from annotator.spans import spans_of
from jobs import parts
from jobs.helping import help_with
from projects.operations import create_project
from tests.annotator.samples import clauses
from tests.jobs.split_jobs import PART_SIZE, STARTS, files, interpret, outcome


@pytest.mark.parametrize(
    ("kind", "splits"), [("interpret", 1), ("relearn", 1), ("label", 3), ("role-grid", 1)]
)
def test_parts_that_get_everything_from_the_database_give_the_same_result(
    admin, import_files, run_jobs, settings, monkeypatch, no_helpers_heartbeat, kind, splits
):
    monkeypatch.setattr(parts, "call_for_help", lambda split, _: help_with(split, "helper"))

    def run(name):
        corpus = import_files(create_project(name, admin), files())
        job = STARTS[kind](corpus, admin)
        run_jobs()
        return outcome(job, corpus), job.log.count("parts were done by helper.")

    whole, unsplit = run("Whole")
    settings.PART_SIZE = PART_SIZE
    assert (unsplit, run("Split")) == (0, (whole, splits))
    assert whole[1]


def test_spans_cover_a_layer_once_and_evenly(project, import_files, settings):
    layer = import_files(project, {"a.conllu": clauses(11)}).layers.get()
    for settings.PART_SIZE, sizes in (11, [11]), (10, [5, 6]), (4, [3, 4, 4]), (1, [1] * 11):
        spans = spans_of(layer)
        assert [span.size for span in spans] == [span.parses.count() for span in spans] == sizes
        assert len({parse.pk for span in spans for parse in span.parses}) == 11


def test_size_decides_whether_a_job_is_long(project, admin, import_files, settings, monkeypatch):
    corpus = import_files(project, {"a.conllu": clauses(3)})
    assert not project.jobs.filter(is_long=True).exists()
    assert STARTS["label"](corpus, admin).is_long
    settings.PART_SIZE = 2
    monkeypatch.setattr("annotator.job_kinds.SMALL_UPLOAD", 100)
    assert interpret(corpus, admin).is_long
    assert start_import(project, [ContentFile(clauses(4).encode(), "b.conllu")]).is_long
