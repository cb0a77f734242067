from hypothesis import given
from hypothesis import strategies as st

from treebank.plain_text import LONG_PASSAGE, passages


@given(st.text("ab. \t\n\u00a0"))
def test_every_word_is_kept_and_each_passage_names_its_first_line(text):
    found = list(passages(text))
    assert [word for passage in found for word in passage.text.split(" ")] == text.split()
    assert all(text.split("\n")[line - 1].split()[0] == words.split()[0] for line, words in found)


def test_a_text_without_blank_lines_is_cut_where_sentences_end():
    first, second = passages("Dogs bark.\n" * (LONG_PASSAGE // 10))
    assert first.text.endswith("bark.")
    assert second.line == first.text.count("bark.") + 1
