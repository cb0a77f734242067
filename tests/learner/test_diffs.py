import pytest

from learner.diffs import rule_changes
from tests.annotator.samples import clauses, mlfs
from tests.learner.promoting import NEGATING, write

WEIGHTED = "rule a (support: 1): v = [] ==> not(v) +1 if v = [cat: VB]."


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        (NEGATING, "% why\nrule a (support: 3): v=[upos:VERB] % here\n ==> not(v).", []),
        (NEGATING, f"rule (weight: 2): {NEGATING}", ["changed"]),
        (WEIGHTED, WEIGHTED.replace("+1", "+2.5").replace("rule a", "rule b"), ["changed"]),
        (f"rule a: {NEGATING}", "rule a: v = [] ==> holds(v).", ["changed"]),
        (WEIGHTED, "rule a (support: 1): v = [] ==> holds(v).", ["added", "removed"]),
        ("class A = [x].", "class A = [x, y]. class B = [z].", ["changed", "added"]),
        ("v = [word: 'a b'] ==> not(v).", "v = [word: 'ab'] ==> not(v).", ["added", "removed"]),
    ],
)
def test_what_counts_as_a_change(old, new, kinds):
    assert [change.kind for change in rule_changes(old, new)] == kinds


def test_the_page_and_the_api_show_the_changed_rules(project, viewer, as_user):
    write(project, NEGATING), write(project, "v = [word: '<b>'] ==> holds(v).")
    listed = as_user(viewer).get(f"/api/projects/{project.pk}/rule-sets/2/diff/1/").data["results"]
    assert listed[1] == {"kind": "removed", "old": NEGATING, "new": None}
    address = f"/projects/{project.pk}/rules/2/diff/"
    page = as_user(viewer).get(address, {"against": 1}).text
    assert "1 added, 0 changed, 1 removed" in page
    assert "&lt;b&gt;" in page
    assert as_user(viewer).get(address, {"against": "x"}).status_code == 404


def test_facts_are_judged_where_gold_covers_them(project, import_files, curator, as_user, run_jobs):
    gold = "% covers = not holds\n\n" + mlfs(3, "not(e-2)")
    corpus = import_files(project, {"a.conllu": clauses(5), "a.mlf": gold})
    old = write(project, "v = [upos: VERB] ==> holds(v).")
    new = write(project, f"{NEGATING} n = [upos: NOUN] ==> object(n).")
    started = as_user(curator).post(
        f"/api/projects/{project.pk}/rule-sets/{new.number}/diff/{old.number}/",
        {"layer": corpus.layers.get().pk},
    )
    assert run_jobs()[0].result["counts"] == {
        "gained": {"right": 3, "wrong": 0, "unknown": 7},
        "lost": {"right": 0, "wrong": 3, "unknown": 2},
    }
    assert "change in 5 of the 5" in as_user(curator).get(started.data["page"]).text
