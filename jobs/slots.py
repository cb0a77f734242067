"""Keeps one of a worker's slots free of long jobs, so that short jobs and ticks need not wait for them.

Celery has no limit by queue, and a second worker would cost two more Python processes.
So a worker stops taking from the long queue while all its slots but one hold long work.
"""

from typing import Any

from celery import bootsteps, signals
from celery.worker import state

from jobs.queues import LONG

CHECK_SECONDS = 0.2


class KeepSlotFree(bootsteps.StartStopStep):
    """Celery starts it anew with each connection to the broker."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    checks: Any = None

    def start(self, parent: Any) -> None:
        self.consumer = parent
        queues = {queue.name: queue for queue in parent.task_consumer.queues}
        self.long_queue = queues.pop(LONG, None)
        self.most = parent.pool.num_processes - 1
        if self.long_queue and queues and self.most:
            self.close_if_full()
            signals.task_received.connect(self.close_if_full)
            # On the embedded broker the timer is a thread, and only the consumer's own may change its queues.
            self.checks = parent.timer.call_repeatedly(CHECK_SECONDS, parent.call_soon, [self.open_if_free])

    def stop(self, parent: Any) -> None:
        if self.checks:
            signals.task_received.disconnect(self.close_if_full)
            self.checks.cancel()
            self.checks = None

    shutdown = stop

    def close_if_full(self, request: Any = None, **_: Any) -> None:
        """A request comes here before the next message is fetched, and before it counts as reserved."""
        if _count_long([*state.reserved_requests, *filter(None, [request])]) >= self.most:
            self.consumer.task_consumer.cancel_by_queue(LONG)

    def open_if_free(self) -> None:
        tasks, held = self.consumer.task_consumer, _count_long(state.reserved_requests)
        if self.checks and held < self.most and not tasks.consuming_from(LONG):
            tasks.add_queue(self.long_queue)
            tasks.consume()


def _count_long(requests: Any) -> int:
    return sum(request.delivery_info["routing_key"] == LONG for request in list(requests))
