"""Questions to begin with, each of which the project can answer."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from annotator.asking.understanding import pipeline_for
from annotator.models import Sentence
from annotator.schemes import inventory_of
from annotator.search.fact_search import Scope, search_facts
from mlf import conventions as types
from mlf.inventory import Inventory
from mlf.patterns.goals import Goal, Pattern, render_pattern
from mlf.patterns.words import whole_verb
from projects.models import Project


class Example(NamedTuple):
    """`words` is empty where nobody has put it into words. `parsable` says whether they can be asked."""

    words: str
    pattern: str
    parsable: bool = False


# For the demo's corpora, which are known by their language and their first sentence.
WRITTEN = {
    ("de", "Das Gerät spielt analoge Kassetten ab ."): {
        "Was spielt das Gerät ab?": "evt(abspielen,E,[X,?Y]), object(Gerät,_,X)",
        "Was enthält die Verpackung?": "evt(enthalten,E,[X,?Y]), object(Verpackung,_,X)",
        "Wo liegt die Buchse?": "evt(liegen,E,[X]), object(Buchse,_,X), where(E,?Y)",
        "Ist das Gehäuse wasserdicht?": "prop(wasserdicht,_,X), object(Gehäuse,_,X)",
    },
    ("en", "The mechanic repaired the old bicycle ."): {
        "Who repaired the wheel?": "evt(repair,E,[?X,Y]), object(wheel,_,Y)",
        "What does the shop sell?": "evt(sell,E,[X,?Y]), object(shop,_,X)",
        "When did the parcel arrive?": "evt(arrive,E,[X]), object(parcel,_,X), when(E,?Y)",
    },
}
_MOST_DERIVED = 3
_TRANSITIVE = Pattern((Goal(types.VERB, ("E", "X", "Y")), Goal(types.THING, ("X",))))


def examples_for(project: Project) -> list[Example]:
    inventory = inventory_of(project)
    if not all(name in inventory for name in (types.VERB, types.THING, types.PROPERTY)):
        return []
    openings = Sentence.objects.filter(corpus__project=project, number=1).values_list("forms", flat=True)
    known = {" ".join(forms) for forms in openings}
    written = [
        Example(words, pattern, pipeline_for(language) is not None)
        for (language, opening), questions in WRITTEN.items()
        if opening in known
        for words, pattern in questions.items()
    ]
    return written or list(dict.fromkeys(islice(_derived(project, inventory), _MOST_DERIVED)))


def _derived(project: Project, inventory: Inventory) -> Iterator[Example]:
    """For the objects of the project's first transitive clauses."""
    opening = Sentence.objects.filter(number__lte=100)
    for sentence, (found, *_) in search_facts(Scope(project, among=opening), _TRANSITIVE):
        words, verb, subject = sentence.words, found.bindings["E"].token, found.bindings["X"].token
        particles = [words.forms[each - 1] for each in words.particles(verb)]
        goals = (
            Goal(types.VERB, ("E", "X", "Y"), (whole_verb(words.lemma(verb), particles),)),
            Goal(types.THING, ("X",), (words.lemma(subject),)),
        )
        yield Example("", render_pattern(Pattern(goals, ("Y",)), inventory))
