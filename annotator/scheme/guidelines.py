"""A project's guidelines: saving them, and their Markdown as safe HTML."""

import re
from functools import cache
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.safestring import SafeString

from annotator.schemes import Guidelines, locked_scheme
from projects.models import Project
from treebank.errors import WorkbenchError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MOST_CHARACTERS = 100_000
# The page has its own title and a heading above the guidelines.
_TOP_HEADING, _LOWEST_HEADING = 3, 6
_SAFE_LINK = re.compile(r"https?:|mailto:|[^:]*(?:[/?#]|$)", re.IGNORECASE)


class StaleGuidelines(WorkbenchError):
    def __init__(self) -> None:
        super().__init__(
            "Someone saved the guidelines after you opened them, so your text was not saved. "
            "Copy it, reload the page, and add your changes to theirs."
        )


@transaction.atomic
def save_guidelines(project: Project, text: str, version: int) -> Guidelines:
    """`version` is the one that the text builds on."""
    row = locked_scheme(project)
    if text != row.guidelines:
        if version != row.guidelines_version:
            raise StaleGuidelines
        row.guidelines, row.guidelines_version = text, version + 1
        row.save(update_fields=["guidelines", "guidelines_version"])
    return Guidelines(row.guidelines, row.guidelines_version)


def as_html(text: str) -> SafeString:
    """HTML in the text stays text, and a link that would run a script stays unlinked."""
    markdown = _markdown()
    tokens = markdown.parse(text)
    headings = [token for token in tokens if token.type.startswith("heading")]
    shift = _TOP_HEADING - min((int(token.tag[1]) for token in headings), default=0)
    for token in headings:
        token.tag = f"h{min(int(token.tag[1]) + shift, _LOWEST_HEADING)}"
    for token in tokens:
        # The content security policy refuses the style attribute that aligns a table's column.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace(":", "-")
    return SafeString(markdown.renderer.render(tokens, markdown.options, {}))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Most processes never need it.

    class WebLinksOnly(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return bool(_SAFE_LINK.match(url))

    # An image would tell another server who reads the page.
    return WebLinksOnly("js-default").disable("image")
