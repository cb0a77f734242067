"""The workbench under load: a real `serve`, used through its API as the review page uses it."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Event
from typing import Any
from uuid import uuid4

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from benchmarks.load.client import Client, Failure
from benchmarks.load.sentences import Sentences
from benchmarks.load.turns import Annotator
from mlf.facts import Fact
from mlf.inventory import DEFAULT_INVENTORY
from tests.services import folder_for_services, postgresql_in, redis_in
from tests.serving import Server

POLL_SECONDS = 0.25
QUIET = "--log_min_messages=fatal"
_CSRF = "c" * 32
_SET_UP = """
from django.test import Client
from projects.operations import add_member, create_project
admin, *people = users = [User.objects.create_user(f"person-{{number}}") for number in range(1 + {people})]
project = create_project("Load", admin)
for person in people:
    add_member(project, person, "annotator")
print(project.pk)
for user in users:
    (client := Client()).force_login(user)
    print(client.session.session_key)
"""


class Workbench:
    name = "MLF Workbench"

    def __init__(self, server: Server, sentences: Sentences, people: int) -> None:
        self.sentences, self.port = sentences, server.port
        self.files = [sentences.treebank_file(), sentences.gold_file()]
        self.project, self.admin, *self.sessions = server.manage(
            "shell", "-v0", "-c", _SET_UP.format(people=people)
        ).split()
        self.corpus = 0
        # The worker for jobs may still be starting.
        self._import([sentences.sample_file()])
        self.settle()

    def import_sentences(self) -> None:
        """Until they can be annotated. A suggestion that is not stored yet is made when it is asked for."""
        job = self._import(self.files)
        counts = [(job["result"] or {}).get(each) for each in ("sentences", "mlf_gold")]
        if counts != [self.sentences.count, self.sentences.gold_count]:
            raise Failure(f"The import gave {counts}. {job['error']}")
        self.corpus = job["result"]["corpus"]

    def _import(self, paths: list[Path]) -> Any:
        with ExitStack() as stack:
            files = [stack.enter_context(each.open("rb")) for each in paths]
            body = encode_multipart(BOUNDARY, {"files": files})
        job = json.loads(self._send("POST", "imports/", body, MULTIPART_CONTENT))
        while self._active("import"):
            time.sleep(POLL_SECONDS)
        return json.loads(self._send("GET", f"jobs/{job['id']}/"))

    def settle(self) -> None:
        while self._active("interpret"):
            time.sleep(4 * POLL_SECONDS)

    def export_gold(self) -> bytes:
        return self._send("GET", "export/?to=jsonl")

    def count_exported(self, data: bytes) -> int:
        return len(data.splitlines())

    def annotators(self) -> list[Annotator]:
        return [_Annotator(self._client(each), self.corpus, self.sentences) for each in self.sessions]

    def count_lost(self, saved: list[int]) -> int:
        """Those that do not come out of an export with the facts that were sent."""
        exports = (self._send("GET", f"export/?to=jsonl&status={each}") for each in ("accepted", "corrected"))
        stored = {
            int(record["id"]): [
                {key: fact[key] for key in ("type", "identifiers")} for fact in record["facts"]
            ]
            for data in exports
            for record in map(json.loads, data.splitlines())
        }
        return sum(stored.get(number) != _content(self.sentences.facts(number)) for number in saved)

    @contextmanager
    def learning(self) -> Iterator[list[bool]]:
        """Keeps a learning job going. The list tells for each look whether one was running."""
        looks: list[bool] = []
        ended = Event()

        def watch() -> None:
            while not ended.wait(2 * POLL_SECONDS):
                looks.append(self._learn())

        while not self._learn():
            time.sleep(POLL_SECONDS)
        with ThreadPoolExecutor(1) as pool:
            watching = pool.submit(watch)
            try:
                yield looks
            finally:
                ended.set()
            watching.result()

    def _learn(self) -> bool:
        if not (states := self._active("relearn")):
            self._send("POST", "relearn/", json.dumps({"target": self.corpus}).encode())
        return "running" in states

    def _active(self, kind: str) -> list[str]:
        jobs = json.loads(self._send("GET", f"jobs/?kind={kind}"))["results"]
        if failed := [job["error"] for job in jobs if job["state"] == "failed"]:
            raise Failure(f"A job has failed: {failed[0]}")
        return [job["state"] for job in jobs if job["state"] in ("queued", "running")]

    def _send(self, *request: Any) -> bytes:
        client = self._client(self.admin)
        with closing(client.connection):
            return client.send(*request)

    def _client(self, session: str) -> Client:
        headers = {"Cookie": f"workbench_session={session}; csrftoken={_CSRF}", "X-CSRFToken": _CSRF}
        return Client(self.port, f"/api/projects/{self.project}/", headers)


class _Annotator(Annotator):
    """Like the page, they hold the sentence on their screen and one fetched ahead."""

    def __init__(self, client: Client, corpus: int, sentences: Sentences) -> None:
        super().__init__(client)
        self.corpus, self.sentences = corpus, sentences

    def begin(self) -> None:
        self.shown = self._next(None)
        self.ahead = self._next(self.shown["sentence"]["id"])

    def save_and_next(self) -> None:
        sentence = self.shown["sentence"]
        save = {
            "key": str(uuid4()),
            "version": self.shown["version"],
            "content": _content(self.sentences.facts(sentence["number"])),
            "suggestion_set": self.shown["suggestion"]["suggestion_set"],
            "types": list(DEFAULT_INVENTORY),
            "brief": True,
        }
        self.client.ask("PUT", f"sentences/{sentence['id']}/mlf/", save)
        self.saved.append(sentence["number"])
        self.shown, self.ahead = self.ahead, self._next(self.ahead["sentence"]["id"])

    def _next(self, after: int | None) -> Any:
        answer = self.client.ask("POST", f"corpora/{self.corpus}/mlf/next/", {"after": after, "review": True})
        if answer["taken"] or not answer["review"]:
            raise Failure(f"Sentence {after} was taken by someone else, or none follows it.")
        self.given.append(answer["review"]["sentence"]["number"])
        return answer["review"]


def _content(facts: tuple[Fact, ...]) -> list[dict[str, Any]]:
    return [
        {"type": fact.type, "identifiers": [each and str(each) for each in fact.identifiers]}
        for fact in dict.fromkeys(facts)
    ]


@contextmanager
def serving(folder: Path, postgresql: bool, sentences: Sentences, people: int) -> Iterator[Workbench]:
    # Learning starts when the benchmark says so, not in the middle of the export that it times.
    environment = {"RELEARN_AFTER": str(10**9), "DATABASE_URL": "", "REDIS_URL": ""}
    with ExitStack() as stack:
        if postgresql:
            sockets = stack.enter_context(folder_for_services())
            environment["DATABASE_URL"] = stack.enter_context(postgresql_in(sockets, QUIET)).url
            environment["REDIS_URL"] = stack.enter_context(redis_in(sockets)).url
        server = Server(folder, environment)
        server.start()
        stack.callback(server.stop)
        server.wait_until_healthy()
        yield Workbench(server, sentences, people)
