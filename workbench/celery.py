"""The Celery app, for `celery --app workbench`."""

import os

from celery import Celery

from jobs.slots import KeepSlotFree

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workbench.settings")

app = Celery("workbench")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.steps["consumer"].add(KeepSlotFree)
# The current app is kept per thread, and the web server has many.
app.set_default()
