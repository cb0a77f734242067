"""The product as its users meet it: a browser, `./run serve`, its worker and beat."""

import json
import re
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.annotator.review.driving import delivered, press, rows
from tests.annotator.samples import clauses, mlfs
from tests.projects.signing_up import create_project, go_to, sign_up
from tests.serving import ROOT

A_JOB = 400_000  # milliseconds
A_SMALL_JOB = 90_000


@pytest.fixture
def admin_page(server, page):
    sign_up(page, server.setup_link, "first-admin")
    return page


@pytest.fixture
def project_page(admin_page):
    create_project(admin_page, "Real corpora")
    expect(admin_page.get_by_role("heading", name="No corpus yet")).to_be_visible()
    return admin_page


def invite(admin_page, new_page, name, role):
    go_to(admin_page, "Team", "Members")
    form = admin_page.locator("form", has_text="Invite someone")
    form.get_by_label("Role").select_option(role)
    form.get_by_role("button", name="Create link").click()
    expect(form.locator("output")).to_contain_text("/join/")
    sign_up(page := new_page(), form.locator("output").inner_text(), name)
    return page


def figure(page, name):
    return page.locator(f"dt:text-is('{name}') + dd")


def upload(page, *files):
    go_to(page, "Corpora")
    page.get_by_label("Files").set_input_files(files)
    page.get_by_role("button", name="Upload").click()
    expect(figure(page, "Problems")).to_have_text("0", timeout=A_JOB)


