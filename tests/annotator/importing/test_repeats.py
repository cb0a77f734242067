from annotator.models import Import, Sentence
from projects.models import Project
from tests.annotator.samples import clause, mlf

DOGS = clause("1")


def test_a_file_that_a_corpus_has_is_refused_unless_wanted_again(project, send, upload):
    upload({"a.conllu": DOGS}, name="Pets")
    notice = "copy.conllu is already in the corpus “Pets”."
    assert send({"copy.conllu": DOGS}, "preview/").data["repeats"] == [notice]
    refusal = send({"copy.conllu": DOGS, "b.conllu": clause("2")})
    assert refusal.status_code == 400
    assert refusal.data["detail"].startswith(notice)
    assert Import.objects.count() == 1
    assert upload({"copy.conllu": DOGS}, again=True).state == "done"
    assert project.corpora.count() == 2


def test_a_file_twice_in_one_upload_is_refused(send):
    assert "b is the same file as a." in send({"a": DOGS, "b": DOGS}).data["detail"]


def test_of_two_uploads_that_wait_together_only_the_first_arrives(send, run_jobs):
    send({"a.conllu": DOGS})
    send({"b.conllu": DOGS})
    first, second = run_jobs()[:2]
    assert (first.state, second.state) == ("done", "failed")
    assert "already in the corpus “a”" in second.error
    assert Sentence.objects.count() == 1


def test_failed_imports_other_projects_and_gold_do_not_count(upload, import_files):
    import_files(Project.objects.create(name="Other"), {"a.conllu": DOGS})
    gold = {"a.mlf": mlf("1", "holds(e-2)")}
    assert upload({"a.conllu": DOGS, "letter": "Dear all,"}).state == "failed"
    assert upload({"a.conllu": DOGS, **gold}).state == "done"
    assert upload(gold).state == "done"
