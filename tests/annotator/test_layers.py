import pytest
from django.core.files.base import ContentFile
from django.db.models import F

from annotator.exporting import Selection, export, export_losses
from annotator.importing.leftovers import discard_abandoned
from annotator.importing.uploads import start_layer
from annotator.layers import layers_of, use_layer
from annotator.models import Gold, Layer, Parse, Revision
from annotator.reading import parsed_sentence, setup_of
from annotator.review.state import review_of, review_url
from annotator.rule_sets import layers_in
from jobs.models import Job, State
from jobs.operations import cancel_job, retry_job
from jobs.recovery import LOST_AFTER
from jobs.running import claim
from learner.relearning import start_relearning
from srl.auditing import start_audit
from srl.comparing import start_grid
from srl.labelling import start_labelling
from srl.why import explain_role
from tests.annotator.importing.test_leftovers import die_before_publishing
from tests.annotator.samples import clause, clauses, mlfs
from tests.treebank.formats.files import read_clean
from workbench.demo.layers import DERIVED, add_second_layer, learn_on_second_layer
from workbench.demo.views import WITH_MLFS, open_demo

SIZE = 12
PERIOD_BARK = "2\t.\t_\tX\t_\t_\t3\tpunct\t_\t_\n3\tbark\t_\tX\t_\t_\t0\troot\t_\t_\n\n"


def brackets(*numbers, verb="bark"):
    return "".join(f"(S (NP-SB (NN-NK Dogs{number})) (VVFIN-HD {verb}))\n" for number in numbers)


def start(corpus, text):
    return start_layer(corpus, [ContentFile(text.encode(), "new.txt")])


@pytest.fixture
def corpus(project, import_files):
    gold = mlfs(SIZE, "evt(bark,e-2,[i-1])")
    return import_files(project, {"a.conllu": clauses(SIZE, role="ARG0"), "a.mlf": gold})


@pytest.fixture
def add_layer(run_jobs):
    def add(corpus, text):
        start(corpus, text)
        return run_jobs()[0]

    return add


@pytest.fixture
def partial_layer(corpus, add_layer):
    """In use for both tasks. It lacks the first sentence."""
    layer = Layer.objects.get(pk=add_layer(corpus, brackets(*range(2, SIZE + 1))).result["layer"])
    for task in ("mlf", "roles"):
        use_layer(layer, task)
    return layer


def test_what_does_not_join_is_reported_by_file_line_and_cause(corpus, add_layer, as_user, viewer):
    cut = "(S (NNS Dogs3b) (VBP ark))\n"
    job = add_layer(corpus, brackets(1) + brackets(2, verb="<b>") + cut + brackets(9, 1))
    causes = {each["line"]: each["message"] for each in job.result["problems"] if each["file"] == "new.txt"}
    assert causes[2] == "sentence 2 is left out: token 2 is '<b>' here and 'bark' in a.conllu"
    assert "'Dogs3b' + 'ark' is 'Dogs3' + 'bark' in the corpus" in causes[3]
    assert "has a tree already" in causes[5]
    assert (job.result["sentences"], job.result["missing_count"]) == (2, SIZE - 2)
    assert "&lt;b&gt;" in as_user(viewer).get(job.get_absolute_url()).text


def test_a_sentence_keeps_its_words_and_its_id(project, import_files, add_layer):
    corpus = import_files(project, {"a.conllu": clause("s1", "Mr.", role="ARG0") + clause("s2", role="ARG0")})
    job = add_layer(
        corpus, clause("x", edge="SB", role="A9") + "1\tMr\t_\tX\t_\t_\t3\tSB\t_\t_\n" + PERIOD_BARK
    )
    use_layer(layers_of(corpus).last(), "roles")
    exported = read_clean("".join(export("conllu", Selection(project, corpus)).pieces))
    assert job.result["aligned"] == 1
    assert [(each.id, each.forms, each.tree.edges[1], each.frames[0].arguments) for each in exported] == [
        ("s1", ("Mr.", "bark"), "SB", ((1, "ARG0"),)),
        ("s2", ("Dogs", "bark"), "SB", ((1, "ARG0"),)),
    ]


