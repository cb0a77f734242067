"""The product's settings, kept away from the data and servers of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

os.environ["WORKBENCH_DATA"] = tempfile.mkdtemp(prefix="workbench-tests-")
atexit.register(shutil.rmtree, os.environ["WORKBENCH_DATA"], ignore_errors=True)
for variable in ("DATABASE_URL", "REDIS_URL", "WORKBENCH_URL", "RELEARN_AFTER"):
    os.environ.pop(variable, None)
for variable in ("WORKBENCH_PROGRAMS", "WORKBENCH_LISTEN", "WORKBENCH_PROXY"):
    os.environ.pop(variable, None)

from workbench.settings import *  # noqa: E402, F403
from workbench.settings import DATA_FOLDER, DATABASES, MIDDLEWARE  # noqa: E402

# Commands that the tests start run on the product's own settings.
os.environ["DJANGO_SETTINGS_MODULE"] = "workbench.settings"

# A file, because threads that share a database in memory fail where the product would wait.
DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
CELERY_BROKER_TRANSPORT = "memory"
MIDDLEWARE = ["tests.unrouted.middleware", *MIDDLEWARE]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
