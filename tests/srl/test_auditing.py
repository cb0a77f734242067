from annotator.review.state import review_url
from srl.auditing import start_audit
from tests.annotator.samples import clause, clauses
from tests.srl.correcting import correct


def test_an_outvoted_label_is_listed_until_an_audit_finds_it_mended(
    project, curator, viewer, outsider, as_user, import_files, run_jobs
):
    corpus = import_files(
        project, {"a.conllu": clauses(9, role="ARG0") + clause("odd", "<Cats>", role="ARG2")}
    )
    odd, base = corpus.sentences.get(name="odd"), f"/projects/{project.pk}"
    page, listing = f"{base}/roles/audits/{corpus.pk}/", f"/api{base}/corpora/{corpus.pk}/doubts/"
    wanted = {"target": corpus.pk, "costs": "hamming"}
    assert "No audit yet" in as_user(viewer).get(page).text
    assert as_user(viewer).post(f"/api{base}/audit/", wanted).status_code == 403
    started = as_user(curator).post(f"/api{base}/audit/", wanted)
    run_jobs()

    assert page in as_user(viewer).get(started.data["page"]).text
    assert "1 of 10 outvoted" in as_user(viewer).get(f"{base}/roles/").text
    assert f'href="{review_url(odd, "roles")}"><mark>&lt;Cats&gt;</mark>' in as_user(viewer).get(page).text
    [doubt] = as_user(viewer).get(listing).data["results"]
    assert (doubt["gold"], doubt["voted"], doubt["saved_since"]) == ("ARG2", "ARG0", False)
    elsewhere = outsider.memberships.get().project_id
    assert as_user(outsider).get(listing.replace(base, f"/projects/{elsewhere}")).status_code == 404

    correct([odd], curator, "ARG0")
    assert "Saved since" in as_user(viewer).get(page).text
    start_audit(corpus, "hamming")
    run_jobs()
    assert "No label was outvoted" in as_user(viewer).get(page).text
