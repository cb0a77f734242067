"""Label Studio under the same load, from a virtual environment of its own.

It gets what helps it: gunicorn as the workbench has it, lasting database connections, and the workbench's
SQLite settings, without which its writers fail on each other's locks. It gets no trees, and learns nothing.
"""

import json
import os
import socket
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any

from benchmarks.load.client import Client
from benchmarks.load.sentences import Sentences
from benchmarks.load.turns import Annotator
from benchmarks.load.workbench import QUIET
from mlf.facts import Fact
from mlf.inventory import DEFAULT_INVENTORY
from tests.services import folder_for_services, postgresql_in

_NO_CALLS_HOME = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "FEATURE_FLAGS_OFFLINE": "true",
}
_SETTINGS = """
import sys, label_studio
sys.path.insert(0, label_studio.__path__[0])
from core.settings.base import *
from label_studio.core.settings.label_studio import *
DATABASES["default"] |= {database!r}
"""
_SQLITE = {
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    "transaction_mode": "IMMEDIATE",
    "timeout": 30,
}
_SET_UP = """
from django.core.management import call_command
call_command("migrate", verbosity=0)
from organizations.models import Organization
from users.models import User
users = [User.objects.create_user(f"person-{{number}}@example.org") for number in range(1 + {people})]
team = Organization.create_organization(created_by=users[0], title="Load")
team.jwt.legacy_api_tokens_enabled = True
team.jwt.save()
for user in users:
    team.add_user(user)
    user.active_organization = team
    user.save()
print(*(user.auth_token.key for user in users))
"""
_LABELS = "".join(f'<Label value="{name}"/>' for name in [*DEFAULT_INVENTORY, "argument"])
_INTERFACE = (
    f'<View><Labels name="fact" toName="text">{_LABELS}</Labels><Text name="text" value="$text"/></View>'
)


class LabelStudio:
    name = "Label Studio"

    def __init__(self, port: int, tokens: list[str], sentences: Sentences) -> None:
        self.sentences = sentences
        self.admin, *self.clients = (
            Client(port, "/api/", {"Authorization": f"Token {each}"}) for each in tokens
        )
        self.tasks = sentences.file("tasks.json", lambda: [json.dumps(list(_tasks(sentences)))])
        wanted = {"title": "Load", "label_config": _INTERFACE, "model_version": "rules"}
        self.project = self.admin.ask("POST", "projects/", wanted)["id"]

    def import_sentences(self) -> None:
        answer = json.loads(self._send("POST", "import", self.tasks.read_bytes()))
        assert answer["task_count"] == answer["prediction_count"] == self.sentences.count, answer

    def settle(self) -> None:
        """Its import leaves no work behind."""

    def export_gold(self) -> bytes:
        """A snapshot can leave out what the workbench's export does not have either."""
        brief = {each: {"only_id": True} for each in ("drafts", "predictions", "annotations__completed_by")}
        wanted = {"task_filter_options": {"annotated": "only"}, "serialization_options": brief}
        snapshot = json.loads(self._send("POST", "exports/", json.dumps(wanted).encode()))
        return self._send("GET", f"exports/{snapshot['id']}/download")

    def count_exported(self, data: bytes) -> int:
        return len(json.loads(data))

    def annotators(self) -> list[Annotator]:
        return [_Annotator(each, self.project, self.sentences) for each in self.clients]

    def count_lost(self, saved: list[int]) -> int:
        stored = json.loads(self._send("GET", ""))["total_annotations_number"]
        return self.sentences.gold_count + len(saved) - int(stored)

    @contextmanager
    def learning(self) -> Iterator[list[bool]]:
        yield []

    def _send(self, method: str, path: str, body: bytes | None = None) -> bytes:
        self.admin.hang_up()
        return self.admin.send(method, f"projects/{self.project}/{path}", body)


