import pytest
from django.core.files.base import ContentFile

from annotator.annotations import current_gold, history
from annotator.importing.uploads import start_import
from annotator.models import Annotation, Corpus, Gold, Sentence
from annotator.reading import parsed, setup_of
from annotator.schemes import inventory_of, scheme_of
from annotator.suggestions import suggestion_for
from jobs.operations import cancel_job, retry_job
from jobs.running import claim
from tests.annotator.samples import annotate, clause, clauses, mlf, zipped
from treebank.formats import open_file
from workbench.demo.views import CORPUS

CYCLE = "1\ta\ta\tX\tX\t_\t2\tdep\t_\t_\n2\tb\tb\tX\tX\t_\t1\tdep\t_\t_\n\n"


@pytest.mark.parametrize("name", ["german.export", "english.conllu"])
def test_what_is_stored_reads_back_as_the_file_did(project, import_files, name):
    data = (CORPUS / name).read_bytes()
    layer = import_files(project, {name: data}).layers.get()
    stored = [sentence for batch in parsed(layer.parses.all()) for sentence in batch.values()]
    assert stored == list(open_file(data, name).read())


def test_a_bad_sentence_is_reported_and_left_out_but_keeps_its_position(upload):
    job = upload({"a.conllu": clause("first") + CYCLE + clause("third")})
    [problem] = job.result["problems"]
    assert (problem["file"], problem["line"]) == ("a.conllu", 5)
    assert "cycle" in problem["message"]
    assert list(Sentence.objects.values_list("name", "number", "position")) == [
        ("first", 1, 1),
        ("third", 2, 3),
    ]


def test_a_file_that_cannot_be_read_changes_nothing(upload):
    job = upload({"good.conllu": clauses(600, role="ARG0"), "letter.txt": "Dear all,\n"})
    assert job.state == "failed"
    assert job.error.startswith("letter.txt")
    assert not any(model.objects.exists() for model in (Corpus, Sentence, Annotation, Gold))


def test_an_archive_may_hold_a_read_me_and_gold(upload):
    members = {
        "README": "Our corpus.",
        "a.mlf": mlf("1", "holds(e-2)"),
        "a.conllu": clause("1"),
        "b.conllu": clause("1", "Cats"),
    }
    result = upload({"pets.zip": zipped(members)}).result
    assert (result["name"], result["sentences"], result["tokens"], result["mlf_gold"]) == ("pets", 2, 4, 1)
    assert [problem["file"].split("/")[-1] for problem in result["problems"]] == ["README"]


def test_a_corpus_is_named_after_its_files(upload):
    assert upload({"news-01.conllu": clause("1"), "news-02.conllu": clause("2")}).result["name"] == "news"


@pytest.mark.parametrize("encoding", ["klingon", "idna", "undefined", "hex"])
def test_an_unknown_encoding_is_refused_at_once(project, admin, as_user, encoding):
    data = {"files": [ContentFile(b"x", "a.conllu")], "encoding": encoding}
    response = as_user(admin).post(f"/api/projects/{project.pk}/imports/", data, format="multipart")
    assert response.status_code == 400
    assert encoding in response.data["detail"]


def test_a_cancelled_import_shows_nothing_and_its_retry_imports_once(project, run_jobs):
    job = start_import(project, [ContentFile(clauses(3).encode(), "a.conllu")])
    run = claim(job.pk)
    cancel_job(job)
    run.perform()
    assert not project.corpora.exists()
    retry_job(job)
    run_jobs()
    assert project.corpora.get().sentence_count == Sentence.objects.count() == 3


def test_a_new_corpus_has_suggestions_before_any_job_has_stored_them(project):
    claim(start_import(project, [ContentFile(clause("1").encode(), "a.conllu")]).pk).perform()
    corpus = project.corpora.get()
    suggestion_set = setup_of(corpus, "mlf").suggestion_set
    assert not suggestion_set.suggestions.exists()
    assert ("evt", (2, 1)) in {fact.key for fact in suggestion_for(suggestion_set, corpus.sentences.get())}


