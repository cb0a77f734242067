"""The product's settings, for a server whose processes can be held at a trap."""

import os

from celery.signals import before_task_publish, task_postrun
from django.db.backends.signals import connection_created

from tests.faults import traps
from workbench.settings import *  # noqa: F403

# Not in pytest's own process, which imports every module in search of doctests.
if traps.FOLDER in os.environ:
    connection_created.connect(traps.watch)
    task_postrun.connect(traps.note_delivery)
    before_task_publish.connect(traps.note_sending)
