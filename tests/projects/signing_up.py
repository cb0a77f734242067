PASSWORD = "trees all the way"


def sign_up(page, link, name):
    """Creates an account through the setup link or an invitation."""
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("button", name="Log out").wait_for()


def create_project(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Create project").click()
    page.get_by_role("navigation", name="Project").wait_for()


def go_to(page, section, subpage=None):
    page.get_by_role("navigation", name="Project").get_by_role("link", name=section).click()
    if subpage:
        page.get_by_role("navigation", name=section).get_by_role("link", name=subpage).click()
