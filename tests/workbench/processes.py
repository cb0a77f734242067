"""What a server has running."""

import os
import subprocess
from contextlib import suppress


def processes(server):
    """The command line of each live process in the server's session, by id."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,stat=,args="], text=True)
    found = {}
    for pid, state, command in (line.split(None, 2) for line in listing.splitlines()):
        with suppress(ProcessLookupError):
            if os.getsid(int(pid)) == server.process.pid and not state.startswith("Z"):
                found[int(pid)] = command
    return found
