from playwright.sync_api import expect

from annotator.models import Gold
from tests.annotator.review.driving import delivered, press, rows, save
from tests.test_accessibility import grave_findings


def test_work_in_an_open_tab_outlasts_a_deletion(
    site, project, corpus, admin, page, log_in, visit, console_errors
):
    sentence = corpus.sentences.get(number=2)
    tab = visit(sentence)
    suggested = rows(tab).count()
    log_in(page, admin)
    page.goto(f"{site}{project.get_absolute_url()}corpora/")
    page.get_by_role("link", name="Delete pilot").click()
    expect(page.get_by_role("row", name="annotator")).to_contain_text("2")
    page.get_by_role("button", name="Delete the corpus").click()
    expect(page.get_by_role("heading", name="Deleted corpora")).to_be_visible()

    press(tab, "ArrowDown x Control+s")
    expect(tab.locator(".refused").first).to_contain_text("has been deleted. An admin can restore it.")
    expect(tab.locator(".refused").first).to_contain_text("Your work is kept in this browser.")
    delivered(tab)

    page.get_by_role("button", name="Restore pilot").click()
    expect(page.get_by_role("link", name="Delete pilot")).to_be_visible()
    tab.reload()
    expect(rows(tab)).to_have_count(suggested - 1)
    save(tab)
    delivered(tab)
    assert len(Gold.objects.get(sentence=sentence).revision.content) == suggested - 1
    assert all("404" in each for each in console_errors)
    console_errors.clear()


def test_a_project_is_deleted_for_good(site, project, corpus, admin, page, log_in, run_jobs):
    log_in(page, admin)
    page.goto(f"{site}{project.get_absolute_url()}corpora/")
    page.get_by_role("link", name="Delete the project").click()
    page.get_by_role("button", name="Delete the project").click()
    expect(page.get_by_role("button", name="Restore Treebank")).to_be_visible()
    assert grave_findings(page) == []
    page.get_by_role("link", name="Delete for good").click()
    page.get_by_label("The name of the project").fill("Tree")
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("alert")).to_contain_text("give its name")
    assert grave_findings(page) == []
    page.get_by_label("The name of the project").fill(project.name)
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("link", name="Being deleted for good")).to_be_visible()
    run_jobs()
    page.reload()
    expect(page.get_by_role("heading", name="No deleted projects")).to_be_visible()
