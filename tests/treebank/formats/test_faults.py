"""Each kind of fault that has broken other tools, in every reader. The files are not from our writers."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

import pytest

from tests.treebank.formats.files import read, read_clean
from tests.treebank.formats.strategies import RESERVED
from treebank.formats import FORMATS

# The parents of two tokens, or of a phrase and a token: 0 is the root, 1 the first token or the phrase.
SOUND, TWO_ROOTS, CYCLE, MISSING = (0, 1), (0, 0), (1, 1), (0, 9)


def columns(row, id, words, parents):
    rows = (row.format(n, word, parents[n - 1]).replace(" ", "\t") for n, word in enumerate(words, 1))
    return "\n".join([f"# sent_id = {id}", *rows, "\n"])


def conllx(*sentence):
    """With an id it would be CoNLL-U."""
    return columns("{0} {1} _ N NN _ {2} dep {2} dep", *sentence).partition("\n")[2]


def export(lemma, id, words, parents):
    top, below = (parent and 499 + parent for parent in parents)
    rows = [f"{word}\t{lemma}X\t--\t--\t{parent}" for word, parent in zip(words, (500, below), strict=False)]
    phrase = [f"#500\t{lemma}S\t--\t--\t{top}"] if words else []
    return "\n".join([f"#BOS {id}", *rows, *phrase, f"#EOS {id}\n"])


def tigerxml(id, words, parents):
    tokens = "".join(f'<t id="t{n}" word={quoteattr(word)} pos="X"/>' for n, word in enumerate(words, 1))
    children = {SOUND: "t1 t2", TWO_ROOTS: "t1", CYCLE: "t1 t2 p", MISSING: "t1 t9"}[parents]
    edges = "".join(f'<edge idref="{child}"/>' for child in children.split())
    phrases = f'<nonterminals><nt id="p" cat="S">{edges}</nt></nonterminals>'
    return f'<s id="{id}"><graph><terminals>{tokens}</terminals>{phrases}</graph></s>\n'


def brackets(leaf, id, words, parents):
    if not words:
        return "(ROOT )\n"
    escaped = (word.replace("(", "-LRB-").replace(")", "-RRB-") for word in words)
    first, second = map(leaf.format, (0, 9 if parents == MISSING else 1), escaped)
    return f"(ROOT (S {first}) {second})\n" if parents == TWO_ROOTS else f"(ROOT (S {first} {second}))\n"


class Dialect(NamedTuple):
    sentence: Callable
    comment: str = "#{}\n"
    frame: str = "{}"

    def file(self, *parts):
        return self.frame.format("".join(parts))

    def around(self, middle):
        return self.file(self.sentence(1, "ab", SOUND), middle, self.sentence(3, "ef", SOUND))


DIALECTS = {
    "conllu": Dialect(partial(columns, "{0} {1} _ X X _ {2} dep _ _")),
    "conllu-up": Dialect(partial(columns, "{0} {1} _ X X _ {2} dep Y a.01 _ _")),
    "conllup": Dialect(partial(columns, "{0} {1} {2}"), frame="# global.columns = ID FORM HEAD\n{}"),
    "conllx": Dialect(conllx),
    "conll08": Dialect(partial(columns, "{0} {1} _ NN NN {1} _ NN {2} dep _")),
    "conll09": Dialect(partial(columns, "{0} {1} _ _ NN NN _ _ {2} {2} dep dep _ _")),
    "export": Dialect(partial(export, "--\t"), "%%{}\n"),
    "export3": Dialect(partial(export, ""), "%%{}\n"),
    "tigerxml": Dialect(tigerxml, "<!--{} -->\n", "<corpus><body>\n{}</body></corpus>\n"),
    "brackets": Dialect(partial(brackets, "(X {1})")),
    "discbracket": Dialect(partial(brackets, "(X {0}={1})")),
}
COMMENTS = [
    *("", "tight", " a = b = c", " =", "\ttabs\t1\t2", " 1\ta\tb", " ends with a space ", "# twice"),
    *(" (S (NN a))", " (open", " :)", " #BOS 7", " #EOS 1", " <s>", " 雪\u2028\x85more"),
]


def readers(*but):
    """All but those whose notation cannot spell the fault."""
    return pytest.mark.parametrize(
        "dialect", [pytest.param(DIALECTS[n], id=n) for n in FORMATS if n not in but]
    )


def words_of(sentences):
    return ["".join(sentence.forms) for sentence in sentences]


@pytest.mark.parametrize("format", FORMATS)
def test_each_dialect_reaches_its_own_reader(format):
    assert {sentence.source.format for sentence in read_clean(DIALECTS[format].around(""))} == {format}


@readers()
def test_reserved_characters_are_words(dialect):
    for word in [*RESERVED, "<s>", "</s>", "1-2", "1.1", ";;", "*x*", "*", "'", "\\", "-NONE-", "#FORMAT"]:
        for words in ((word, "b"), ("a", word)):
            assert [s.forms for s in read_clean(dialect.file(dialect.sentence(1, words, SOUND)))] == [words]


@readers()
def test_comments_of_any_shape_change_nothing(dialect):
    first, second = dialect.sentence(1, "ab", SOUND), dialect.sentence(2, "cd", SOUND)
    for comment in map(dialect.comment.format, COMMENTS):
        text = dialect.file(comment, first, comment, second, comment)
        assert read_clean(text) == read_clean(dialect.file(first, second)), comment


@readers()
def test_several_roots_hang_from_the_virtual_root(dialect):
    _, sentence, _ = read_clean(dialect.around(dialect.sentence(2, "cd", TWO_ROOTS)))
    assert len(sentence.tree.children[0]) == 2


def assert_left_out(dialect, bad, cause):
    text = dialect.around(bad)
    sentences, [problem] = read(text)
    first_line = text.count("\n", 0, text.index(bad)) + 1
    assert words_of(sentences) == ["ab", "ef"]
    assert problem.file == "file"
    assert first_line <= problem.line < first_line + bad.count("\n")
    assert re.search(cause, problem.message)


@readers("brackets", "discbracket")
def test_a_cycle_costs_only_its_sentence(dialect):
    assert_left_out(dialect, dialect.sentence(2, "cd", CYCLE), "there is a cycle")


@readers("brackets")
def test_a_missing_node_costs_only_its_sentence(dialect):
    assert_left_out(dialect, dialect.sentence(2, "cd", MISSING), "is not a token|does not exist|no leaf has")


@readers("conllx")
def test_an_empty_sentence_costs_only_itself(dialect):
    assert_left_out(dialect, dialect.sentence(2, "", SOUND), "no tokens")


@readers()
def test_the_last_newline_may_be_missing(dialect):
    assert words_of(read_clean(dialect.around("").rstrip())) == ["ab", "ef"]


@readers("brackets", "discbracket", "conllx")
def test_a_repeated_id_is_reported_and_renamed(dialect):
    sentences, [problem] = read(dialect.around(dialect.sentence(1, "cd", SOUND)))
    assert [sentence.id for sentence in sentences] == ["1", "1-2", "3"]
    assert (problem.line, problem.message) == (sentences[1].line, "the id 1 is repeated: read as 1-2")
