import re

import pytest

from workbench.demo.views import CORPUS


@pytest.fixture
def german(project, import_files):
    """The demo's manual, with gold for 40 of its 60 sentences."""
    return import_files(
        project, {name: (CORPUS / name).read_bytes() for name in ("german.export", "german.mlf")}
    )


@pytest.fixture
def without_lemmas(project, import_files):
    text = re.sub(r"(?m)^([^#\t]+)\t[^\t]+", r"\1\t--", (CORPUS / "german.export").read_text("utf-8"))
    return import_files(project, {"german.export": text})


@pytest.fixture
def english(project, import_files):
    return import_files(project, {"english.conllu": (CORPUS / "english.conllu").read_bytes()})
