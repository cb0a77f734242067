import re
from html import unescape

import pytest

from annotator.agreement import Figures, agreement_of
from annotator.annotations import adjudicate
from annotator.models import Round
from annotator.rounds import dispute_version, round_of, set_plan
from annotator.scheme.editing import add_type, change_type
from mlf.inventory import FactType
from tests.annotator.samples import annotate, clauses, correct_roles
from treebank.frames import Argument, Frame

ANN, OLD = "object(Ann,r-1,i-1)", "prop(old,r-3,i-4)"
PLAYS, PLAYS_TAPES = "evt(plays,e-2,[i-1])", "evt(plays,e-2,[i-1,i-4])"


def label(sentence, user, roles):
    correct_roles(sentence, user, (Frame(2, "play.01", tuple(map(Argument._make, roles.items()))),))


def usual(report):
    return [(each.title, each.count, each.sentences) for each in report.disagreements]


def test_fact_f1_overall_by_type_and_by_pair(project, sentences, people):
    ann, bo, cy = people
    annotate(sentences[0], bo, ANN, PLAYS_TAPES, OLD)
    annotate(sentences[0], ann, ANN, PLAYS)
    annotate(sentences[1], ann, ANN, OLD)
    annotate(sentences[1], bo, ANN)
    for person in (ann, cy):
        annotate(sentences[2], person, ANN, PLAYS)
    report = agreement_of(project, "mlf").assisted
    assert report.overall == Figures(rounds=3, identical=1, f1=8 / 12)
    assert [(each.name, each.marked, each.f1) for each in report.by_type] == [
        ("object", 6, 1),
        ("evt", 4, 0.5),
        ("prop", 2, 0),
    ]
    assert [(each.people, each.figures) for each in report.by_pair] == [
        (("ann", "bo"), Figures(2, 0, 0.5)),
        (("ann", "cy"), Figures(1, 1, 1)),
    ]
    assert usual(report) == [("prop missing", 2, 2), ("evt with other arguments", 1, 1)]


def test_a_round_counts_once_it_is_full_and_then_for_each_pair(project, sentences, people):
    Round.objects.update(size=3)
    for person in people[:2]:
        annotate(sentences[0], person, ANN)
    assert agreement_of(project, "mlf").assisted is None
    annotate(sentences[0], people[2], ANN, OLD)
    report = agreement_of(project, "mlf").assisted
    assert (report.overall, usual(report)) == (Figures(1, 0, 6 / 8), [("prop missing", 2, 1)])


def test_rounds_without_suggestions_are_apart(project, sentences, people):
    sentences[1].rounds.update(assisted=False)
    for person, fact in zip(people, (ANN, OLD), strict=False):
        annotate(sentences[0], person, ANN)
        annotate(sentences[1], person, fact)
    found = agreement_of(project, "mlf")
    assert (found.assisted.overall, found.unassisted.overall) == (Figures(1, 1, 1), Figures(1, 0, 0))


def test_a_type_that_one_person_was_not_asked_about_does_not_count(project, sentences, people):
    annotate(sentences[0], people[0], ANN)
    add_type(project, FactType("tense", arguments=("event",)))
    annotate(sentences[0], people[1], ANN, "tense(e-2)")
    assert agreement_of(project, "mlf").assisted.overall == Figures(1, 1, 1)


def test_figures_follow_a_changed_entry_and_a_new_name_but_no_decision(project, sentences, people, curator):
    sentence = sentences[0]
    annotate(sentence, people[0], ANN, OLD)
    annotate(sentence, people[1])
    assert agreement_of(project, "mlf").assisted.overall.f1 == 0
    annotate(sentence, people[1], ANN)
    adjudicate(project, sentence, "mlf", curator, (), version=dispute_version(round_of(sentence, "mlf")))
    change_type(project, "prop", "quality")
    report = agreement_of(project, "mlf").assisted
    assert (report.overall.f1, usual(report)) == (2 / 3, [("quality missing", 1, 1)])


def test_another_projects_rounds_do_not_count(sentences, people, outsider):
    for person in people[:2]:
        annotate(sentences[0], person, ANN)
    assert agreement_of(outsider.memberships.get().project, "mlf").assisted is None


def test_roles_are_compared_where_both_marked_an_argument(project, sentences, people):
    ann, bo, _ = people
    label(sentences[0], ann, {1: "ARG0", 4: "ARG1"})
    label(sentences[0], bo, {1: "ARG0", 4: "ARG2", 5: "ARGM-TMP"})
    for person in (ann, bo):
        label(sentences[1], person, {1: "ARG0", 4: "ARG1"})
    report = agreement_of(project, "roles").assisted
    # 3 of 4 agree. By chance, kappa expects (2·2 + 2·1) / 16, and alpha 38 unlike pairs among 8·7.
    kappa, alpha = pytest.approx((0.75 - 0.375) / 0.625), pytest.approx(1 - 0.25 / (38 / 56))
    assert report.overall == report.by_pair[0].figures == Figures(2, 1, 6 / 9, 8 / 9, 4, kappa, alpha)
    assert usual(report) == [("ARG1 or ARG2", 1, 1), ("ARGM-TMP unmarked", 1, 1)]


@pytest.mark.parametrize(("roles", "f1"), [({}, None), ({1: "ARG0"}, 1)])
def test_what_is_undefined_is_shown_so(project, sentences, people, as_user, curator, roles, f1):
    for person in people[:2]:
        label(sentences[0], person, roles)
    assert agreement_of(project, "roles").assisted.overall == Figures(1, 1, f1, f1, len(roles), None, None)
    page = as_user(curator).get(f"/projects/{project.pk}/agreement/").text
    assert page.count(">undefined<") == (4 if roles else 8)


def test_a_report_and_its_cases_can_be_of_one_corpus(
    project, sentences, people, import_files, as_user, curator
):
    other = import_files(project, {"b.conllu": clauses(1)}, name="Other")
    set_plan(other, "mlf", double_share=100)
    for sentence in (sentences[0], other.sentences.get()):
        annotate(sentence, people[0], "holds(e-2)")
        annotate(sentence, people[1], "holds(e-2)", "not(e-2)")
    client, api = as_user(curator), f"/api/projects/{project.pk}/agreement/mlf/"
    for wanted, count in (({}, 2), ({"corpus": other.pk}, 1)):
        report = client.get(api, wanted).json()["assisted"]
        cases = client.get(f"{api}cases/", wanted | {"key": report["disagreements"][0]["key"]}).json()
        assert (report["overall"]["rounds"], cases["count"]) == (count, count)
    page = f"/projects/{project.pk}/agreement/"
    link = re.search(r'href="([^"]+)">not missing', client.get(page, {"corpus": other.pk}).text)[1]
    assert "In 1 sentence of Other" in client.get(page + unescape(link)).text
    assert [client.get(page, {"corpus": each}).status_code for each in ("", "0", "x")] == [200, 404, 404]
