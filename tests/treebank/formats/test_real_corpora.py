import csv

import pytest

from tests.treebank.formats.files import opened, read, read_clean
from treebank.formats.description import describe


def counts(*paths):
    found = describe(opened(path.read_bytes()) for path in paths)
    return found.sentences, found.tokens, found.predicates, found.arguments, len(found.problems)


def test_the_files_of_other_tools_give_their_counts(corpora):
    with (corpora / "formats/expected.tsv").open() as table:
        _, *rows = csv.reader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
    expected = {row[0]: (*(int(cell.replace("-", "0")) for cell in row[1:5]), 0) for row in rows}
    assert {name: counts(corpora / "formats" / name) for name in expected} == expected


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("cases/comments.conllu", (2, 10, 0, 0, 0)),
        ("cases/roles.conll09", (3, 8, 3, 4, 1)),
        ("cases/hash.export", (2, 4, 0, 0, 1)),
        ("cases/odd.xml", (2, 4, 0, 0, 1)),
        ("cases/odd.mrg", (3, 6, 0, 0, 0)),
        ("ewt/dev.conllu", (2002, 25148, 4977, 9662, 0)),
        ("pcc/tiger/*.xml", (2193, 33222, 0, 0, 0)),
    ],
)
def test_counts(corpora, pattern, expected):
    assert counts(*corpora.glob(pattern)) == expected


def test_one_text_has_the_same_trees_in_every_format(corpora):
    def analyses(path):
        return [(s.tokens, s.tree.parents, s.tree.phrases) for s in read_clean(path.read_bytes())]

    first, *others = map(analyses, corpora.glob("formats/pcc-maz-17698.*"))
    assert others == [first] * 6


def test_two_layers_have_the_same_words(corpora):
    first, second = (read((corpora / name).read_bytes())[0] for name in ("erg/dev.mrg", "erg/dev.conllu"))
    assert [sentence.forms for sentence in first] == [sentence.forms for sentence in second]
