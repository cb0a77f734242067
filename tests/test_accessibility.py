"""axe-core over every kind of page, light and dark."""

from axe_playwright_python.base import AXE_SCRIPT
from django.urls import resolve, reverse
from rest_framework.test import APIClient

from annotator.queues.claims import next_to_read
from annotator.review.state import review_url
from projects.first_admin import setup_path
from projects.invitations import invite
from projects.operations import create_project
from projects.password_resets import issue_reset
from tests.routes import address_of, all_routes
from workbench.demo.views import WITH_MLFS, WITH_ROLES

# One answers with data, and one is visited before logging in.
ELSEWHERE = {"healthz", "projects:login"}
GRAVE_FINDINGS = """async rules => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...(rules && { runOnly: rules }) });
  return violations
    .filter(each => ["serious", "critical"].includes(each.impact))
    .flatMap(each => each.nodes.map(node => `${each.id}: ${node.html.slice(0, 150)}`));
}"""
# The themes differ in nothing but colour.
RULES = {"light": None, "dark": ["color-contrast", "link-in-text-block"]}


def grave_findings(page):
    page.evaluate(AXE_SCRIPT)
    found = []
    for theme, rules in RULES.items():
        page.emulate_media(color_scheme=theme)
        found += [f"{theme}, {each}" for each in page.evaluate(GRAVE_FINDINGS, rules)]
    return found


def pages_of(project, admin):
    """One for each route, and more where a page has several looks."""
    routes = [each for each in all_routes() if not each.is_api and each.status_of_get == 200]
    home, empty = project.get_absolute_url(), create_project("Empty", admin).get_absolute_url()
    asked = [
        "sentences/?word=kassette",
        "sentences/?word=none",
        "sentences/?facts=evt(_,E,[X,Y])",
        "sentences/?tree=idom(a",
        "ask/?question=evt(abspielen,E,[X,Y]),object(Rekorder,_,X)",
    ]
    client = APIClient()
    client.force_login(admin)
    correction = {"facts": "evt(_,E,[X,Y])", "remedy": "replace", "to": "evt(_,E,[Y,X])"}
    return [
        *(address_of(each, project) for each in routes if each.name not in ELSEWHERE),
        *(home + each for each in asked),
        client.post(f"/api{home}corrections/", correction).data["page"],
        *(release.get_absolute_url() for release in project.releases.all()[1:]),
        *{job.kind: job.get_absolute_url() for job in project.jobs.all()}.values(),
        review_url(next_to_read(project.corpora.get(name=WITH_MLFS), "mlf"), "mlf"),
        review_url(next_to_read(project.corpora.get(name=WITH_ROLES), "roles"), "roles"),
        *(empty, f"{empty}corpora/", f"{empty}jobs/"),
    ]


def test_no_page_has_a_serious_finding(site, busy_project, admin, page, log_in):
    entrances = [reverse("projects:login"), setup_path(), invite(busy_project, "viewer", admin)[1]]
    entrances.append(issue_reset(admin, admin)[1])
    pages = pages_of(busy_project, admin)
    found = {}
    for path in entrances + pages:
        if path == pages[0]:
            log_in(page, admin)
        assert page.goto(site + path).ok, path
        if resolve(path.partition("?")[0]).view_name == "annotator:review":
            page.locator("#review-graph svg").wait_for()
            page.keyboard.press("ArrowDown")
            found[f"{path} with a row selected"] = grave_findings(page)
            page.keyboard.press("w")
            page.locator("#review-answer a").first.wait_for()
            found[f"{path} with why"] = grave_findings(page)
            page.keyboard.press("?")
        found[path] = grave_findings(page)
    assert not (faults := {path: each[:6] for path, each in found.items() if each}), faults


def test_a_fault_in_one_theme_is_found(page):
    style = "<style>@media (prefers-color-scheme: dark) { p { color: #eee } }</style>"
    page.set_content(f'<html lang="en"><title>Pale</title>{style}<p>Pale text</p></html>')
    assert grave_findings(page) == ["dark, color-contrast: <p>Pale text</p>"]
