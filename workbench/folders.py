"""Where the workbench keeps things on disk: the data folder, and a cache that can be thrown away."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_cache_path, user_data_path


def open_data_folder() -> Path:
    """The folder that WORKBENCH_DATA names, else the user's own. A new one is private."""
    named = os.environ.get("WORKBENCH_DATA")
    folder = Path(named).expanduser().resolve() if named else user_data_path("mlf-workbench")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The folder may have been made by someone else, open to all. SQLite keeps a file's mode.
        for name in ("workbench.sqlite3", "broker.sqlite3"):
            if not (folder / name).exists():
                (folder / name).touch(mode=0o600)
    except OSError as error:
        raise ImproperlyConfigured(
            f"{folder} cannot be the data folder: {error.strerror}. Name another in WORKBENCH_DATA."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The key kept in the folder, generated on first use."""
    path = folder / "secret-key"
    if not path.exists():
        with NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # A link never overwrites, so processes that start together agree on one whole key.
            path.hardlink_to(draft.name)
    key = path.read_text().strip()
    if len(key) < 50:
        raise ImproperlyConfigured(f"The key in {path} is too short. Delete the file to get a new one.")
    return key


def cache_kernels() -> None:
    """Have every command and worker share numba's compiled kernels, whatever its data folder."""
    os.environ.setdefault("NUMBA_CACHE_DIR", str(user_cache_path("mlf-workbench") / "numba"))
