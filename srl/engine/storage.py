"""The bytes of a model: a NumPy archive of arrays and one JSON text, never a pickle."""

import io
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from treebank.errors import InputError

Arrays = dict[str, NDArray[Any]]

_VERSION = 2


def write(header: dict[str, Any], parts: Mapping[str, Mapping[str, NDArray[Any]]]) -> bytes:
    text = json.dumps({"version": _VERSION, **header}).encode()
    arrays: dict[str, Any] = {f"{part}/{name}": a for part in parts for name, a in parts[part].items()}
    archive = io.BytesIO()
    np.savez_compressed(archive, header=np.frombuffer(text, np.uint8), **arrays)
    return archive.getvalue()


@contextmanager
def reading(data: bytes) -> Iterator[tuple[dict[str, Any], dict[str, Arrays]]]:
    """The header and the parts that `write` stored. Asking for one that is missing is an `InputError` too."""
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(data), allow_pickle=False) as archive:
            header = json.loads(archive["header"].tobytes())
            if header["version"] != _VERSION:
                raise InputError("this role model is from another version of the workbench: train it again")
            parts: dict[str, Arrays] = {}
            for path in archive.files:
                part, _, name = path.partition("/")
                if name:
                    parts.setdefault(part, {})[name] = archive[path]
        yield header, parts
    except (BadZipFile, KeyError, ValueError, zlib.error) as error:
        raise InputError("this is not a role model, or it is damaged") from error