@pytest.mark.smoke
def test_corrections_become_gold_then_rules_then_better_suggestions(start_server, page, tmp_path):
    server = start_server(RELEARN_AFTER="10")
    sign_up(page, server.setup_link, "first-admin")
    create_project(page, "Dogs")
    (treebank := tmp_path / "dogs.conllu").write_text(clauses(12))
    (gold := tmp_path / "dogs.mlf").write_text(mlfs(9, "evt(bark,e-2,[i-1])", "not(e-2)"))
    upload(page, treebank)
    upload(page, gold)
    go_to(page, "Overview")
    page.get_by_role("link", name="Annotate").first.click()
    expect(page.locator("#review-text")).to_have_text("Dogs10 bark")
    expect(page.locator("#review-list")).not_to_contain_text("not")
    press(page, "/")
    page.keyboard.type("not(e-2)")
    press(page, "Enter")
    expect(page.locator("#review-list")).to_contain_text("not")
    press(page, "Enter")
    expect(page.locator("#review-text")).to_have_text("Dogs11 bark")
    delivered(page)

    following = page.url
    go_to(page, "Jobs")
    page.get_by_role("link", name="Relearn rules").click(timeout=A_SMALL_JOB)
    expect(page.locator("main")).to_contain_text("started automatically")
    expect(page.locator("main")).to_contain_text("was better, and was put to use", timeout=A_SMALL_JOB)
    page.goto(following)
    expect(page.locator("#review-list")).to_contain_text("not")

    go_to(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("link", name="MLF", exact=True).click()
    assert download.value.path().read_text().count("not(e-2).") == 10


def test_a_correction_survives_a_restart_and_is_exported(server, project_page, corpora):
    page = project_page
    upload(page, *sorted(corpora.glob("pcc/tiger/*.xml")))
    expect(figure(page, "Sentences")).to_have_text("2,193")
    expect(figure(page, "Tokens")).to_have_text("33,222")
    page.get_by_role("link", name="Annotate").click()
    expect(page.locator("main")).to_contain_text("gelegt")
    page.keyboard.press("/")
    page.keyboard.type("part(Eis,r-2,e-3)")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("Draft kept")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.keyboard.press("Enter")
    page.wait_for_url("**/sentences/2/mlf/")
    server.restart()
    page.goto(f"{server.url}/projects/1/exports/")
    with page.expect_download() as download:
        page.get_by_role("link", name="MLF", exact=True).click()
    exported = download.value.path().read_text()
    assert re.findall("% id = (.*)", exported) == ["s2165"]
    assert "part('Eis',r-2,e-3)." in exported


def test_beat_relearns_from_uploaded_gold(project_page, corpora):
    page = project_page
    upload(page, corpora / "erg/train.conllu")
    upload(page, corpora / "erg/train.mlf")
    expect(figure(page, "Gold MLFs")).to_have_text("1,596")
    go_to(page, "Jobs")
    page.get_by_role("link", name="Relearn rules").click(timeout=A_JOB)
    expect(page.locator("main")).to_contain_text("started automatically")
    expect(page.get_by_role("row", name=re.compile(r"^evt \d+ \d+\.\d%"))).to_be_visible(timeout=A_JOB)


def test_a_labelling_job_reaches_the_known_accuracy(project_page, corpora):
    page = project_page
    upload(page, corpora / "ewt/train.conllu")
    upload(page, corpora / "ewt/dev.conllu")
    go_to(page, "Roles")
    page.get_by_label("For the corpus").select_option(label="dev")
    page.get_by_label("Learn from").select_option(label="train")
    page.get_by_label("Costs").select_option("hamming")
    page.get_by_label("Approach").select_option("A")
    page.get_by_role("button", name="Label", exact=True).click()
    expect(figure(page, "Arguments scored")).to_have_text("9,662", timeout=A_JOB)
    assert float(figure(page, "Accuracy").inner_text().rstrip("%")) == pytest.approx(72.7, abs=0.5)


def test_the_demo_has_something_to_show_everywhere(admin_page):
    page = admin_page
    page.get_by_role("button", name="Open the demo project").click()
    expect(page.locator("main")).to_contain_text("40 gold, 20 waiting", timeout=A_JOB)
    expect(page.locator("main")).to_contain_text("75 gold, 25 waiting", timeout=A_JOB)
    go_to(page, "Jobs")
    for title in ("Relearn rules", "Add a layer", "Label roles", "Audit roles", "Compare role methods"):
        earliest = page.get_by_role("row", name=title).last
        expect(earliest).to_contain_text("done", ignore_case=True, timeout=A_JOB)


def origins_in(release):
    with zipfile.ZipFile(release) as archive:
        (sentences,) = (name for name in archive.namelist() if name.endswith("sentences.jsonl"))
        gold = [json.loads(line)["mlf"] for line in archive.read(sentences).splitlines()]
    return [(each["origin"], len(each["facts"])) for each in gold]


def test_two_annotators_and_a_curator_go_from_invitation_to_release(project_page, new_page, tmp_path):
    admin = project_page
    (treebank := tmp_path / "dogs.conllu").write_text(clauses(2))
    upload(admin, treebank)
    ann, bea = (invite(admin, new_page, name, "annotator") for name in ("ann", "bea"))
    cem = invite(admin, new_page, "cem", "curator")
    go_to(admin, "Team")
    plan = admin.get_by_role("form", name="MLF plan")
    plan.get_by_label("Annotated by several people").fill("100")
    with admin.expect_event("load"):
        plan.get_by_role("button", name="Save plan").click()

    for page, correction in ((ann, "1 x"), (bea, "")):
        page.get_by_role("link", name="Annotate").first.click()
        expect(rows(page)).to_have_count(3)
        press(page, f"{correction} Enter")
        expect(page.locator("#review-text")).to_have_text("Dogs2 bark")
        press(page, "Enter")
        expect(page.locator("#review-prompt")).to_contain_text("No other sentence")
        delivered(page)

    go_to(cem, "Team", "Agreement")
    expect(cem.locator("main")).to_contain_text("0.909")
    go_to(cem, "Team", "Disputes")
    cem.get_by_role("link", name="Start deciding").click()
    expect(cem.locator("#review-status")).to_contain_text("1 of 1 to decide")
    press(cem, "A Enter")
    expect(cem.get_by_role("heading", name="Nothing to decide")).to_be_visible()

    go_to(admin, "Export", "Releases")
    admin.get_by_label("Name").fill("1.0")
    admin.get_by_role("button", name="Freeze the gold").click()
    with admin.expect_download(timeout=A_JOB) as download:
        admin.get_by_role("link", name="Download").click(timeout=A_JOB)
    assert origins_in(download.value.path()) == [("adjudicated", 2), ("agreed", 3)]


def test_the_manuals_script_does_the_same_through_the_api(server, tmp_path):
    (script,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/team-script.md").read_text(), re.DOTALL)
    (tmp_path / "dogs.conllu").write_text(clauses(2))
    command = [sys.executable, "-c", script, server.url, server.admin_token(), "dogs.conllu"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True, timeout=A_JOB / 1000)
    assert printed == "2 sentences, fact F1 0.909\n"
    assert origins_in(tmp_path / "pilot-1.0.zip") == [("adjudicated", 3), ("agreed", 3)]
