"""The web application, for `gunicorn workbench.wsgi`."""

import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from workbench.schema import exit_on_other_schema

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workbench.settings")

application = get_wsgi_application()
exit_on_other_schema()
# Loads every view before gunicorn forks, so that no first request waits for it.
reverse("healthz")
# What is loaded by now stays, and each full collection would halt all requests to look through it.
gc.freeze()
