"""The editor's model, `static/js/review/model/`, knows nothing of the page, so Node.js runs it."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from mlf.facts import Fact, Identifier
from mlf.inventory import DEFAULT_INVENTORY
from mlf.validation import findings

KINDS = ("fact introduces", ", not ", "is related to itself", "already has another")
WARNINGS = """
import { json } from "node:stream/consumers";
import { factTask } from "../../../static/js/review/model/facts.js";

const task = factTask(JSON.parse(process.env.SCHEME), ["a", "b", "c"], {});
const warnings = (await json(process.stdin)).map((facts) => {
  const items = facts.flatMap((fact) => task.decode([fact]));
  return items.map((item) => task.problem(item, items));
});
console.log(JSON.stringify(warnings));
"""


@pytest.fixture
def node(project, viewer, as_user):
    """Runs it in this folder, with a new project's scheme in $SCHEME, and gives what it prints."""
    if not shutil.which("node"):
        pytest.skip("Node.js (node) is not installed")
    environment = os.environ | {"SCHEME": as_user(viewer).get(f"/api/projects/{project.pk}/scheme/").text}

    def run(*arguments, text=""):
        options = {"cwd": Path(__file__).parent, "env": environment, "capture_output": True, "text": True}
        done = subprocess.run(["node", *arguments], input=text, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_editor(node):
    assert "\nok 2 " in node("--test", "--test-reporter=tap", "editor.test.js")


def random_fact(chance):
    kind = chance.choice(list(DEFAULT_INVENTORY.values()))
    count = bool(kind.host) + len(kind.arguments)
    drawn = [
        Identifier(chance.choice("ier"), chance.randint(1, 3), chance.choice([0, 0, 1])) for _ in range(count)
    ]
    return Fact(kind.name, (drawn[0], *(chance.choice([each, each, each, None]) for each in drawn[1:])))


def sent(fact):
    return {"type": fact.type, "identifiers": [each and str(each) for each in fact.identifiers]}


def kinds(text):
    return [text.count(kind) for kind in KINDS]


def test_the_page_and_the_server_warn_alike(node):
    chance = Random(0)
    cases = [list(dict.fromkeys(random_fact(chance) for _ in range(10))) for _ in range(200)]
    asked = json.dumps([list(map(sent, facts)) for facts in cases])
    shown = json.loads(node("--input-type=module", "--eval", WARNINGS, text=asked))
    for facts, warnings in zip(cases, shown, strict=True):
        found = findings(facts, DEFAULT_INVENTORY)
        for fact, warning in zip(facts, warnings, strict=True):
            assert kinds(warning) == kinds(" ".join(each.message for each in found if each.fact == fact)), (
                fact
            )
    assert all(kinds(str(shown)))
