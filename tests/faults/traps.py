"""Holding a real process at a chosen statement, so that a fault strikes there however fast the machine is.

A trap is a file with a piece of SQL. The first thread to come to such a statement takes the file, leaves
one with its process id, and waits until that is gone. A line is noted for each message handled.
"""

import os
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

FOLDER = "FAULT_TRAPS"
NOTES = "notes"
SENT_BY_THE_WEB = "sent by the web server"


def watch(connection, **_):
    if _spring not in connection.execute_wrappers:
        connection.execute_wrappers.append(_spring)


def note_delivery(task, args, **_):
    _note(task.name, *args)


def note_sending(**_):
    if "gunicorn" in sys.modules:
        _note(SENT_BY_THE_WEB)


def _note(*words):
    with Path(os.environ[FOLDER], NOTES).open("a") as file:
        print(*words, file=file)


def _spring(execute, sql, parameters, many, context):
    for trap in Path(os.environ[FOLDER]).glob("*.trap"):
        with suppress(FileNotFoundError):  # Another thread took it.
            moment, statement = trap.read_text().split(" ", 1)
            if statement in sql:
                trap.unlink()
                hold = partial(_hold, trap.with_suffix(".held"))
                context["connection"].on_commit(hold) if moment == "committed" else hold()
    return execute(sql, parameters, many, context)


def _hold(file):
    write_at_once(file, str(os.getpid()))
    while file.exists():
        time.sleep(0.02)


def write_at_once(file, text):
    draft = file.with_suffix(".draft")
    draft.write_text(text)
    draft.rename(file)