def test_roles_in_a_file_are_gold_and_join_the_scheme(project, import_files):
    corpus = import_files(project, {"a.conllu": clause("1", role="AGENT")})
    assert current_gold(corpus.sentences.get(), "roles").revision.content == [[2, "bark.01", [[1, "AGENT"]]]]
    assert list(scheme_of(project).roles) == ["AGENT"]


def test_blind_test_rows_are_no_gold(project, import_files):
    import_files(project, {"test.conll09": "1\tsnows\t_\tsnow\t_\tVBZ\t_\t_\t_\t0\t_\tROOT\tY\t_\n\n"})
    assert not Gold.objects.exists()


def test_gold_alone_finds_its_corpus_and_reports_what_does_not_join(project, import_files, upload):
    dogs = import_files(project, {"dogs.conllu": clause("1")})
    import_files(project, {"cats.conllu": clause("1", "Cats")})
    result = upload(
        {"g.mlf": "% covers = holds\n\n" + mlf("1", "holds(e-2)") + mlf("9", tokens="Cows moo")}
    ).result
    assert (result["corpus"], result["mlf_gold"], result["problem_count"]) == (dogs.pk, 1, 1)
    assert current_gold(dogs.sentences.get(), "mlf").revision.covers == ["holds"]


def test_gold_without_any_trees_says_what_to_do(upload):
    assert "Upload the trees first" in upload({"g.mlf": mlf("1", "holds(e-2)")}).error


def test_imported_gold_replaces_imported_gold_but_never_a_persons(project, annotator, import_files, upload):
    trees = clause("1") + clause("2")
    corpus = import_files(project, {"a.conllu": trees, "a.mlf": mlf("1", "not(e-2)") + mlf("2", "not(e-2)")})
    first, second = corpus.sentences.order_by("number")
    mine = annotate(first, annotator, "evt(bark,e-2,[])")
    result = upload({"b.mlf": mlf("1", "holds(e-2)") + mlf("2", "holds(e-2)")}).result
    assert (result["mlf_gold"], result["gold_kept"]) == (1, 1)
    assert current_gold(first, "mlf").revision == mine
    assert current_gold(second, "mlf").revision.content == [["holds", "e-2"]]
    assert history(second, "mlf", annotator).count() == 2


def test_fact_types_that_gold_declares_join_the_scheme(project, import_files):
    gold = "type loud(event).\n\n" + mlf("1", "loud(e-2)")
    import_files(project, {"a.conllu": clause("1"), "a.mlf": gold})
    assert inventory_of(project)["loud"].arguments == ("event",)
    assert "evt" in inventory_of(project)


def test_with_many_documents_none_straddles_two_splits(project, import_files):
    text = "".join(clause(f"{n}a", f"A{n}", document=f"d{n}") + clause(f"{n}b", f"B{n}") for n in range(300))
    splits = set(import_files(project, {"a.conllu": text}).sentences.values_list("document", "split"))
    assert len(splits) == 300
    assert {split for _, split in splits} == {"train", "dev", "test"}


def test_one_document_is_split_by_sentence(project, import_files):
    sentences = import_files(project, {"a.conllu": clauses(400)}).sentences
    assert 25 <= sentences.filter(split="dev").count() <= 55


def test_a_type_cannot_be_declared_again_in_another_shape(project, admin, as_user, import_files, upload):
    import_files(project, {"a.conllu": clause("1"), "a.mlf": "type loud(event).\n" + mlf("1", "loud(e-2)")})
    other = "type loud(event, thing).\n"
    error = upload({"b.mlf": other + mlf("1", "loud(e-2,i-1)")}).error
    assert error == "b.mlf: the project has declared loud differently: type loud(event)."
    refusal = as_user(admin).post(f"/api/projects/{project.pk}/rule-sets/", {"name": "x", "text": other})
    assert "declared loud differently" in refusal.data["detail"]
    assert upload({"c.mlf": "type loud(what).\n" + mlf("1", "loud(i-1)")}).state == "done"


def test_files_that_are_not_uploaded_keep_their_names_too(project, import_files):
    corpus = import_files(project, {"news.conllu": clause("1")})
    assert (corpus.name, corpus.sentences.get().file) == ("news", "news.conllu")
