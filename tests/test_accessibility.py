"""axe-core over every kind of page, light and dark."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.contrib.auth.models import User
from django.urls import URLResolver, get_resolver, resolve, reverse
from rest_framework.test import APIClient

from annotator.adjudication.disputes import dispute_url
from annotator.annotations import save_annotation
from annotator.flags import raise_flag
from annotator.queues.claims import next_to_read
from annotator.reading import setup_of
from annotator.releases.freezing import start_release
from annotator.review.state import review_url
from annotator.suggestions import suggestion_for
from jobs.kinds import periodic_chores
from jobs.running import claim
from projects.first_admin import setup_path
from projects.invitations import invite
from projects.operations import create_project
from projects.password_resets import issue_reset
from workbench.demo.views import WITH_MLFS, WITH_ROLES, open_demo

# Routes that answer with data or lead on to another page.
NO_PAGES = {"healthz", "demo", "projects:logout", "annotator:next", "annotator:export-file"}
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


def page_routes(patterns, namespace=""):
    for each in patterns:
        if str(each.pattern).startswith("api/"):
            continue
        if isinstance(each, URLResolver):
            yield from page_routes(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace)
        else:
            yield namespace + each.name


@pytest.fixture
def demo(site, admin, run_jobs):
    """The demo project after its jobs, and after some work in it."""
    project = open_demo(admin)
    while run_jobs():
        for chore in periodic_chores():
            chore()
    for name, task in ((WITH_MLFS, "mlf"), (WITH_ROLES, "roles")):
        corpus = project.corpora.get(name=name)
        shown = setup_of(corpus, task).suggestion_set
        for number in range(10):
            sentence = next_to_read(corpus, task)
            content = suggestion_for(shown, sentence)[number < 4 :]
            save_annotation(project, sentence, task, admin, content, version=0, suggestion_set=shown)
    raise_flag(project.corpora.first().sentences.get(number=2), admin, "The object hangs too low.")
    return project


def disputed_page(project, corpus, admin):
    sentence = corpus.sentences.filter(gold=None).latest("number")
    sentence.rounds.create(task="mlf", size=2, assisted=True)
    content = suggestion_for(setup_of(corpus, "mlf").suggestion_set, sentence)
    for user, own in ((admin, content), (User.objects.create_user("second"), content[1:])):
        save_annotation(project, sentence, "mlf", user, own, version=0)
    return dispute_url(sentence, "mlf")


def release_pages(project, admin):
    for name in ("1.0", "2.0"):
        claim(start_release(project, admin, name=name, unannotated=name == "2.0").pk).perform()
    (new, old), releases = project.releases.all(), reverse("annotator:releases", args=[project.pk])
    shown = [new.get_absolute_url(), f"{new.get_absolute_url()}comparison/?against={old.pk}"]
    return [releases, *shown, f"{releases}whole-project/", reverse("transfer:import")]


def correction_pages(project, admin):
    client, path = APIClient(), f"{project.get_absolute_url()}corrections/"
    client.force_login(admin)
    asked = {"facts": "evt(_,E,[X,Y])", "remedy": "replace", "to": "evt(_,E,[Y,X])"}
    return [path, client.post(f"/api{path}", asked).data["page"]]


def pages_of(project, admin):
    german, english = project.corpora.get(name=WITH_MLFS), project.corpora.get(name=WITH_ROLES)
    learned = project.rule_sets.filter(origin="learned").last().number
    home, empty = project.get_absolute_url(), create_project("Empty", admin).get_absolute_url()
    inside = [
        *(
            "",
            "sentences/?word=kassette",
            "sentences/?word=none",
            "sentences/?facts=evt(_,E,[X,Y])",
            "sentences/?tree=idom(a",
            "corpora/",
            "guide/",
            "ask/",
            "ask/?question=evt(abspielen,E,[X,Y]),object(Rekorder,_,X)",
            "scheme/",
            "exports/",
        ),
        *(
            "members/",
            "team/",
            "agreement/",
            "disputes/",
            "discussions/",
            "practice/",
            "jobs/",
            "roles/",
            "roles/grids/",
            f"roles/audits/{english.pk}/",
        ),
        *("rules/", "rules/write/", f"rules/{learned}/", f"rules/{learned}/edit/", f"rules/{learned}/1/"),
        f"rules/{learned}/diff/?against=1",
        *(f"corpora/{german.pk}/layers/", f"corpora/{german.pk}/scores/"),
    ]
    return [
        *(home + path for path in inside),
        *release_pages(project, admin),
        *correction_pages(project, admin),
        *{job.kind: job.get_absolute_url() for job in project.jobs.all()}.values(),
        review_url(next_to_read(german, "mlf"), "mlf"),
        review_url(next_to_read(english, "roles"), "roles"),
        disputed_page(project, german, admin),
        *(f"{home}deletion/", f"{home}corpora/{german.pk}/deletion/", f"{home}corpora/deleted/"),
        reverse("deletion:projects"),
        *(empty, f"{empty}corpora/", f"{empty}jobs/"),
        *map(reverse, ("projects:list", "projects:account", "projects:password_change")),
    ]


def test_no_page_has_a_serious_finding(site, demo, admin, page, log_in):
    entrances = [reverse("projects:login"), setup_path(), invite(demo, "viewer", admin)[1]]
    entrances.append(issue_reset(admin, admin)[1])
    pages = pages_of(demo, admin)
    visited = {resolve(path.partition("?")[0]).view_name for path in entrances + pages}
    assert visited == set(page_routes(get_resolver().url_patterns)) - NO_PAGES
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
