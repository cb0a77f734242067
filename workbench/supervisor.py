"""Keeps a few programs running for as long as this process runs, and no longer."""

import logging
import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# A program that cannot start is tried again this seldom.
RESTART_SECONDS = 3
# Waits for the end of its input, then kills its own process group.
GUARD = ("/bin/sh", "-c", "read -r line; kill -s KILL 0")


@dataclass(frozen=True)
class Program:
    name: str
    command: Sequence[str]
    folder: Path
    environment: Mapping[str, str]
    descriptors: Sequence[int] = ()
    # Seconds that it gets between SIGTERM and SIGKILL.
    grace: float = 0
    # By how much it yields the processor to the others, as `nice` counts.
    niceness: int = 0


class Child:
    """A running program, in a process group with all that it forks and with a guard.

    Only this process holds the guard's input open. However it ends, by SIGKILL too, the group ends with it.
    """

    def __init__(self, program: Program) -> None:
        self.program = program
        self.started_at = time.monotonic()
        self.guard = subprocess.Popen(GUARD, stdin=subprocess.PIPE, process_group=0)
        self.process = subprocess.Popen(
            program.command,
            cwd=program.folder,
            env=program.environment,
            pass_fds=program.descriptors,
            stdin=subprocess.DEVNULL,
            process_group=self.guard.pid,
        )
        if program.niceness:
            with suppress(ProcessLookupError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, os.nice(0) + program.niceness)

    def needs_restart(self) -> bool:
        return self.process.poll() is not None and time.monotonic() - self.started_at > RESTART_SECONDS

    def stop(self) -> None:
        if self.program.grace:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(self.program.grace)
        # macOS refuses to signal a group that holds only zombies.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.guard.pid, signal.SIGKILL)
        self.guard.communicate()
        self.process.wait()


def supervise(programs: Sequence[Program], until: Event | None = None) -> bool:
    """Run the programs, and restart any that ends. True if a signal has stopped them, and not the event."""
    received: list[int] = []
    for number in STOP_SIGNALS:
        # nohup has set SIGHUP aside, so that the server outlives its terminal.
        if (number, signal.getsignal(number)) != (signal.SIGHUP, signal.SIG_IGN):
            signal.signal(number, lambda number, _frame: received.append(number))
    children = [Child(program) for program in programs]
    while not received and not (until and until.is_set()):
        children = [_restarted(child) if child.needs_restart() else child for child in children]
        time.sleep(0.1)
    for child in children:
        child.stop()
    return bool(received)


def _restarted(child: Child) -> Child:
    logger.warning(
        "The %s ended with status %s. Restarting it.", child.program.name, child.process.returncode
    )
    child.stop()
    return Child(child.program)
