from importlib.resources import files

import pytest
from playwright.sync_api import expect

from annotator.models import Sentence
from srl.engine.settings import COSTS
from srl.labelling import start_labelling
from srl.models import RoleModel
from tests.annotator.review.driving import press
from tests.annotator.review.sample import gold_of

ENGLISH = files("workbench.demo") / "corpus" / "english.conllu"
# Neither "zebras" nor "juggle" is in the training corpus, so every neighbour is some way off.
TARGET = """\
1 Zebras zebra NOUN NNS _ 2 nsubj _ _ _ ARG0
2 juggle juggle VERB VBP _ 0 root _ _ juggle.01 V
3 bells bell NOUN NNS _ 2 obj _ _ _ ARG1
4 daily daily ADV RB _ 2 advmod _ _ _ _

""".replace(" ", "\t")


@pytest.fixture
def sentence(project, import_files):
    return import_files(project, {"target.conllu": TARGET}).sentences.get()


@pytest.fixture
def label(project, import_files, run_jobs, sentence):
    def run(**method):
        training = import_files(project, {"english.conllu": ENGLISH.read_bytes()})
        start_labelling(sentence.corpus, [training], **method)
        assert [job.error for job in run_jobs() if job.error] == []

    return run


@pytest.fixture
def get(as_user, project, viewer, sentence):
    def ask(path, user=viewer, **query):
        return as_user(user).get(f"/api/projects/{project.pk}/sentences/{sentence.pk}/roles/{path}", query)

    return ask


@pytest.mark.parametrize("costs", [COSTS[0], "complex"])
def test_the_vote_is_the_one_behind_the_suggestion(label, get, costs):
    label(costs=costs)
    suggestion, why = get("").json()["suggestion"], get("why/", predicate=2, token=3).json()
    assert {"token": 3, "role": why["role"]} in suggestion["content"][0]["arguments"]
    confidence = {each["token"]: each["probability"] for each in suggestion["confidence"]}
    assert why["confidence"] == pytest.approx(confidence[3], abs=0.005)
    assert {node["token"]: node["parent"] for node in why["subtree"]} == {1: 2, 3: 2, 2: None}
    assert sum(row["weight"] for row in why["tally"]) == pytest.approx(1)
    for vote in why["votes"]:
        assert sum(edit["cost"] for edit in vote["edits"]) == pytest.approx(vote["distance"], abs=1e-3)
        assert (3, vote["token"]) in [(edit["node"], edit["partner"]) for edit in vote["edits"]]
        source = Sentence.objects.get(pk=vote["sentence"]["id"])
        [frame] = [each for each in gold_of(source, "roles") if each.predicate == vote["predicate"]]
        assert (vote["token"], vote["role"]) in frame.arguments


def test_an_added_argument_is_explained_in_its_frame(label, get):
    label(costs="hamming")
    why = get("why/", predicate=2, token=4, arguments=[1, 4]).json()
    assert {node["token"] for node in why["subtree"]} == {1, 2, 4}


def test_refusals_say_what_is_wrong(label, get, outsider):
    assert "No role model" in get("why/", predicate=2, token=3).json()["detail"]
    label(costs="hamming")
    assert get("why/", predicate=2, token=5).json() == {"detail": "The sentence has no token 5."}
    assert get("why/", outsider, predicate=2, token=3).status_code == 404
    RoleModel.objects.update(content=None)
    assert "no longer kept" in get("why/", predicate=2, token=3).json()["detail"]


def test_the_page_draws_the_neighbours_and_leads_to_them(label, get, visit, sentence):
    label(costs="hamming")
    [vote, *_] = get("why/", predicate=2, token=3).json()["votes"]
    page = visit(sentence, "roles")
    press(page, "3 w")
    card = page.locator(".neighbours li").first
    expect(page.locator(".tally li").first).to_contain_text("ARG1")
    expect(card.locator(".node.voting .form").first).to_have_text("bells")
    expect(card.locator("u")).to_have_text(vote["sentence"]["forms"][vote["token"] - 1])
    costs = [float(text.split()[-1]) for text in card.locator(".edit").all_text_contents()]
    assert sum(costs) == pytest.approx(vote["distance"])
    with page.context.expect_page() as opened:
        card.get_by_role("link").click()
    expect(opened.value.locator("#review-text")).to_have_text(" ".join(vote["sentence"]["forms"]))
