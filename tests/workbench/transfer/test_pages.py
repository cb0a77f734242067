"""Releases and whole projects, as an admin handles them in a browser."""

import re

import pytest
from playwright.sync_api import expect

from annotator.models import Corpus
from projects.operations import create_project
from tests.annotator.releases.making import DOGS, gold_in, save


@pytest.fixture
def start(page, run_jobs):
    """Presses a button that starts a job, and comes to that job's result."""

    def press(button):
        page.get_by_role("button", name=button, exact=True).click()
        page.wait_for_url(re.compile(r"/jobs/\d+/"))
        assert {job.state for job in run_jobs()} == {"done"}

    return press


def downloaded(page, link, path):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    download.value.save_as(path)
    return path


def test_freezing_comparing_and_importing(site, worked, sentences, admin, page, log_in, start, tmp_path):
    log_in(page, admin)
    save(sentences[1], "mlf", admin, DOGS)
    page.goto(f"{site}{worked.get_absolute_url()}releases/")
    page.get_by_label("Name").fill("2.0")
    page.get_by_label("Licence").fill("CC BY 4.0 <b>")
    start("Freeze the gold")
    page.get_by_role("link", name="See the release").click()
    expect(page.get_by_text("CC BY 4.0 <b>")).to_be_visible()
    file = downloaded(page, "Download", tmp_path / "release.zip")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("ins")).to_have_text(["+ object('Cats',r-1,i-1)", "+ evt(purr,e-2,[i-1])"])

    page.goto(f"{site}{create_project('Empty', admin).get_absolute_url()}corpora/")
    page.locator("#upload input[type=file]").set_input_files(file)
    expect(page.locator("#preview")).to_contain_text("Release 2.0 of Treebank")
    start("Upload")
    expect(page.get_by_role("heading", name="Release 2.0: Animals")).to_be_visible()


def test_moving_a_project(site, worked, admin, page, log_in, start, tmp_path):
    log_in(page, admin)
    page.goto(f"{site}{worked.get_absolute_url()}releases/")
    page.get_by_role("link", name="Export the whole project").click()
    start("Export now")
    file = downloaded(page, "Download the latest export", tmp_path / "project.zip")
    page.goto(site)
    page.get_by_role("link", name="import a project").click()
    page.get_by_label("File").set_input_files(file)
    page.get_by_label("Name (optional)").fill("Moved")
    start("Import")
    expect(page.get_by_role("cell", name="annotator-2")).to_be_visible()
    assert gold_in(Corpus.objects.get(project__name="Moved").project) == gold_in(worked)
