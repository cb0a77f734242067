import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from annotator.asking import asking, understanding
from annotator.asking.asking import ask
from annotator.asking.examples import examples_for
from annotator.models import Round, Task
from annotator.search.fact_search import Scope, search_facts
from mlf.inventory import DEFAULT_INVENTORY
from mlf.patterns import parse_pattern
from tests.mlf.asking.sentences import parse_of
from tests.mlf.asking.test_questions import PLAYS, TWO_SUBJECTS
from treebank import pipelines
from treebank.sentence import unparsed

DAMAGES = "Was//PWS/5/oa kann/können/VMFIN/0/ROOT das//ART/4/nk Band//NN/2/sb beschädigen//VVINF/2/oc"


@pytest.fixture
def get(project, viewer, as_user):
    client = as_user(viewer)
    return lambda route, **query: client.get(reverse(f"annotator:{route}", args=[project.pk]), query)


@pytest.fixture
def no_spacy(monkeypatch):
    monkeypatch.setattr(pipelines, "spacy_is_installed", lambda: False)


@pytest.fixture
def german_parser(monkeypatch):
    """Stands in for spaCy's German pipeline, and knows two questions."""
    known = {
        tree.forms: tree for tree in (parse_of(f"{each} ?//$./2/punct") for each in (TWO_SUBJECTS, DAMAGES))
    }

    class Parser:
        def tokens(self, text):
            return text.replace("?", " ?").split()

        def parse_tokens(self, sentences):
            return [known.get(tuple(forms)) or unparsed("1", forms) for forms in sentences]

    monkeypatch.setattr(pipelines, "installed_pipelines", lambda: ["de_core_news_sm", "de_core_news_lg"])
    monkeypatch.setattr(understanding, "_loaded", lambda name: Parser())


def summary(asked):
    return [(each.sentence.number, *(answer.text for answer in each.reply.answers)) for each in asked.results]


@pytest.mark.parametrize("corpus", ["german", "without_lemmas"])
def test_a_question_finds_active_and_passive_alike(project, german_parser, request, corpus):
    request.getfixturevalue(corpus)
    asked = ask(Scope(project), "was spielt das Gerät ab")
    assert summary(asked)[:2] == [(1, "analoge Kassetten"), (2, "Analoge Kassetten")]
    assert asked.pipeline == "de_core_news_lg"
    assert summary(ask(Scope(project), asked.pattern)) == summary(asked)


def test_the_reading_that_has_an_answer_is_taken(project, german, german_parser):
    asked = ask(Scope(project), "Was kann das Band beschädigen?")
    assert summary(asked)[0][1] == "Starke Magnete"
    assert asked.other_readings == ["evt(beschädigen,E,[X,?Y]), object(Band,_,X)"]


def test_a_real_pipeline_parses_the_question(project, import_files, pipeline, monkeypatch):
    monkeypatch.setattr(pipelines, "installed_pipelines", lambda: [pipeline])
    import_files(project, {"a.mrg": "(S (NP (NNS Dogs)) (VP (VBP bark)))"})
    asked = ask(Scope(project), "Dogs bark?", language="en")
    assert (asked.pattern, summary(asked)) == ("evt(bark,E,[X]), object(Dogs,_,X)", [(1,)])


def test_partial_matches_follow_whole_ones_and_say_what_they_miss(german, get):
    results = get("api-ask", question="evt(abspielen,E,[X,Y]), object(Rekorder,_,X)").json()["results"]
    missing = [[each["fact"] for each in result["missing"]] for result in results]
    assert missing == sorted(missing, key=len)
    assert missing[0] == []
    assert ["object(Rekorder,_,X)"] in missing
    assert len({result["id"] for result in results}) == len(results)
    assert results[0]["answers"] == [{"variable": "Y", "tokens": [4, 5], "text": "digitale Kassetten"}]
    assert (results[0]["evidence"], results[0]["negated"], results[0]["gold"]) == ([2, 7], True, True)


def test_a_sentence_that_only_asks_is_no_yes(german, get):
    question = "evt(abspielen,E,[_,Y]), prop(lang,_,Y), object(Kassette,_,Y)"
    assert get("api-ask", question=question).json()["results"][0]["is_question"]
    assert "Yes" not in get("ask", question=question).text
    assert "Yes" in get("ask", question=question.replace("lang", "analog")).text


