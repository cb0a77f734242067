"""The entry point of both `manage.py` and `mlf-workbench`."""

import os
import sys
from importlib import import_module

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from workbench.folders import cache_kernels

# These start on Django's default settings, and so without the data folder, Celery or the REST framework.
FILE_COMMANDS = {
    "convert": "annotator",
    "describe": "annotator",
    "interpret": "annotator",
    "score": "annotator",
    "crossvalidate": "learner",
    "learn": "learner",
    "label_roles": "srl",
    "neighbours": "srl",
    "role_grid": "srl",
}


def main() -> None:
    """Run the command that is named, or else `serve`."""
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith("--port"):
        arguments.insert(0, "serve")
    try:
        _run(arguments[0], [program, *arguments])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        from jobs.outages import outage_behind  # Kept out of every command's start.

        if outage := outage_behind(error):
            sys.exit(f"{outage}\n{error}")
        raise


def _run(command: str, argv: list[str]) -> None:
    if command in FILE_COMMANDS:
        settings.configure()
        cache_kernels()
        load_command_class(FILE_COMMANDS[command], command).run_from_argv(argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workbench.settings")
    # Django would hide a bad setting behind "Unknown command".
    import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    execute_from_command_line(argv)
