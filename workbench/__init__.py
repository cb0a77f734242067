"""The Django project: settings, URLs, the Celery app and the commands that run the server."""