def test_a_member_of_a_group_is_not_sifted_out(project, german):
    asked = ask(Scope(project), "evt(enthalten,E,[?X,Y]), object(Batterie,_,Y)")
    assert (summary(asked)[0], asked.results[0].missing) == ((8, "Verpackung"), [])


def test_an_antecedent_is_not_sifted_out(project, german):
    asked = ask(Scope(project), "evt(zurückspulen,E,[?X,Y]), object(Band,_,Y)")
    assert (summary(asked)[0][1], asked.results[0].missing) == ("Motor", [])


def test_suggestions_answer_unless_withheld_or_unwanted(project, german, get):
    question = "evt(empfangen,E,[X,?Y]), object(Radio,_,X)"
    assert [each["gold"] for each in get("api-ask", question=question).json()["results"]] == [False]
    assert get("api-ask", question=question, gold_only=True).json()["results"] == []
    Round.objects.create(sentence=german.sentences.get(number=4), task=Task.MLF, size=2, assisted=False)
    assert get("api-ask", question=question).json()["results"] == []


def test_pages_follow_each_other(project, german):
    pages = [ask(Scope(project), "evt(_,E,_), holds(E)", page=page) for page in (1, 2, 3)]
    found = search_facts(Scope(project), parse_pattern("evt(_,E,_), holds(E)", DEFAULT_INVENTORY))
    numbers = [each.sentence.number for each in found]
    assert [each.sentence.number for page in pages for each in page.results] == numbers
    assert [page.has_next for page in pages] == [True, len(numbers) > 40, False]


def test_a_search_that_gives_up_says_so(project, german, monkeypatch):
    assert ask(Scope(project), "object(_,_,X)").complete
    monkeypatch.setattr(asking, "MOST_EXAMINED", 5)
    asked = ask(Scope(project), "object(_,_,X)")
    assert (len(asked.results), asked.complete) == (5, False)


def test_queries_do_not_grow_with_the_results(german, get):
    def queries(question):
        with CaptureQueriesContext(connection) as captured:
            get("ask", question=question)
        return len(captured)

    assert queries("evt(_,E,[X,Y])") == queries("evt(_,E,[X,Y,Z])")


def test_the_demo_answers_its_examples(project, german, english):
    examples = examples_for(project)
    assert len(examples) == 7
    for example in examples:
        assert ask(Scope(project), example.pattern).results[0].missing == [], example


def test_another_project_gets_examples_from_its_own_sentences(project, import_files):
    import_files(project, {"a.mrg": "(S (NP (NNS Dogs)) (VP (VBP chase) (NP (NNS cats))))"})
    (example,) = examples_for(project)
    assert summary(ask(Scope(project), example.pattern)) == [(1, "cats")]


def test_without_spacy_the_way_to_get_it_is_shown(german, get, no_spacy):
    refusal = get("api-ask", question="Was spielt das Gerät ab?")
    assert refusal.status_code == 400
    assert "spacy download de_core_news_sm" in refusal.json()["detail"]
    for query in ({}, {"question": "Was spielt das Gerät ab?"}):
        assert "spacy download de_core_news_sm" in get("ask", **query).text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"question": "evt(a,E,[X)"}, "11: expected"),
        ({"question": "Was " * 100}, "300 characters"),
        ({"question": "not(E)", "corpus": 999999}, "no corpus"),
        ({"question": "not(E)", "page": 0}, "greater than or equal to 1"),
        ({"question": "object(_,_,_) " * 12 + "not(E)"}, "12 facts"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(german, get, query, message):
    refusal = get("api-ask", **query)
    assert refusal.status_code == 400
    assert message in refusal.text
    assert message in get("ask", **query).text


def test_a_question_is_asked_and_its_pattern_edited(
    site, project, german, german_parser, viewer, page, log_in
):
    log_in(page, viewer)
    page.goto(site + reverse("annotator:ask", args=[project.pk]))
    page.get_by_role("link", name="Was spielt das Gerät ab?").click()
    answers = page.get_by_role("region", name="Answers")
    expect(answers.locator("mark")).to_have_text(
        ["analoge Kassetten", "Analoge Kassetten", "lange Kassetten"]
    )
    expect(page.get_by_role("region", name="Partial matches")).to_contain_text("Missing: “Gerät”")
    expect(page.get_by_label("Understood as")).to_have_value(PLAYS)
    page.get_by_label("Understood as").fill(PLAYS.replace("Gerät", "Rekorder"))
    page.get_by_role("button", name="Ask this").click()
    expect(answers.get_by_role("listitem").first).to_contain_text("digitale Kassetten negated")
