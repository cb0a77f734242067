from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class AnnotatorConfig(AppConfig):
    name = "annotator"

    def ready(self) -> None:
        # `projects` may not import this app, so it cannot call it.
        for signal in (post_save, post_delete):
            signal.connect(_membership_changed, sender="projects.Membership")


def _membership_changed(instance: Any, created: bool = False, **details: Any) -> None:
    """Where the origin is another row, the membership goes with its project or user, and so does the rest."""
    if not created and details.get("origin", instance) is instance:
        from annotator.queues.assignments import release_person

        release_person(instance.project, instance.user)
