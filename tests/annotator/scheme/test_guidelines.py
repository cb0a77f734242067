import pytest

from annotator.scheme.guidelines import MOST_CHARACTERS, as_html


def test_two_admins_do_not_overwrite_each_other(api):
    assert api("put", "scheme/guidelines/", {"text": "First", "version": 0})["version"] == 1
    refusal = api("put", "scheme/guidelines/", {"text": "Second", "version": 0}, 409)
    assert refusal["current"] == {"text": "First", "version": 1, "html": "<p>First</p>\n"}
    assert api("put", "scheme/guidelines/", {"text": "First", "version": 0})["version"] == 1
    assert api("put", "scheme/guidelines/", {"text": "Both", "version": 1})["version"] == 2


@pytest.mark.parametrize("text", ["a" * (MOST_CHARACTERS + 1), "a\0b"], ids=["long", "nul"])
def test_what_cannot_be_stored_is_refused(api, text):
    api("put", "scheme/guidelines/", {"text": text, "version": 0}, 400)


def test_the_guide_shows_them(api, project, viewer, as_user):
    api("put", "scheme/guidelines/", {"text": "# Idioms\n\n## Verbs\n\nStay *whole*.", "version": 0})
    page = as_user(viewer).get(f"/projects/{project.pk}/guide/").text
    assert "<h3>Idioms</h3>\n<h4>Verbs</h4>\n<p>Stay <em>whole</em>.</p>" in page


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "[a](javascript:alert(1))",
        "[a](JaVaScRiPt&colon;alert(1))",
        "[a](data:image/png;base64,AAAA)",
        "<vbscript:a>",
        "[a][b]\n\n[b]: file:///notes",
    ],
)
def test_markup_and_unsafe_links_stay_text(text):
    assert "<" not in as_html(text).replace("<p>", "").replace("</p>", "")


@pytest.mark.parametrize("url", ["https://example.org/a:b", "mailto:a@example.org", "/projects/1/", "#types"])
def test_ordinary_links_work(url):
    assert as_html(f"[a]({url})") == f'<p><a href="{url}">a</a></p>\n'


def test_nothing_breaks_the_content_security_policy():
    html = as_html("| a |\n|--:|\n| ![b](https://example.org/b.png) |")
    assert '<th class="text-align-right">' in html
    assert "style" not in html
    assert "<img" not in html