class _Annotator(Annotator):
    def __init__(self, client: Client, project: int, sentences: Sentences) -> None:
        super().__init__(client)
        self.project, self.sentences = project, sentences

    def begin(self) -> None:
        self.task = self.client.ask("GET", f"projects/{self.project}/next/")
        assert self.task["predictions"]
        self.given.append(self.task["data"]["number"])

    def save_and_next(self) -> None:
        number, text = self.task["data"]["number"], self.task["data"]["text"]
        result = _result(text.split(" "), self.sentences.facts(number))
        self.client.ask("POST", f"tasks/{self.task['id']}/annotations/", {"result": result})
        self.saved.append(number)
        self.begin()


def _tasks(sentences: Sentences) -> Iterator[dict[str, Any]]:
    for number, sentence in enumerate(sentences, 1):
        forms = sentence.forms
        gold = [sentences.facts(number)] if number <= sentences.gold_count else []
        yield {
            "data": {"number": number, "text": " ".join(forms)},
            "predictions": [
                {"model_version": "rules", "result": _result(forms, sentences.suggested(number))}
            ],
            "annotations": [{"result": _result(forms, facts)} for facts in gold],
        }


def _result(forms: Iterable[str], facts: Iterable[Fact]) -> list[dict[str, Any]]:
    """A labelled span for each word that hosts facts or is an argument, and a relation for each argument."""
    labels: dict[int, list[str]] = {}
    relations = []
    for fact in facts:
        host, *arguments = dict.fromkeys(filter(None, fact.tokens))
        labels.setdefault(host, []).append(fact.type)
        for token in arguments:
            labels.setdefault(token, [])
            relations.append({"type": "relation", "from_id": f"t{host}", "to_id": f"t{token}"})
    starts = [0, *accumulate(len(form) + 1 for form in forms)]
    spans = [
        {"id": f"t{token}", "type": "labels", "from_name": "fact", "to_name": "text"}
        | {"value": {"start": starts[token - 1], "end": starts[token] - 1, "labels": names or ["argument"]}}
        for token, types in labels.items()
        for names in [list(dict.fromkeys(types))]
    ]
    return spans + relations


@contextmanager
def serving(
    python: Path, folder: Path, postgresql: bool, sentences: Sentences, people: int
) -> Iterator[LabelStudio]:
    environment = os.environ | {f"LABEL_STUDIO_{name}": value for name, value in _NO_CALLS_HOME.items()}
    environment |= {"DJANGO_SETTINGS_MODULE": "peer_settings", "LABEL_STUDIO_BASE_DATA_DIR": str(folder)}
    environment["DJANGO_DB"] = "postgresql" if postgresql else "sqlite"
    with ExitStack() as stack:
        database: dict[str, Any] = {"OPTIONS": _SQLITE}
        if postgresql:
            sockets = stack.enter_context(folder_for_services())
            stack.enter_context(postgresql_in(sockets, QUIET))
            database = {"HOST": str(sockets), "USER": "workbench"}
        (folder / "peer_settings.py").write_text(_SETTINGS.format(database=database | {"CONN_MAX_AGE": 600}))
        log = stack.enter_context((folder / "output").open("w"))
        here: dict[str, Any] = {"cwd": folder, "env": environment}
        set_up = [python, "-m", "django", "shell", "-v0", "-c", _SET_UP.format(people=people)]
        tokens = subprocess.check_output(set_up, text=True, **here).splitlines()[-1].split()
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        gunicorn = [python, "-m", "gunicorn", "django.core.wsgi:get_wsgi_application()", "--preload"]
        gunicorn += [f"--bind=fd://{listener.fileno()}", "--workers=4", "--threads=8", "--timeout=0"]
        gunicorn += ["--graceful-timeout=2", "--no-control-socket"]
        server = stack.enter_context(
            subprocess.Popen(gunicorn, pass_fds=[listener.fileno()], stdout=log, stderr=log, **here)
        )
        stack.callback(server.terminate)
        yield LabelStudio(listener.getsockname()[1], tokens, sentences)