def test_a_layer_has_the_frames_of_the_corpus_files_and_a_name_of_its_own(project, import_files, add_layer):
    corpus = import_files(project, {"a.conllu": clause("s1", role="ARG0") + clause("s2", "Cats")})
    for _ in range(2):
        add_layer(corpus, clause("s1", role="A9") + clause("s2", "Cats", role="A9"))
    original, second, third = layers_of(corpus)
    assert (second.name, third.name) == ("new.txt", "new.txt (2)")
    for sentence in corpus.sentences.all():
        assert parsed_sentence(third, sentence).frames == parsed_sentence(original, sentence).frames


def test_sentences_with_the_same_words_are_told_apart_by_id(project, import_files, add_layer):
    corpus = import_files(project, {"a.conllu": clause("a1"), "b.conllu": clause("b1")})
    add_layer(corpus, clause("b1", edge="second") + clause("a1", edge="first"))
    trees = [parsed_sentence(layers_of(corpus).last(), each) for each in corpus.sentences.order_by("number")]
    assert [each.tree.edges[1] for each in trees] == ["first", "second"]


@pytest.mark.parametrize(
    ("text", "cause"), [(brackets(99), "None of the trees fits"), ("Hi", "known formats")]
)
def test_a_failed_upload_leaves_nothing(corpus, add_layer, text, cause):
    assert cause in add_layer(corpus, text).error
    assert (Layer.objects.count(), Parse.objects.count()) == (1, SIZE)


@pytest.mark.parametrize("is_retried", [False, True])
def test_a_killed_upload_is_never_seen_and_is_cleared_up(corpus, as_user, admin, run_jobs, is_retried):
    job = start(corpus, brackets(1))
    die_before_publishing(claim(job.pk))
    assert len(layers_of(corpus)) == len(layers_in(corpus.project)) == 1
    path = f"/api/projects/{corpus.project_id}/corpora/{corpus.pk}/layers/{Layer.objects.last().pk}/use/"
    assert as_user(admin).post(path, {"task": "mlf"}).status_code == 404
    job = cancel_job(job)
    if is_retried:
        retry_job(job)
        run_jobs()
    Job.objects.update(finished_at=F("finished_at") - LOST_AFTER)
    discard_abandoned()
    assert (Layer.objects.count(), Parse.objects.count()) == (1 + is_retried, SIZE + is_retried)


def test_switching_changes_suggestions_and_no_annotation(corpus, add_layer, as_user, admin, curator):
    add_layer(corpus, brackets(1, 2))
    path, client = f"/api/projects/{corpus.project_id}/corpora/{corpus.pk}/layers/", as_user(admin)
    old, new = client.get(path).json()
    assert (new["sentences"], new["missing"], new["starter"]) == (2, SIZE - 2, "negra")
    assert [each["in_use"] for each in new["tasks"]] == [False, False]
    before = list(Gold.objects.values()), list(Revision.objects.values())
    assert as_user(curator).post(f"{path}{new['id']}/use/", {"task": "mlf"}).status_code == 403
    for layer in (new, old):
        client.post(f"{path}{layer['id']}/use/", {"task": "mlf"})
        review = review_of(corpus.sentences.get(number=1), "mlf")
        assert review.suggestion.suggestion_set.rule_set.name == layer["starter"]
        assert review.parsed.tree.is_dependency == (layer is old)
        assert setup_of(corpus, "roles").layer_id == old["id"]
    assert (list(Gold.objects.values()), list(Revision.objects.values())) == before


def test_only_admins_add_layers_and_only_to_their_corpora(corpus, as_user, admin, curator, outsider):
    path = f"/api/projects/{{}}/corpora/{corpus.pk}/layers/"
    assert as_user(curator).post(path.format(corpus.project_id), {}).status_code == 403
    assert as_user(outsider).get(path.format(outsider.memberships.get().project_id)).status_code == 404
    assert "either files" in as_user(admin).post(path.format(corpus.project_id), {}).json()["detail"]


