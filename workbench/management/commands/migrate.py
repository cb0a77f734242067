from typing import Any

from django.apps import apps
from django.core.management.commands import migrate
from django.db.models.signals import pre_migrate

from workbench.backups.automatic import guard_migration


class Command(migrate.Command):
    help = "Bring the database to this version. The embedded one is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        pre_migrate.connect(guard_migration, sender=apps.get_app_config("workbench"))
        super().handle(*args, **options)
