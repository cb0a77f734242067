"""A project's rows without their keys, read through the ORM and not through an export."""

from django.apps import apps
from django.db.models import Q

from workbench.transfer.tables import CARRIED, FINISHED, references, rows_of, target

HOLD_KEYS = {"parameters", "result", "key", "version", "trained_on", "asked"}


def contents_of(project):
    """Each reference is the place of its row in that table, or a user name."""
    tables = {
        label: list(
            rows_of(apps.get_model(label), project).filter(FINISHED.get(label, Q())).order_by("pk").values()
        )
        for label in CARRIED
        if label != "projects.Membership"
    }
    places = {label: {row["id"]: at for at, row in enumerate(rows)} for label, rows in tables.items()}
    places["auth.User"] = dict(apps.get_model("auth.User").objects.values_list("pk", "username"))
    places["projects.Project"] = {project.pk: "own"}
    for label, rows in tables.items():
        for row in rows:
            for field in references(apps.get_model(label)):
                row[field.attname] = row[field.attname] and places[target(field)][row[field.attname]]
            for name in {"id", *HOLD_KEYS, *["content"] * (label == "srl.RoleModel")}:
                row.pop(name, None)
    return tables
