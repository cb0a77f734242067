"""Markup, quotes and formulas stay text: in pages, drawings, headers and files."""

import csv
import io
import json
import re
import zipfile
from email.message import Message
from html.parser import HTMLParser
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from django.urls import reverse
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from annotator.exporting import EXPORTS, Holds
from mlf import files as mlf_files
from projects.invitations import invite
from projects.password_resets import issue_reset
from tests.annotator.review.driving import press
from tests.annotator.samples import zipped
from tests.hostile_project import FILE, INTRUDER, TEXTS, hostile, trees
from treebank import formats

# What each page must show, so that a page which shows nothing cannot pass for a safe one.
SHOWN = {
    "projects:list": "project user",
    "projects:members": "invitation",
    "projects:account": "token",
    "projects:join": "project",
    "deletion:projects": "binned",
    "deletion:corpora": "binned",
    "deletion:corpus": "corpus",
    "annotator:home": "corpus",
    "annotator:corpora": "corpus",
    "annotator:layers": "corpus layer",
    "annotator:sentences": "corpus file id note role verb word",
    "annotator:export-file": "file id",
    "annotator:releases": "release",
    "annotator:release": "about corpus layer release",
    "annotator:release-comparison": "corpus file id release verb word",
    "annotator:ask": "verb word",
    "annotator:team": "corpus",
    "annotator:scheme": "role",
    "annotator:guide": "guidelines role",
    "annotator:correction": "verb word",
    "annotator:disputes": "verb word",
    "annotator:discussions": "comment verb word",
    "learner:rules": "layer rules",
    "learner:rule-set": "rule rules",
    "learner:diff": "rule",
    "learner:edit": "rules",
    "learner:rule": "rule rules",
    "learner:layers": "layer",
    "srl:grids": "corpus",
    "job import": "corpus file",
    "job release": "release",
    "job interpret": "rules",
    "job diff-facts": "verb word",
    "job label": "role",
}
_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"|?*\\\u202e]')


class Page(HTMLParser):
    """What a reader gets to see: text outside scripts, tooltips, and what is in a field."""

    def __init__(self, html):
        super().__init__()
        self.names, self.inline_scripts, self._pieces, self._script = set(), 0, [], False
        self.feed(html)
        self.text = " ".join("".join(self._pieces).split())

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.names |= {tag, *attributes}
        self._script = tag == "script"
        if self._script and "src" not in attributes and attributes.get("type") != "application/json":
            self.inline_scripts += 1
        self._pieces += [f" {attributes[name]} " for name in ("value", "title") if name in attributes]
        self._pieces += [" "] * (tag == "br")

    def handle_endtag(self, tag):
        self._script = False

    def handle_data(self, data):
        self._pieces += [] if self._script else [data]

    @property
    def is_invaded(self):
        return bool(self.inline_scripts) or any(INTRUDER in name for name in self.names)

    def shows(self, text):
        return " ".join(text.split()) in self.text

    @property
    def shown(self):
        return {tag for tag, text in TEXTS.items() if self.shows(text)}


def test_an_invasion_would_be_noticed():
    for template in ("<p>{}</p>", '<p title="{}">', "<p title='{}'>", '<script type="application/json">{}'):
        assert Page(template.format(hostile("any"))).is_invaded


def pages_of(hostile_work, routes):
    project, corpus, sentence, user = hostile_work
    new, old = project.releases.all()
    keys = {
        "project_id": project.pk,
        "corpus_id": corpus.pk,
        "sentence_id": sentence.pk,
        "correction_id": project.corrections.get().pk,
        "pk": old.pk,
        **{"task": "mlf", "number": 2, "index": 0, "secret": "unknown"},
    }
    special = {
        "annotator:dispute": {"sentence_id": corpus.sentences.latest("number").pk},
        "projects:join": {"secret": invite(project, "viewer", user)[1].split("/")[-2]},
        "projects:reset": {"secret": issue_reset(user, user)[1].split("/")[-2]},
    }
    queries = {
        "annotator:release-comparison": {"against": new.pk},
        "annotator:export-file": {"to": "brackets", "corpus": corpus.pk},
        "annotator:ask": {"question": "object(_,_,X)"},
        "learner:diff": {"against": 1},
    }
    for route in routes:
        if not route.is_api and route.name not in ("healthz", "demo", "projects:logout", "jobs:detail"):
            arguments = {each: (keys | special.get(route.name, {}))[each] for each in route.parameters}
            yield route.name, reverse(route.name, kwargs=arguments, query=queries.get(route.name))
    for job in project.jobs.order_by("pk"):
        yield f"job {job.kind}", job.get_absolute_url()


def test_every_page_shows_it_as_text(hostile_work, every_route, as_user):
    client, shown, invaded = as_user(hostile_work.user), {}, []
    for name, address in pages_of(hostile_work, every_route):
        response = client.get(address, follow=True)
        assert response.status_code == (404 if name == "projects:setup" else 200), name
        page = Page(response.text)
        shown.setdefault(name, set()).update(page.shown)
        invaded += [name] * page.is_invaded
    assert invaded == []
    assert {
        name: missing for name, tags in SHOWN.items() if (missing := set(tags.split()) - shown[name])
    } == {}


def test_what_is_typed_into_a_query_comes_back_as_text(hostile_project, hostile_api, as_user):
    hostile_api("post", "rule-sets/", name="Mine", text="% nothing")
    client, home = as_user(hostile_project.user), hostile_project.project.get_absolute_url()
    typed = hostile("typed")
    fields = [
        *(f"sentences/?{name}" for name in ("word", "lemma", "tree", "facts")),
        "ask/?question",
        "rules/1/?q",
    ]
    for field in fields:
        page = Page(client.get(f"{home}{field}{urlencode({'': typed})}").text)
        assert (page.is_invaded, page.shows(typed)) == (False, True), field


