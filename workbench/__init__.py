"""The Django project: settings, URLs, the Celery app and the commands that run the server."""

import gc

# Every process of the product starts here. A corpus is millions of small tuples without cycles, which
# the collector would otherwise walk again and again.
gc.set_threshold(200_000)
