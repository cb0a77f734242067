"""HTTP to a server on this machine, with little work of its own, since it shares the processor."""

import json
from http.client import HTTPConnection, HTTPException
from typing import Any


class Failure(Exception):
    """A request that was refused, or not answered."""


class Client:
    """It keeps its connection open, as a browser does, until it is told to `hang_up`."""

    def __init__(self, port: int, root: str, headers: dict[str, str]) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=600)
        self.root, self.headers = root, headers

    def send(
        self, method: str, path: str, body: bytes | None = None, type: str = "application/json"
    ) -> bytes:
        try:
            self.connection.request(method, self.root + path, body, self.headers | {"Content-Type": type})
            response = self.connection.getresponse()
            data = response.read()
        except (OSError, HTTPException) as error:
            self.hang_up()
            raise Failure(f"{method} {path}: {error!r}") from error
        if response.status >= 300:
            raise Failure(f"{method} {path}: {response.status} {data[:300]!r}")
        return data

    def ask(self, method: str, path: str, body: object = None) -> Any:
        return json.loads(self.send(method, path, None if body is None else json.dumps(body).encode()))

    def hang_up(self) -> None:
        self.connection.close()
