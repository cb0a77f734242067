from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlf import declarations
from mlf.inventory import DEFAULT_INVENTORY
from treebank.errors import InputError


@pytest.mark.parametrize("fact_type", DEFAULT_INVENTORY.values(), ids=DEFAULT_INVENTORY)
def test_every_default_type_can_be_declared(fact_type):
    assert declarations.parse(declarations.render(fact_type)) == fact_type


@given(st.text() | st.sampled_from(["host", "several", "type", "..."]), st.text(), st.booleans())
def test_any_text_can_name_a_place_or_describe_a_type(place, description, several):
    fact_type = replace(
        DEFAULT_INVENTORY["not"], arguments=(place,), description=description, several=several
    )
    assert declarations.parse(declarations.render(fact_type)) == fact_type


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("type time().", "declared on one line"),
        ("type time(host: r", "declared on one line"),
        ("type pair([a, b]).", "needs a host"),
        ("type thing(a) reified.", "fixed sort"),
        ("type among(a) joins.", "two places"),
    ],
)
def test_a_bad_declaration_names_its_line_and_cause(text, cause):
    with pytest.raises(InputError, match=f"gold.mlf:3:.*{cause}"):
        declarations.parse(text, "gold.mlf", 3)
