"""The backups that the workbench makes by itself, in `backups/` in the data folder."""

import hashlib
import sys
from itertools import count
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from treebank.errors import WorkbenchError
from workbench.backups.writing import back_up, holds_data
from workbench.versions import Version, stored_version

MOST_KEPT = 5
_MIGRATING = "before-migrating"


def guard_migration(plan: list[Any], **_: Any) -> None:
    """Django calls this at every `migrate`, before it changes anything and also when it has nothing to do."""
    try:
        version = stored_version()
        if plan and connection.vendor == "sqlite" and holds_data():
            _back_up_before_migrating(version)
    except WorkbenchError as error:
        raise CommandError(f"Nothing was migrated. {error}") from error


def back_up_before_restoring() -> Path:
    """These are never deleted, since each may be the only copy of what it holds."""
    return _back_up("before-restoring")


def _back_up_before_migrating(version: Version) -> None:
    """One for each version, so that a migration that fails at every start pushes out no earlier one."""
    mark = hashlib.sha256(repr(sorted(version.items())).encode()).hexdigest()[:8]
    try:
        path = _back_up(_MIGRATING, f"-{mark}")
    except WorkbenchError as error:
        raise WorkbenchError(f"The backup that comes first has failed: {error}") from error
    print(f"Backed up before migrating: {path}", file=sys.stderr)
    earlier = sorted(set(path.parent.glob(f"{_MIGRATING}-*.zip")) - {path}, reverse=True)
    kept = [each for each in earlier if not each.stem.endswith(mark)][: MOST_KEPT - 1]
    for each in set(earlier) - set(kept):
        each.unlink(missing_ok=True)


def _back_up(occasion: str, ending: str = "") -> Path:
    folder: Path = settings.DATA_FOLDER / "backups"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise WorkbenchError(f"{folder}: {error.strerror}") from error
    stem = f"{occasion}-{timezone.now():%Y%m%d-%H%M%S}"
    names = (folder / f"{stem}{'+' * taken}{ending}.zip" for taken in count())
    back_up(path := next(each for each in names if not each.exists()))
    return path
