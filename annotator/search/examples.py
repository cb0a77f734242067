"""Searches to start from, in the labels of the project's own trees."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from annotator.models import Setup, Task
from annotator.schemes import inventory_of
from projects.models import Project


class Example(NamedTuple):
    name: str
    text: str
    meaning: str


_DEPENDENCIES = "v = [upos: VERB] & idom(v, o = [fun: {}])"
_VERB_AND_OBJECT = {
    "ud": _DEPENDENCIES.format("obj"),
    "spacy-en": _DEPENDENCIES.format("dobj"),
    "spacy-de": _DEPENDENCIES.format("oa"),
    "negra": "idom(s, [v = [fun: HD], o = [fun: OA]])",
    "penn": "v = [cat: ~'VB*'] & ilp(v, o = [cat: NP])",
}
_FOR_ANY_TREES = (
    Example("tree", "next(a = [shape: Aa], b = [shape: Aa])", "two capitalised words in a row"),
    Example("facts", "{evt}(_,E,[X,Y]), {prop}(_,_,Y)", "an event whose second argument has a property"),
    Example("facts", "{evt}(_,E,[X]), {not}(E)", "a negated event"),
    Example("role", "ARGM-*", "any modifier of a predicate"),
)


def examples_for(project: Project) -> list[Example]:
    setups = Setup.objects.filter(corpus__project=project, task=Task.MLF)
    starters = set(setups.values_list("layer__starter", flat=True))
    fitting = [(name, text) for name, text in _VERB_AND_OBJECT.items() if name in starters]
    return [
        *(Example("tree", text, f"a verb and its object, in {name} trees") for name, text in fitting),
        *_in_present_names(project),
    ]


def _in_present_names(project: Project) -> Iterator[Example]:
    labels = {name: each.label for name, each in inventory_of(project).items()}
    for each in _FOR_ANY_TREES:
        with suppress(KeyError):  # One of its types was dropped.
            yield each._replace(text=each.text.format_map(labels))
