from importlib import import_module

from django.apps import AppConfig


class WorkbenchConfig(AppConfig):
    name = "workbench"

    def ready(self) -> None:
        # Not in the package's __init__, where the file commands would pay for it too.
        import_module("workbench.celery")
