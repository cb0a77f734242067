import pytest
from django.core.files.base import ContentFile

from annotator.importing.preview import preview_import
from annotator.importing.uploads import start_layer
from annotator.layers import use_layer
from annotator.models import Corpus, Scheme
from annotator.rule_sets import rule_set_in_use
from annotator.scheme.editing import add_type, change_role, change_type, drop_type
from annotator.schemes import guidelines_of, scheme_of
from mlf.inventory import FactType
from tests.annotator.releases.making import FILES, bytes_of, files_in, gold_in, save, zipped
from treebank.errors import WorkbenchError
from workbench.demo.views import open_demo

SENTENCES, TREES = "corpora/animals/sentences.jsonl", "corpora/animals/trees.jsonl"


@pytest.fixture
def round_trip(freeze, upload, elsewhere):
    def check(project):
        release = freeze(project=project, unannotated=True)
        job = upload(bytes_of(release))
        assert job.state == "done", job.error
        assert gold_in(elsewhere) == gold_in(project)
        assert gold_in(project)[1]
        return release

    return check


def test_an_own_scheme_comes_along(project, sentences, annotator, round_trip, elsewhere):
    add_type(project, FactType("cause", "", ("reason", "effect"), description="why"))
    save(sentences[2], "mlf", annotator, [["cause", "i-1", "e-2.1"]])
    change_type(project, "evt", "event")
    change_role(project, "ARG0", "Agent", description="who does it")
    drop_type(project, add_type(project, FactType("mistake", "r")).name)
    Scheme.objects.filter(project=project).update(guidelines="# Be careful", guidelines_version=3)
    release = round_trip(project)
    assert scheme_of(elsewhere) == scheme_of(project)
    assert guidelines_of(elsewhere) == ("# Be careful", 3)
    assert rule_set_in_use(elsewhere.corpora.get().layers.get()).name == project.rule_sets.get().name
    assert bytes_of(elsewhere.releases.get()) == bytes_of(release)
    files = files_in(bytes_of(release))
    assert b"event(bark,e-2,[i-1])." in files["corpora/animals/gold.mlf"]
    assert b"Agent" in files["corpora/animals/trees.conllu"]


def test_each_task_keeps_its_layer_even_a_partial_one(project, sentences, round_trip, run_jobs):
    corpus = sentences[0].corpus
    start_layer(corpus, [ContentFile(b"(S (NN Dogs) (VB bark))", "one.mrg")])
    run_jobs()
    use_layer(corpus.layers.last(), "mlf")
    files = files_in(bytes_of(round_trip(project)))
    assert {f"corpora/animals/trees-{end}" for end in ("mlf.mrg", "mlf.export", "roles.conllu")} <= set(files)


def test_the_demo(admin, run_jobs, round_trip):
    demo = open_demo(admin)
    run_jobs()
    round_trip(demo)


@pytest.mark.parametrize(
    "patterns",
    [
        ["erg/dev.m??"],
        ["pcc/tiger/maz-10*", "gum/*_news_a*.ptb"],
        [
            "formats/*.conll08",
            "formats/*.conll09",
            "formats/*.conllup",
            "formats/*.conll",
            "formats/*.conllu",
        ],
        ["formats/*.export", "formats/*.xml", "formats/*.dbr", "formats/*.mrg", "cases/*.conll*"],
    ],
)
def test_real_corpora(patterns, corpora, project, annotator, import_files, round_trip):
    for pattern in patterns:
        corpus = import_files(
            project, {path.name: path.read_bytes() for path in sorted(corpora.glob(pattern))}
        )
        for sentence in corpus.sentences.filter(number__lte=30, gold=None):
            save(sentence, "mlf", annotator, [["object", "i-1"]])
    round_trip(project)


def test_a_project_with_work_keeps_its_own_names(sentences, freeze, upload, elsewhere, import_files):
    import_files(elsewhere, FILES)
    change_type(elsewhere, "evt", "happening")
    assert upload(bytes_of(freeze())).result["mlf_gold"] == 4
    assert scheme_of(elsewhere).type_label("evt") == "happening"


def test_a_type_of_another_shape_is_refused(project, sentences, freeze, upload, elsewhere):
    add_type(project, FactType("cause", "", ("reason", "effect")))
    add_type(elsewhere, FactType("cause", "r"))
    assert "has declared cause differently" in upload(bytes_of(freeze())).error


def test_it_may_be_packed_again_but_comes_once_and_alone(sentences, freeze, upload, elsewhere):
    files = {f"gold/{name}": data for name, data in files_in(bytes_of(freeze())).items()}
    data = zipped(files | {"__MACOSX/gold/._card.json": b"", "gold/.DS_Store": b""})
    [group] = preview_import(elsewhere, [ContentFile(data, "gold.zip")]).groups
    assert (group.format, group.sentences, group.arguments) == ("Release 1.0 of Treebank", 4, 1)
    assert "without other files" in upload(data, ContentFile(FILES["a.conllu"].encode(), "a.conllu")).error
    assert upload(data).state == "done"
    with pytest.raises(WorkbenchError, match="already in the corpus"):
        upload(data)


@pytest.mark.parametrize(
    ("path", "old", "new", "sealed", "message"),
    [
        (
            "corpora/animals/gold.mlf",
            b"Dogs",
            b"Digs",
            False,
            "gold.mlf: the file does not match its checksum",
        ),
        ("scheme.json", None, None, False, "scheme.json: the file is missing"),
        ("SHA256SUMS", None, None, False, "SHA256SUMS: the file is missing"),
        ("more.conllu", b"", b"x", False, "more.conllu: the file is not listed"),
        ("card.json", b'"version": 1', b'"version": 2', True, "reads version 1 of the format, not 2"),
        (SENTENCES, b'"e-2"', b'"e-9"', True, "sentences.jsonl:1: there is no token 9"),
        (SENTENCES, b'["object"', b'["thing"', True, "sentences.jsonl:1: 'thing' is not a fact type"),
        (SENTENCES, b"Cats", rb"\u0000", True, "sentences.jsonl:2: text cannot hold a NUL"),
        (SENTENCES, b'"id":"s2"', b'"id":"s1"', True, "each with an id of its own"),
        (SENTENCES, b'"position":2', b'"position":"x"', True, "sentences.jsonl:2: Expected `int`"),
        (TREES, b"[-1,2,0]", b"[-1,2,1]", True, "trees.jsonl:1: there is a cycle"),
        (TREES, b"[-1,2,0]", b"[-1,7,0]", True, "trees.jsonl:1: an edge leads to a node"),
        (TREES, b'"id":"s2"', b'"id":"s1"', True, "trees.jsonl:2: sentence s1 is not in the release, or has"),
    ],
)
def test_a_bad_release_leaves_nothing(path, old, new, sealed, message, sentences, freeze, upload, elsewhere):
    files = files_in(bytes_of(freeze()))
    data = files.pop(path, b"")
    if old is not None:
        files[path] = data.replace(old, new)
    assert message in upload(zipped(files, sealed=sealed)).error
    assert not Corpus.objects.filter(origin__project=elsewhere).exists()
    assert not elsewhere.releases.exists()


def test_its_original_files_are_refused_and_not_given_as_an_empty_zip(
    project, sentences, round_trip, elsewhere, admin, as_user
):
    round_trip(project)
    elsewhere.memberships.create(user=admin, role="admin")
    response = as_user(admin).get(f"/api/projects/{elsewhere.pk}/export/", {"to": "original"})
    assert (response.status_code, b"came in a release" in response.content) == (400, True)
