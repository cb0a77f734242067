from django.apps import apps
from django.db import models

from workbench.transfer.tables import CARRIED, LEFT_OUT, references, tables, target

OWN_APPS = ["workbench", "learner", "srl", "annotator", "jobs", "projects"]


def test_every_model_is_carried_or_left_out():
    """A new model goes into one of the two lists in workbench/transfer/tables.py."""
    known = {model._meta.label for app in OWN_APPS for model in apps.get_app_config(app).get_models(True)}
    assert sorted([*CARRIED, *LEFT_OUT]) == sorted({*known, "auth.User"})


def test_no_carried_row_refers_to_one_that_is_left_out():
    targets = {target(field) for model in tables() for field in references(model)}
    assert targets - set(CARRIED) == {"auth.User", "projects.Project"}


def test_every_json_column_was_searched_for_keys():
    """If a new one holds keys of other rows, workbench/transfer/columns.py must be told."""
    found = {
        f"{model.__name__}.{field.name}"
        for model in tables()
        for field in model._meta.concrete_fields
        if isinstance(field, models.JSONField)
    }
    with_keys = "Job.parameters Job.result Report.trained_on RoleModel.trained_on Correction.asked"
    without = """
        Scheme.fact_types Scheme.dropped Scheme.roles Roleset.roles Sentence.forms Parse.analysis
        Suggestion.content Suggestion.confidence Revision.content Revision.covers Revision.suggested
        Draft.content Change.content Release.card Scoring.score
    """
    assert found == {*with_keys.split(), *without.split()}
