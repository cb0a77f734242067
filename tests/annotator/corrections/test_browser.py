from playwright.sync_api import expect


def test_a_curator_searches_corrects_and_undoes(site, project, sentences, curator, page, log_in):
    log_in(page, curator)
    page.goto(f"{site}/projects/{project.pk}/sentences/")
    page.get_by_text("Trees, facts and roles").click()
    page.get_by_label("Fact pattern").fill("evt(play,E,[X,y])")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 1, column 15")
    page.get_by_label("Fact pattern").fill("evt(play,E,[X,Y])")
    page.get_by_role("button", name="Search").click()
    expect(page.locator("mark").first).to_have_text("Ann plays tapes")

    page.get_by_text("Correct these matches").click()
    page.get_by_label("New facts or role").fill("evt(_,E,[Y,X])")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("ins").first).to_have_text("evt(plays,e-2,[i-3,i-1])")
    page.get_by_role("button", name="Apply to 2 sentences").click()
    expect(page.get_by_role("link", name="Changed: 2")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("link", name="Restored: 2")).to_be_visible()
    page.get_by_role("link", name="Back to the search").click()
    expect(page.locator(".matches").first).to_have_text("evt(plays,e-2,[i-1,i-3])")
