from importlib import import_module

from celery.signals import celeryd_init
from django.apps import AppConfig
from django.db.backends.signals import connection_created

from workbench.durability import wait_for_the_disk
from workbench.schema import exit_on_other_schema


class WorkbenchConfig(AppConfig):
    name = "workbench"

    def ready(self) -> None:
        # Not in the package's __init__, where the file commands would pay for it too.
        import_module("workbench.celery")
        celeryd_init.connect(exit_on_other_schema)
        connection_created.connect(wait_for_the_disk)
