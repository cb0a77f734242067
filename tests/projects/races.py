import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from treebank.errors import WorkbenchError


def at_once(calls):
    """Makes each call in a thread with its own connection. A refusal is returned in place of a result."""
    barrier = threading.Barrier(len(calls))

    def make(call):
        barrier.wait()
        try:
            return call()
        except WorkbenchError as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(make, calls))
