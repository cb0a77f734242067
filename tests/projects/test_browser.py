from playwright.sync_api import expect

from projects.first_admin import setup_path
from tests.projects.signing_up import create_project, go_to, sign_up

EVERY_CONTROL = """
<form data-api data-method="PUT" action="/echo">
  <input name="action" value="keep"> <input type="number" name="folds">
  <input type="checkbox" name="on" checked> <input type="checkbox" name="off">
  <input type="checkbox" name="corpora" value="3" checked>
  <input type="checkbox" name="types" value="evt"> <input type="checkbox" name="types" value="prop">
  <input type="radio" name="costs" value="binary"> <input type="radio" name="costs" value="hamming" checked>
  <select name="splits" multiple><option selected>dev</option></select>
  <button>Send</button>
</form>"""


def test_from_the_setup_link_to_a_team(site, page, new_page):
    sign_up(page, site + setup_path(), "ada")
    create_project(page, "Treebank")
    go_to(page, "Team", "Members")

    page.get_by_label("Username").fill("<b>bob")
    page.get_by_role("button", name="Add member").click()
    expect(page.get_by_role("alert")).to_contain_text("Username: Nobody is called <b>bob.")

    page.get_by_label("For whom").fill("Bob from phonetics")
    page.get_by_role("button", name="Create link").click()
    expect(page.locator("#invitations")).to_contain_text("Bob from phonetics")
    sign_up(new_page(), page.locator("output:visible").inner_text(), "bob")

    page.reload()
    remove_bob = page.get_by_role("row", name="bob").get_by_role("button", name="Remove")
    page.once("dialog", lambda dialog: dialog.dismiss())
    remove_bob.click()
    expect(remove_bob).to_be_enabled()
    page.once("dialog", lambda dialog: dialog.accept())
    remove_bob.click()
    expect(remove_bob).to_have_count(0)


def test_how_a_form_becomes_json(site, page):
    page.goto(f"{site}/login/")
    page.route("**/echo", lambda route: route.fulfill(json={"page": "/login/?sent"}))
    page.locator("main").evaluate("(main, html) => { main.innerHTML = html }", EVERY_CONTROL)
    with page.expect_request("**/echo") as sent:
        page.get_by_role("button", name="Send").click()
    assert sent.value.method == "PUT"
    assert sent.value.post_data_json == {
        "action": "keep",
        "on": True,
        "off": False,
        "corpora": ["3"],
        "types": [],
        "costs": "hamming",
        "splits": ["dev"],
    }
    page.wait_for_url("**/login/?sent")
