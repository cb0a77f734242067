"""A real spaCy pipeline, small enough to train here, installed as a model's package is."""

import pytest

NAME = "en_tiny_for_tests"
LESSON = {
    "words": ["Dogs", "bark", "."],
    "tags": ["NNS", "VBP", "."],
    "heads": [1, 1, 1],
    "deps": ["nsubj", "ROOT", "punct"],
}
MODULE = """
from pathlib import Path
from spacy.util import load_model_from_path

def load(**options):
    return load_model_from_path(Path(__file__).parent / "model", **options)
"""


def install(folder, name, nlp):
    (folder / name).mkdir()
    (folder / name / "__init__.py").write_text(MODULE)
    nlp.to_disk(folder / name / "model")
    (record := folder / f"{name}-1.0.dist-info").mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(f"[spacy_models]\n{name} = {name}\n")


@pytest.fixture(scope="session")
def pipeline_packages(tmp_path_factory):
    import spacy
    from spacy.training import Example

    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("tagger")
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    examples = [Example.from_dict(nlp.make_doc("Dogs bark."), LESSON)]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(20):
        nlp.update(examples, sgd=optimizer)
    folder = tmp_path_factory.mktemp("pipelines")
    install(folder, NAME, nlp)
    install(folder, "en_blank_for_tests", spacy.blank("en"))
    return folder


@pytest.fixture
def pipeline(pipeline_packages, monkeypatch):
    """The name of an installed pipeline that has learned one sentence, "Dogs bark."."""
    monkeypatch.syspath_prepend(pipeline_packages)
    return NAME
