"""What a user sees of stored data, in a form that can be written down and compared."""

import json
import tomllib
from hashlib import sha256
from pathlib import Path

from rest_framework.test import APIClient

from annotator import stored
from annotator.reading import parsed, setup_of
from srl.stored_models import model_behind
from workbench.demo.views import WITH_MLFS, WITH_ROLES

FOLDER = Path(__file__).parent
PASSWORD = "a password from long ago"
HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]


def folder_to_write(checkout):
    """That of the checkout's version, which its changelog must call unreleased."""
    version = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]["version"]
    is_unreleased = f"## {version} (unreleased)" in (checkout / "CHANGELOG.md").read_text()
    assert is_unreleased, f"{version} is released. Raise the version, and add it to CHANGELOG.md."
    return FOLDER / version


def answer_to(address, token):
    """JSON as it is, text as its lines, and a zip by its checksum."""
    response = APIClient().get(address, headers={"Authorization": f"Token {token}"})
    body = response.getvalue()
    assert response.status_code == 200, (address, body)
    if response["Content-Type"] == "application/json":
        return json.loads(body)
    return {"sha256": sha256(body).hexdigest()} if body.startswith(b"PK") else body.decode().splitlines()


def gold_of(project, token):
    """As it is exported, which involves no key."""
    export = f"/api/projects/{project.pk}/export/"
    return {
        name: answer_to(f"{export}?to={format}&corpus={project.corpora.get(name=name).pk}", token)
        for name, format in ((WITH_MLFS, "mlf"), (WITH_ROLES, "roles-jsonl"))
    }


def labels_by_stored_model(project):
    """Made now, by the role model in use, for the corpus's first sentences."""
    setup = setup_of(project.corpora.get(name=WITH_ROLES), "roles")
    model, approach = model_behind(setup.suggestion_set)
    sentences = next(parsed(setup.layer.parses.filter(sentence__number__lte=20)))
    suggested = model.suggest(list(sentences.values()), approach, "arguments")
    return json.loads(json.dumps([stored.encode_frames(each.frames) for each in suggested]))


def narrowed(found, expected):
    """`found` without the fields that have been added since `expected` was written."""
    if isinstance(found, dict) and isinstance(expected, dict) and expected:
        return {name: narrowed(found[name], each) for name, each in expected.items() if name in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(narrowed, found, expected))
    return found
