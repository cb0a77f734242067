from typing import Any

from django import template

from treebank import pipelines

register = template.Library()


@register.simple_tag
def spacy_state() -> dict[str, Any]:
    """The pipelines to choose from, and the commands that install what is missing."""
    return {
        "installed": pipelines.spacy_is_installed(),
        "pipelines": pipelines.installed_pipelines(),
        "commands": pipelines.install_commands(),
    }
