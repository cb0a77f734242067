import re

import pytest
from django.template.loader import get_template

from annotator.guide import examples, read_examples, type_examples
from annotator.schemes import extend_scheme
from mlf import declarations
from mlf.inventory import DEFAULT_INVENTORY
from mlf.notation import parse_fact
from mlf.validation import findings


def test_every_example_parses_and_is_well_formed():
    file = read_examples()
    assert file.problems == []
    assert {mlf.id: found for mlf in file.mlfs if (found := findings(mlf.facts, file.inventory))} == {}


def test_the_text_and_the_examples_name_each_other():
    named = set(re.findall(r"examples\.(\w+)", get_template("annotator/guide.html").template.source))
    assert named | set(DEFAULT_INVENTORY) == set(examples())


def test_each_type_shows_its_own_facts():
    for fact_type, example in type_examples(DEFAULT_INVENTORY):
        assert {line.type for line in example.lines} == {fact_type.name}


@pytest.mark.parametrize(
    "declaration",
    [
        "type cause(host: r, [reason, effect]).",
        "type passive(event).",
        "type act(host: e, [...]).",
        "type set(host: *).",
        "type name(host: i, 'its bearer') reified.",
    ],
)
def test_a_declared_type_gets_a_pattern_that_parses(declaration):
    fact_type = declarations.parse(declaration)
    inventory = {**DEFAULT_INVENTORY, fact_type.name: fact_type}
    _, example = type_examples(inventory)[-1]
    [line] = example.lines
    assert parse_fact(line.notation, example.forms, inventory).type == fact_type.name


def test_the_page_has_the_projects_types_and_roles(project, viewer, as_user):
    extend_scheme(project, [declarations.parse("type cause(host: r, [reason, effect]) '<why>'.")], ["Agent"])
    page = as_user(viewer).get(f"/projects/{project.pk}/guide/").text
    for text in ("cause(word,r-1,[i-2,i-3])", "&lt;why&gt;", "Agent", "painted: _, fence", "plays′: Jon"):
        assert text in page
