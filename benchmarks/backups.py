"""Backing up a data folder, and restoring the file into an empty one.

    ./run benchmark backups DATA_FOLDER [--database-url EMPTY_POSTGRESQL]

Each command runs as a user would run it, on a migrated copy of the folder.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

MANAGE = Path(__file__).resolve().parents[1] / "manage.py"


def timed(step: str, folder: Path, *arguments: str | Path, database_url: str = "") -> None:
    environment = os.environ | {"WORKBENCH_DATA": str(folder), "DATABASE_URL": database_url, "REDIS_URL": ""}
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, MANAGE, *arguments], env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{step} has failed.")
    elapsed, busy = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(
        f"{step}: {elapsed:.1f} s, {busy:.1f} s of processor time, {usage.ru_maxrss // 1024} MB", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of a workbench that is not running")
    parser.add_argument("--database-url", default="", help="an empty database to restore into as well")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        copy, empty, file = (Path(scratch, name) for name in ("copy", "empty", "backup.zip"))
        shutil.copytree(options.folder, copy)
        timed("Migrate", copy, "migrate", "--verbosity=0")
        timed("Back up SQLite", copy, "backup", "-o", file)
        database = (copy / "workbench.sqlite3").stat().st_size
        print(f"  {file.stat().st_size / 1e6:.0f} MB, from a database of {database / 1e6:.0f} MB")
        timed("Restore into SQLite", empty, "restore", file)
        if url := options.database_url:
            timed("Restore into PostgreSQL", empty, "restore", file, database_url=url)
            timed("Back up PostgreSQL", empty, "backup", "-o", file, database_url=url)


if __name__ == "__main__":
    main()