def test_a_sentence_that_the_layer_lacks_is_exported_with_its_gold(corpus, partial_layer):
    for format in ("conllu", "conll09"):
        first, *others = read_clean("".join(export(format, Selection(corpus.project)).pieces))
        assert (first.forms, first.frames[0].arguments) == (("Dogs1", "bark"), ((1, "ARG0"),))
        assert len(others) == SIZE - 1
        assert "no tree for sentence s1:" in str(export_losses(format, Selection(corpus.project)).listed)
    assert "".join(export("mlf", Selection(corpus.project, task="mlf")).pieces).count("evt(bark") == SIZE


@pytest.mark.parametrize("start_job", [start_relearning, start_labelling, start_grid, start_audit])
def test_training_passes_over_a_sentence_that_the_layer_lacks(corpus, partial_layer, run_jobs, start_job):
    start_job(corpus)
    assert {(job.state, job.error) for job in run_jobs()} == {(State.DONE, "")}


@pytest.mark.parametrize("task", ["mlf", "roles"])
def test_a_sentence_that_the_layer_lacks_opens_with_its_gold(corpus, partial_layer, as_user, viewer, task):
    sentence = corpus.sentences.get(number=1)
    assert as_user(viewer).get(review_url(sentence, task)).status_code == 200
    review = review_of(sentence, task)
    assert (len(review.start), review.suggestion) == (1, None)


def test_roles_are_explained_for_a_sentence_that_the_layer_lacks(corpus, partial_layer, run_jobs):
    start_labelling(corpus)
    run_jobs()
    suggestions = setup_of(corpus, "roles").suggestion_set
    assert explain_role(suggestions, corpus.sentences.get(number=1), 2, 1, ())["role"] == "ARG0"


def test_a_layer_is_uploaded_and_put_to_use_in_the_browser(
    corpus, page, site, log_in, admin, run_jobs, visit
):
    log_in(page, admin)
    page.goto(f"{site}/projects/{corpus.project_id}/corpora/")
    page.get_by_role("link", name="1 layer").click()
    file = {"name": "new.mrg", "mimeType": "text/plain", "buffer": brackets(2, 3, 4).encode()}
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Upload").click()
    page.wait_for_url("**/jobs/*/")
    run_jobs()
    page.get_by_role("link", name="See the layers").click()
    row = page.get_by_role("row", name="new.mrg")
    assert "9 missing" in row.inner_text()
    row.get_by_role("button", name="Use for MLF").click()
    row.get_by_text("In use").wait_for()
    assert "no tree" in visit(corpus.sentences.get(number=1)).locator("#review-tree").inner_text()


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [("erg/dev.conllu", "erg/dev.mrg", 549), ("pcc/tiger/*", "pcc/spacy.conllu", 2193)],
)
def test_real_layers_join_whole(corpora, project, import_files, first, second, count):
    corpus = import_files(project, {path.name: path.read_bytes() for path in sorted(corpora.glob(first))})
    job = start(corpus, (corpora / second).read_text())
    claim(job.pk).perform()
    job.refresh_from_db()
    assert (job.result["sentences"], job.result["problems"]) == (count, [])


def test_the_demo_gets_a_second_layer_and_rules_for_it_once(admin, run_jobs):
    project = open_demo(admin)
    run_jobs()
    corpus = project.corpora.get(name=WITH_MLFS)
    start_relearning(corpus)
    for _ in range(3):
        add_second_layer()
        learn_on_second_layer()
        run_jobs()
    _, second = layers_of(corpus)
    assert (second.name, second.parses.count()) == (DERIVED, corpus.sentence_count)
    assert project.jobs.filter(kind="relearn", state=State.DONE).count() == 2
    assert second.suggestion_sets.exists()
