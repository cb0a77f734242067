import json

from hypothesis import given
from hypothesis import strategies as st

from workbench.backups.misfits import mended_json

PIECES = ["\0", "\\", "u0000", "\ud83d", "\ude00", "😀", "ud83d", '"', "ä"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_only_what_postgresql_refuses_is_replaced(text):
    stored = json.dumps(text)
    expected = (
        "\ufffd" if each == "\0" or "\ud800" <= each <= "\udfff" else each for each in json.loads(stored)
    )
    assert json.loads(mended_json(stored)) == "".join(expected)
