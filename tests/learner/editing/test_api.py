import pytest

from annotator.reading import setup_of
from annotator.rule_sets import rule_set_in_use
from learner.editing import samples
from mlf.rules import matching, parse
from tests.learner.editing.conftest import RULES

ADJECTIVES = "a = [fun: amod] & idom(n,a) ==> prop(a,n).\n"


@pytest.fixture
def api(project, admin, as_user, corpus):
    def ask(path, user=admin, **body):
        client, url = as_user(user), f"/api/projects/{project.pk}/{path}"
        return client.post(url, body) if body else client.get(url)

    return ask


@pytest.fixture
def draft(api, corpus):
    def ask(route, text, **more):
        return api(f"rule-drafts/{route}/", base=2, text=text, corpus=corpus.pk, **more)

    return ask


@pytest.fixture
def text(api):
    return api("rule-sets/2/draft/").json()["text"]


def listed(findings):
    return [each["fact"] for each in findings["first"]]


def supports(project):
    return [rule.support for rule in parse(project.rule_sets.first().text).rules]


def test_what_was_learned_is_folded_and_comes_back_unchanged(project, draft, text):
    folds = ["% folded: rules 2 to 3", "% folded: choices 1 to 1", "% folded: scores 1 to 1"]
    assert text.endswith("object(n).\n\n" + "\n\n".join(folds) + "\n")
    assert draft("save", text, name="copy").json()["number"] == 3
    assert project.rule_sets.first().text == RULES


def test_a_fold_can_be_searched(draft, text):
    fold = draft("check", text, line=5, search="HOLDS").json()["fold"]
    assert [(each["index"], each["name"], each["support"]) for each in fold["first"]] == [(2, "main", 3)]
    assert draft("check", text, line=9).json()["fold"]["first"][0]["name"] == "finite"


@pytest.mark.parametrize(
    ("old", "new", "line", "column", "cause"),
    [
        ("object(n)", "objekt(n)", 3, 21, "did you mean 'object'"),
        ("% folded: scores 1 to 1", "", 5, 1, "folded here: unknown score or choice 'finite'"),
        ("2 to 3", "2 to 4", 5, 1, "no such rules"),
        ("choices 1 to 1", "rules 3 to 3", 7, 1, "already folded"),
    ],
)
def test_a_fault_has_its_place_in_the_editor(project, draft, text, old, new, line, column, cause):
    for route in ("check", "save"):
        fault = draft(route, text.replace(old, new), name="bad").json()
        assert (fault["line"], fault["column"]) == (line, column)
        assert cause in fault["cause"]
    assert project.rule_sets.count() == 2


def test_only_an_edited_rule_becomes_hand_written(project, draft, text):
    for index in (1, 2):
        text = draft("open", text, index=index).json()["text"]
    draft("save", text.replace("upos: VERB", "upos: VERB|AUX"), name="mine")
    assert supports(project) == [None, None, 3]
    assert "rule verbs (example: 'It (really) ran.'):\nv = [upos: VERB|AUX]" in project.rule_sets.first().text


def test_editing_a_score_makes_its_rules_hand_written(project, draft, text):
    text = draft("open", text, kind="score", index=0).json()["text"]
    draft("save", text.replace("-2.5", "-3"), name="mine")
    assert supports(project) == [None, 7, None]


def test_the_preview_judges_matches_and_scores_by_the_gold(draft, text, gold):
    matches = draft("matches", text, line=3).json()
    assert listed(matches["right"]) == ["object('Ann',r-1,i-1)", "object(tapes,r-4,i-4)"]
    assert listed(matches["wrong"]) == ["object(today,r-5,i-5)"]
    assert matches["unjudged"]["count"] == 2
    changes = draft("changes", text.replace("NN, NNS, ", "") + ADJECTIVES).json()
    assert listed(changes["better"]) == ["object(today,r-5,i-5)", "prop(old,r-3,i-4)"]
    assert listed(changes["worse"]) == ["object(tapes,r-4,i-4)"]
    assert [changes[each]["overall"]["precision"] for each in ("before", "after")] == [3 / 5, 3 / 4]


def test_a_previewed_argument_has_the_sort_that_other_rules_give_it(draft, text, gold):
    matches = draft("matches", "a = [fun: obl] & idom(v,a) ==> prop(a,v).\n" + text, line=1).json()
    assert listed(matches["wrong"]) == ["prop(today,r-5,e-2)"]


