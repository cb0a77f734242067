"""The names of Celery's queues for jobs. A worker reads them before Django is set up."""

SHORT = "jobs"
LONG = "long"
