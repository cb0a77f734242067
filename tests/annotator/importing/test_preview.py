import pytest
from playwright.sync_api import expect

from annotator.importing import preview
from annotator.models import Import, Upload
from jobs.models import Job
from tests.annotator.samples import clause, clauses, mlf, zipped
from treebank import formats
from workbench.demo.views import CORPUS

BAD = "1\ta\ta\tX\tX\t_\t7\tdep\t_\t_\n\n"


def test_a_preview_tells_what_the_files_hold_and_stores_nothing(send):
    members = {
        "a.conllu": clauses(4, role="ARG0"),
        "b.conllu": (clause("1", "Füße") + BAD).encode("latin-1"),
        "c.conllu": clause("1"),
        "d.mlf": mlf("1", "holds(e-2)"),
    }
    found = send({"all.zip": zipped(members)}, "preview/").json()
    assert [tuple(group.values()) for group in found["groups"]] == [
        ("CoNLL-U", "utf-8", 2, 5, 10, 4, 4),
        ("CoNLL-U", "windows-1252", 1, 1, 2, 0, 0),
        ("Gold MLFs", "utf-8", 1, 1, 2, 0, 0),
    ]
    assert [(problem["file"], problem["line"]) for problem in found["problems"]] == [("all.zip/b.conllu", 5)]
    assert [tree["name"] for tree in found["trees"]] == ["s1", "s2", "s3"]
    assert (found["is_partial"], found["error"]) == (False, "")
    assert not any(model.objects.exists() for model in (Import, Upload, Job))


def test_only_admins_preview(send, curator):
    assert send({"a.conllu": clause("1")}, "preview/", curator).status_code == 403


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("format", ["conllu", "tigerxml", "export", "brackets"])
def test_cutting_a_large_file_makes_up_no_problem(send, monkeypatch, format, encoding):
    sentences = formats.open_file(clauses(200, verb="grüßen").encode(), "a").read()
    text = "".join(formats.write(sentences, format, report=lambda loss: None))
    data = text.replace('encoding="UTF-8"', f'encoding="{encoding}"').encode(encoding)
    for size in range(3000, 3100, 11):
        monkeypatch.setattr(preview, "MOST_BYTES", size)
        found = send({"a": data}, "preview/").data
        assert (found["is_partial"], found["error"], found["problems"]) == (True, "", [])
        assert 0 < found["groups"][0]["sentences"] < 200


@pytest.mark.parametrize("limit", ["MOST_ITEMS", "MOST_FILES"])
@pytest.mark.parametrize(("count", "is_partial"), [(3, False), (4, True)])
def test_a_preview_says_when_it_stopped_early(send, monkeypatch, limit, count, is_partial):
    monkeypatch.setattr(preview, limit, 3)
    found = send({str(number): clause(number) for number in range(count)}, "preview/").data
    assert (found["groups"][0]["sentences"], found["is_partial"]) == (3, is_partial)


def test_an_admin_previews_names_the_encoding_and_imports_again(project, admin, site, page, log_in, upload):
    files = {"old.conllu": (clause("1", "Собаки") + BAD).encode("koi8-r")}
    upload(files, name="Pets")
    files["german.export"] = (CORPUS / "german.export").read_text().encode("ascii", "replace")
    log_in(page, admin)
    page.goto(f"{site}/projects/{project.pk}/corpora/")
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    page.get_by_label("Files").set_input_files(chosen)
    panel = page.locator("#preview")
    expect(panel).to_contain_text("windows-1252")
    expect(panel).to_contain_text("already in the corpus “Pets”")
    page.locator("#upload").get_by_label("Encoding").fill("koi8-r")
    page.keyboard.press("Enter")
    expect(panel.get_by_role("img").first).to_contain_text("Собаки")
    page.get_by_role("button", name="Upload").click()
    expect(page.locator(".form-error")).to_contain_text("Import again")
    assert Import.objects.count() == 1
    page.locator("#upload").get_by_label("Import again").check()
    page.get_by_role("button", name="Upload").click()
    page.wait_for_url("**/jobs/*/")
    assert Import.objects.get(again=True).encoding == "koi8-r"