def test_a_match_that_loses_is_not_counted_as_wrong(draft, text, gold):
    matches = draft("matches", "rule (weight: 0.5): v = [upos: VERB] ==> evt(v).\n" + text, line=1).json()
    assert (matches["wrong"]["count"], matches["outranked"]["count"]) == (0, 3)


def test_folded_draft_rules_feed_a_revising_rule(project, api, corpus, gold):
    drafted = "rule (support: 1): n = [upos: NOUN] ==> object(n).\nrevise object.\n"
    api("rule-sets/", name="two passes", text=drafted)
    text = api("rule-sets/3/draft/").json()["text"] + "n = [draft: object, fun: obj] ==> object(n)."
    asked = {"base": 3, "text": text, "corpus": corpus.pk, "line": 3}
    assert listed(api("rule-drafts/changes/", **asked).json()["better"]) == ["object(tapes,r-4,i-4)"]
    assert listed(api("rule-drafts/matches/", **asked).json()["right"]) == ["object(tapes,r-4,i-4)"]


def test_a_request_says_how_far_it_got_and_the_next_goes_on(api, corpus, monkeypatch):
    monkeypatch.setattr(samples, "MOST_SENTENCES", 2)
    url = f"rule-sets/2/rules/2/matches/?corpus={corpus.pk}"
    first = api(url).json()["others"]
    assert (first["seen"], first["total"], first["more"]) == (2, 3, True)
    second = api(f"{url}&others_after={first['last']}").json()
    assert (second["unjudged"]["count"], second["others"]["more"]) == (1, False)


@pytest.mark.parametrize("route", ["matches", "changes", "save"])
def test_an_explosive_rule_is_refused_with_its_line(project, draft, text, route, monkeypatch):
    monkeypatch.setattr(matching, "MAX_PARTIAL_MATCHES", 50)
    fault = draft(route, text + "a = [] & b = [] & c = [] ==> prep(a,[b,c]).", line=10, name="x").json()
    assert fault["line"] == 10
    assert fault["cause"].startswith("rule 4 tries more than")
    assert project.rule_sets.count() == 2


def test_a_deleted_fact_becomes_an_exception_once(api, corpus, sentences, annotator):
    fact = {"type": "object", "identifiers": ["i-5"]}
    proposal = api(f"sentences/{sentences[0].pk}/mlf/rule/", annotator, content=[], fact=fact).json()
    assert proposal["rules"] == ["n = [cat: Noun] & not(n = [lemma: 'today'])\n==> object(n)."]
    adding = proposal["draft"] | {"use": True, "only_over_base": True}
    assert api("rule-drafts/save/", annotator, **adding).status_code == 403
    assert api("rule-drafts/save/", **adding).status_code == 201
    assert "meanwhile" in api("rule-drafts/save/", **adding).json()["detail"]
    assert rule_set_in_use(setup_of(corpus, "mlf").layer) == corpus.project.rule_sets.get(number__gt=2)
    again = api(f"sentences/{sentences[0].pk}/mlf/rule/", content=[], fact=fact).json()
    assert again["detail"] == "The rules in use already leave out this fact."


@pytest.mark.parametrize("fact", [("object", ["i-9"]), ("nonsense", ["i-1"]), ("prop", ["r-3", "i-3"])])
def test_a_fact_that_no_rule_can_make_is_refused(api, sentences, fact):
    fact = dict(zip(("type", "identifiers"), fact, strict=True))
    assert api(f"sentences/{sentences[0].pk}/mlf/rule/", content=[fact], fact=fact).status_code == 400


def test_members_read_rules_and_admins_edit(project, corpus, as_user, viewer, curator, outsider):
    pages = f"/projects/{project.pk}/rules/2"
    assert "support 7 and precision 90" in as_user(viewer).get(f"{pages}/1/").text
    assert as_user(viewer).get(f"{pages}/3/").status_code == 404
    assert as_user(outsider).get(f"{pages}/1/").status_code == 404
    assert as_user(curator).get(f"{pages}/edit/").status_code == 403


def test_a_veto_is_right_where_the_gold_lacks_its_fact(draft, text, gold):
    veto = "rule (weight: -100): n = [upos: NOUN|PROPN] ==> object(n)."
    matches = draft("matches", text + veto, line=10).json()
    assert listed(matches["wrong"]) == ["object('Ann',r-1,i-1)", "object(tapes,r-4,i-4)"]
    assert listed(matches["right"]) == ["object(today,r-5,i-5)"]
