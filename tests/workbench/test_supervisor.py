import signal
import subprocess
import sys

import pytest

# The program ignores SIGTERM, as a worker in the middle of a job does, and has a child of its own.
SUPERVISE = """
import os
from pathlib import Path
from workbench.supervisor import Program, supervise
script = "trap '' TERM; sleep 600 & echo busy; wait"
supervise([Program("busy program", ["sh", "-c", script], Path(), os.environ, grace=0.1)])
"""


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGKILL, -signal.SIGKILL)]
)
def test_a_busy_program_and_its_children_end_with_the_supervisor(number, status):
    with subprocess.Popen([sys.executable, "-c", SUPERVISE], stdout=subprocess.PIPE, text=True) as supervisor:
        assert supervisor.stdout.readline() == "busy\n"
        supervisor.send_signal(number)
        # The pipe closes only when the last process that inherited it has ended.
        supervisor.communicate(timeout=20)
    assert supervisor.returncode == status
