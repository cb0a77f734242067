import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.layers import layers_of
from annotator.reading import parsed_sentence
from tests.annotator.samples import clause
from treebank import pipelines


@pytest.fixture
def upload_text(as_user, admin, project, run_jobs):
    def upload(text, pipeline, encoding="utf-8"):
        sent = {"files": [SimpleUploadedFile("story.txt", text.encode(encoding))], "pipeline": pipeline}
        answer = as_user(admin).post(f"/api/projects/{project.pk}/imports/", sent, format="multipart")
        return run_jobs()[0] if answer.status_code == 202 else answer.json()["detail"]

    return upload


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_plain_text_becomes_a_parsed_corpus(upload_text, project, pipeline, encoding):
    upload_text("(Über) dogs\r\n\r\nDogs\r\nbark.  Cats\tsleep.", pipeline, encoding)
    corpus = project.corpora.get()
    sentences = list(corpus.sentences.order_by("number"))
    assert " ".join(map(str, sentences)) == "( Über ) dogs Dogs bark . Cats sleep ."
    barking = parsed_sentence(corpus.layers.get(name=pipeline), sentences[-2])
    assert (barking.tree.parents, barking.tree.edges) == ((-1, 2, 0, 2), ("", "nsubj", "ROOT", "punct"))
    assert [token.tag for token in barking.tokens] == ["NNS", "VBP", "."]


def test_a_corpus_is_parsed_on_its_own_tokens(as_user, admin, project, import_files, run_jobs, pipeline):
    corpus = import_files(project, {"a.mrg": "(S (NNP don't) (. .) (NNS Dogs) (VBP bark) (. .))"})
    as_user(admin).post(f"/api/projects/{project.pk}/corpora/{corpus.pk}/layers/", {"pipeline": pipeline})
    run_jobs()
    tree = parsed_sentence(layers_of(corpus).get(name=pipeline), corpus.sentences.get())
    assert tree.forms == ("don't", ".", "Dogs", "bark", ".")
    assert tree.tree.is_dependency
    assert all(tree.tree.edges[1:])


def test_a_passage_past_the_limit_is_reported(upload_text, pipeline):
    job = upload_text("Dogs bark.\n\n" + "on " * pipelines.MAX_PASSAGE_CHARACTERS, pipeline)
    [problem] = job.result["problems"]
    assert (job.result["sentences"], problem["file"], problem["line"]) == (1, "story.txt", 3)


def test_what_cannot_be_parsed_is_refused_in_words(upload_text, project, pipeline):
    assert "upload it as trees" in upload_text(clause("s1"), pipeline).error
    assert "Nothing could be imported" in upload_text(" \n", pipeline).error
    assert "no dependency parser" in upload_text("Dogs bark.", "en_blank_for_tests").error
    assert "No spaCy pipeline called 'json'" in upload_text("Dogs bark.", "json")
    assert not project.corpora.exists()


def test_the_admin_picks_among_installed_pipelines(as_user, admin, project, pipeline):
    assert f"<option>{pipeline}</option>" in as_user(admin).get(f"/projects/{project.pk}/corpora/").text
    assert pipeline in as_user(admin).get(f"/api/projects/{project.pk}/pipelines/").json()["pipelines"]


@pytest.mark.parametrize("has_spacy", [False, True])
def test_the_page_says_what_to_install(as_user, admin, project, upload_text, monkeypatch, has_spacy):
    monkeypatch.setattr(pipelines, "spacy_is_installed", lambda: has_spacy)
    monkeypatch.setattr(pipelines, "installed_pipelines", list)
    for advice in (as_user(admin).get(f"/projects/{project.pk}/corpora/").text, upload_text("Hi.", "en")):
        assert "spacy download" in advice
        assert ("pip install" in advice) != has_spacy
