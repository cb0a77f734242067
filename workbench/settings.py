"""Every setting, read from the environment. docs/deployment.md lists the variables."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from workbench import environment
from workbench.folders import cache_kernels, open_data_folder

# Lets annotations such as ModelForm[Project] run.
django_stubs_ext.monkeypatch()
cache_kernels()

DATA_FOLDER = open_data_folder()
# A wheel carries templates/ and static/ inside this package, a checkout beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# How many new gold sentences make beat start a relearning job.
RELEARN_AFTER = environment.count("RELEARN_AFTER", 25)

# What `serve` runs, and where.
PROGRAMS = environment.programs()
LISTEN = environment.listening_address()
WEB_PROCESSES = environment.count("WORKBENCH_WEB_PROCESSES", 4)
WEB_THREADS = 8

INSTALLED_APPS = [
    "workbench",
    "learner",
    "srl",
    "annotator",
    "jobs",
    "projects",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
]
MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "annotator.importing.size_limit.refuse_large_uploads",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "projects.nul.refuse_nul",
    "workbench.transfer.arrivals.HideArrivals",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "annotator.scheme.active.SchemeMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "workbench.urls"
WSGI_APPLICATION = "workbench.wsgi.application"
USE_I18N = False
TIME_ZONE = "UTC"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "projects.pages.project_context",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
# File names carry no hash, so a browser must ask again or it would mix two releases' modules.
WHITENOISE_MAX_AGE = 0
# Treebanks often come as one file a document.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000

# Security

SECRET_KEY = environment.secret_key(DATA_FOLDER)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
LOGIN_URL = "projects:login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = LOGIN_URL
# Cookies ignore ports: under Django's usual name, any other site on localhost would log people out.
SESSION_COOKIE_NAME = "workbench_session"
SESSION_ENGINE = "projects.sessions"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "projects.sessions.AccountBackend"]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
# By name and address together: a department shares an address, and one typist must not lock out the rest.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "workbench.proxy.client_address"
AXES_LOCKOUT_TEMPLATE = "registration/locked.html"
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Server mode: other machines reach the workbench through a proxy that ends TLS.
PUBLIC_URL = environment.public_url()
PROXIES = environment.proxies()
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_URL.removeprefix("https://"))[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = {
    "ENGINE": "workbench.sqlite",
    "NAME": DATA_FOLDER / "workbench.sqlite3",
    "OPTIONS": {
        # FULL syncs each commit, so an acknowledged save survives a power cut.
        # On macOS, only fullfsync also empties the drive's own cache.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        # A writer that takes the lock at BEGIN waits its turn. One that takes it later fails at once.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    },
}
if _server := environment.postgresql():
    # A machine that vanishes closes no connection. Without these, the other end would wait for
    # hours, and PostgreSQL would keep its locks. With them, either end gives up after a minute.
    _keepalives = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
    _session = {f"tcp_{name}": value for name, value in _keepalives.items()} | {"tcp_user_timeout": 60_000}
    _options = {"connect_timeout": 5, "tcp_user_timeout": 60_000, **_keepalives, **_server["OPTIONS"]}
    _flags = [f"-c {name}={value}" for name, value in _session.items()]
    _options["options"] = " ".join([*_flags, _options.get("options", "")])
    _database = _server | {"OPTIONS": _options}
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}

# Celery

# Seconds without a heartbeat after which a job or a part is lost, and after which a message may be.
LOST_AFTER = timedelta(seconds=environment.count("WORKBENCH_LOST_AFTER", 30))
# A job over more sentences than this is long, and is split into parts if it can be.
PART_SIZE = environment.count("WORKBENCH_PART_SIZE", 5000)

if _redis_url := environment.redis_url():
    CELERY_BROKER_URL = _redis_url
    # kombu's defaults would wait for ever on a Redis that is down or hangs.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0}
    # A busy worker must not reserve what an idle one could run. Late acknowledgement would see to that too,
    # but one that comes after a restart of Redis kills the worker, and Redis repeats a long job each hour.
    CELERY_WORKER_DISABLE_PREFETCH = True
else:
    # Celery can disable prefetching only on Redis. This recovers no killed job: only the sweep does.
    CELERY_TASK_ACKS_LATE = True
    CELERY_BROKER_URL = "embedded://localhost"
    CELERY_BROKER_TRANSPORT = "workbench.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# The Job row is the truth, and the sweep sends a lost message again: a page need not wait for a broker.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_CONCURRENCY = environment.count("WORKBENCH_JOBS", 3)
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# By default a worker takes from all three, and keeps one slot free of long jobs: see jobs/slots.py.
CELERY_TASK_QUEUES = {name: {"exchange": name, "routing_key": name} for name in ("jobs", "long", "ticks")}
CELERY_TASK_DEFAULT_QUEUE = "jobs"
CELERY_TASK_ROUTES = {"jobs.tasks.tick": {"queue": "ticks"}}
CELERY_BEAT_SCHEDULE = {
    "tick": {
        "task": "jobs.tasks.tick",
        "schedule": 3,
        # The worker judges this by its own clock, so it must allow for a machine whose clock is ahead.
        "options": {"expires": 60},
        # Long ago, so that the first tick comes at once.
        "last_run_at": datetime.fromtimestamp(0, UTC),
    }
}
# The default scheduler keeps a file, which a kill can corrupt, and a tick has nothing to remember.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "projects.tokens.DigestTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    # A refusal may quote a lone surrogate from the request, which only an escape can carry.
    "UNICODE_JSON": False,
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "PAGE_SIZE": 100,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "projects.api.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "MLF Workbench",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "FlagKindEnum": "annotator.models.Flag.Kind",
        "GoldOriginEnum": "annotator.models.Gold.Origin",
        "JobStateEnum": "jobs.models.State",
        "RoundStateEnum": "annotator.models.Round.State",
    },
}

# Without DEBUG, Django would only mail errors to admins.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
