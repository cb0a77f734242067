from typing import Any

from django import template

from treebank import pipelines

register = template.Library()


@register.simple_tag
def spacy_state() -> dict[str, Any]:
    """The pipelines to choose from, and the commands that install what is missing."""
    commands = [pipelines.INSTALL_SPACY, pipelines.INSTALL_PIPELINE]
    installed = pipelines.spacy_is_installed()
    return {
        "installed": installed,
        "pipelines": pipelines.installed_pipelines(),
        "commands": commands[1:] if installed else commands,
    }