def test_wildcards_of_sql_match_only_themselves(hostile_project, hostile_api):
    def found(word):
        return hostile_api("get", "sentences/", word=word).json()["count"]

    assert found(TEXTS["verb"]) == hostile_project.corpus.sentence_count
    assert found(TEXTS["verb"].replace("verb", "v_rb")) == found(TEXTS["verb"].replace("verb", "v%b")) == 0


@pytest.mark.parametrize("task", ["mlf", "roles"])
def test_the_review_page_draws_it_as_text(task, hostile_discussion, visit):
    page = visit(hostile_discussion.sentence, task, hostile_discussion.user)
    drawn = {"graph": ["verb", *["role"] * (task == "roles")], "tree": ["verb", "tag", "label"]}
    press(page, "b b")
    for key, name in (("g", "graph"), ("G", "tree")):
        with page.expect_download() as started:
            press(page, key)
        assert not _UNSAFE_IN_A_NAME.search(started.value.suggested_filename)
        file = ElementTree.parse(started.value.path()).getroot()
        for text in (page.locator(f"#review-{name} svg").text_content(), "".join(file.itertext())):
            assert [tag for tag in drawn[name] if TEXTS[tag] not in text] == [], name
        assert not [each for each in file.iter() if each.tag.endswith(("script", INTRUDER))]
    page.locator("[data-command=comments]:visible").first.click()
    for tag in ("comment", "note", "user", "corpus"):
        expect(page.locator("body")).to_contain_text(TEXTS[tag])
    expect(page.locator(f"{INTRUDER}, [{INTRUDER}]")).to_have_count(0)


def test_the_preview_of_an_upload_shows_it_as_text(hostile_project, site, page, log_in):
    log_in(page, hostile_project.user)
    page.goto(f"{site}{hostile_project.project.get_absolute_url()}corpora/")
    upload = {"name": "b.zip", "mimeType": "application/zip", "buffer": zipped({FILE: trees(2)})}
    page.locator("#upload [type=file]").set_input_files(upload)
    for tag in ("verb", "label", "file"):
        expect(page.locator("#preview")).to_contain_text(TEXTS[tag])
    expect(page.locator(f"{INTRUDER}, [{INTRUDER}]")).to_have_count(0)


def saved(response):
    """The content of a download, whose name and whose members' names must be harmless."""
    (header := Message())["Content-Disposition"] = response["Content-Disposition"]
    name, content = header.get_filename(), response.getvalue()
    assert header.get_content_disposition() == "attachment"
    assert "cmd" in name
    assert "/" not in name
    for path in [name, *(members(content) if name.endswith(".zip") else ())]:
        assert not _UNSAFE_IN_A_NAME.search(path), path
        assert not {"", ".", ".."} & set(path.split("/")), path
    return content


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def cells(content):
    """None may be a formula, whether a spreadsheet cuts at commas or at semicolons."""
    lines = content.decode("utf-8-sig").splitlines(keepends=True)
    by_comma, by_semicolon = (
        [each for row in csv.reader(lines, delimiter=cut) for each in row] for cut in ",;"
    )
    assert [each for each in by_comma + by_semicolon if each.lstrip().startswith(("=", "+", "-", "@"))] == []
    return {re.sub(r"(^|(?<=[;\r\n]))'", "", each) for each in by_comma}


@pytest.fixture
def exported(hostile_project, hostile_api):
    return lambda to: saved(hostile_api("get", "export/", to=to, corpus=hostile_project.corpus.pk))


def test_exports_keep_it_as_text(exported, import_files, project):
    files = {to: exported(to) for to in EXPORTS}
    forms = (TEXTS["word"], TEXTS["verb"], "0")
    assert set(forms[:2]) <= cells(files["csv"])
    assert {*forms[:2], TEXTS["role"], TEXTS["sense"]} <= cells(files["roles-csv"])
    for to in ("jsonl", "roles-jsonl"):
        assert tuple(json.loads(files[to].splitlines()[0])["tokens"]) == forms
    assert mlf_files.read(files["mlf"].decode(), "gold.mlf").mlfs[0].forms == forms
    assert trees(1).encode() in b"".join(members(files["original"]).values())
    for to in (to for to, export in EXPORTS.items() if export.holds is Holds.TREES):
        again = import_files(project, {f"again{formats.FORMATS[to].extension}": files[to]})
        assert again.sentences.earliest("number").forms[1] == TEXTS["verb"], to


def test_prolog_reads_it_as_atoms(exported, ask_prolog):
    goal = "once(fact(_,object(W,_,_))), atom_codes(W,C), write(C), nl"
    [codes] = ask_prolog(exported("prolog").decode(), goal)
    assert "".join(map(chr, json.loads(codes))) == TEXTS["word"]


def test_a_release_and_the_whole_project_keep_it_as_text(hostile_release, hostile_api):
    files = members(saved(hostile_api("get", f"releases/{hostile_release.pk}/file/")))
    [split] = (content for name, content in files.items() if name.endswith("split.csv"))
    assert f"{TEXTS['id']}1" in cells(split)
    card = Page(MarkdownIt("commonmark").enable("table").render(files["README.md"].decode()))
    assert not card.is_invaded
    assert card.shown >= {"project", "release", "corpus", "layer", "about", "role"}
    hostile_api("post", "rule-sets/", name=TEXTS["rules"], text="% nothing")
    assert saved(hostile_api("get", "rule-sets/1/text/")) == b"% nothing"
    hostile_api("post", "file/")
    assert members(saved(hostile_api("get", "file/")))
