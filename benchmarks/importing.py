"""From the start of an upload until its first sentence has a suggestion, through the API of `./run serve`.

    ./run benchmark importing train.conllu --times 1 10

Each size gets a new server and data folder. A larger corpus is the CoNLL-U file repeated, under new ids.
Processor time and memory are read from /proc, so this needs Linux.
"""

import argparse
import os
import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.test.client import BOUNDARY, encode_multipart

from tests.annotator.importing.served import ServedProject
from tests.serving import Server, wait_until
from tests.workbench.processes import processes


def repeated(data: bytes, times: int) -> bytes:
    ids = re.compile(rb"^(# (?:sent_id|newdoc id) = )", re.MULTILINE)
    return data + b"".join(ids.sub(rb"\g<1>%d-" % copy, data) for copy in range(1, times))


def processor_seconds(server: Server) -> float:
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in processes(server))
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(server: Server, program: str) -> int:
    pids = [pid for pid, command in processes(server).items() if program in command]
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in pids)
    return max(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) // 1024


def measure(server: Server, name: str, data: bytes) -> str:
    project = ServedProject(server)
    server.wait_until_healthy()
    busy, start = processor_seconds(server), time.perf_counter()
    job = project.upload(name, data)
    job = wait_until(lambda: project.ended(job), "the import", seconds=600)
    assert job["state"] == "done", job["error"]
    first = project.call(f"corpora/{job['result']['corpus']}/mlf/next/", encode_multipart(BOUNDARY, {}))[
        "sentence"
    ]
    assert project.call(f"sentences/{first}/mlf/")["suggestion"]
    elapsed, busy = time.perf_counter() - start, processor_seconds(server) - busy
    return (
        f"{job['result']['sentences']:,} sentences, {len(data) / 1e6:.0f} MB: {elapsed:.1f} s, "
        f"{busy:.1f} s of processor time; peak of the worker {peak_megabytes(server, '--queues=jobs')} MB, "
        f"of the web server {peak_megabytes(server, 'gunicorn')} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--times", type=int, nargs="+", default=[1], help="how often to repeat the file")
    options = parser.parse_args()
    settings.configure()  # For the test client's multipart encoder.
    for times in options.times:
        with TemporaryDirectory() as folder:
            server = Server(Path(folder), {})
            server.start()
            try:
                print(measure(server, options.file.name, repeated(options.file.read_bytes(), times)))
            finally:
                server.stop()


if __name__ == "__main__":
    main()
