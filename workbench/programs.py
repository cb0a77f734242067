"""The programs that `serve` runs: web server, workers and beat."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from socket import socket

from django.conf import settings

from workbench.supervisor import Program

# Celery's eight lines about root would bury the one-time link. `serve` says it in one.
QUIET_ABOUT_ROOT = "-Wignore:You're running the worker with superuser privileges"
CELERY = ("celery", "--app=workbench", "--quiet")
# A lone worker has no others to greet, and the embedded broker could not carry the greetings.
WORKER = (*CELERY, "worker", "--without-gossip", "--without-mingle", "--without-heartbeat")


def programs(listener: socket | None, worker: str) -> list[Program]:
    """Those of WORKBENCH_PROGRAMS, in the order in which they stop."""
    return [
        *([_python("beat", *CELERY, "beat")] if "beat" in settings.PROGRAMS else []),
        *(_workers(worker) if "worker" in settings.PROGRAMS else []),
        *([_web_server(listener)] if listener else []),
    ]


def _workers(worker: str) -> list[Program]:
    """They get no grace: their jobs are queued again. Jobs yield to the people who wait for a page."""
    for_jobs = _python("worker for jobs", *WORKER, f"--hostname={worker}", "--queues=jobs,long")
    return [
        _python("worker for ticks", *WORKER, "--hostname=ticks@%h", "--queues=ticks", "--pool=solo"),
        replace(for_jobs, niceness=10),
    ]


def _web_server(listener: socket) -> Program:
    gunicorn = _python(
        "web server",
        *("gunicorn", "workbench.wsgi", f"--bind=fd://{listener.fileno()}", "--preload"),
        *(f"--workers={settings.WEB_PROCESSES}", f"--threads={settings.WEB_THREADS}"),
        *("--graceful-timeout=2", "--log-level=warning", "--no-control-socket"),
        # Only these may say that a request came by HTTPS, and nobody may move the site's paths.
        *(f"--forwarded-allow-ips={','.join(map(str, settings.PROXIES))}", "--forwarder-headers="),
    )
    return replace(gunicorn, descriptors=[listener.fileno()], grace=3)


def _python(name: str, module: str, *arguments: str) -> Program:
    return Program(
        name,
        [sys.executable, QUIET_ABOUT_ROOT, "-m", module, *arguments],
        # In the user's own folder, a directory named jobs or srl would be imported in place of ours.
        folder=Path(__file__).resolve().parents[1],
        environment=os.environ | {"WORKBENCH_DATA": str(settings.DATA_FOLDER), "CELERY_SKIP_CHECKS": "1"},
    )
