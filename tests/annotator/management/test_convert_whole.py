"""Real files leave `convert` whole, and other tools read what it writes."""

import conllu
import nltk
import pytest
from django.core.management import call_command
from lxml import etree
from nltk.corpus.reader import BracketParseCorpusReader

from tests.treebank.formats.files import opened, read
from treebank.formats.bracket_labels import unescape
from treebank.text import decode

TREE_FILES = ("*.xml", "*.export", "*.mrg", "*.ptb", "*brackets", "*.dbr")


@pytest.fixture
def convert(tmp_path):
    def convert(path, to=None):
        call_command("convert", path, "--to", to or opened(path.read_bytes()).format, "-o", tmp_path / "out")
        return (tmp_path / "out").read_bytes()

    return convert


@pytest.fixture
def samples(corpora):
    def samples(*patterns):
        paths = [path for f in ("formats", "cases") for p in patterns for path in (corpora / f).glob(p)]
        assert paths
        return sorted(paths)

    return samples


def test_column_files_come_back_byte_for_byte_but_for_the_closing_blank_line(samples, convert):
    for path in samples("*.conll*"):
        data = path.read_bytes()
        if path.name == "roles.conll09":
            paragraphs = data.split(b"\n\n")
            [cycle] = read(data)[1]
            data = b"\n\n".join(p for p in paragraphs if data.split(b"\n")[cycle.line - 1] not in p)
        assert convert(path) in (data, data.rstrip(b"\n") + b"\n\n"), path


def test_tree_files_come_back_with_the_same_trees(samples, convert):
    for path in samples(*TREE_FILES):
        assert read(convert(path))[0] == read(path.read_bytes())[0], path


def test_xml_keeps_every_element_and_attribute(samples, convert):
    def elements(data, ids):
        corpus = etree.fromstring(data)
        sentences = [s for s in corpus.iter("s") if s.get("id") in ids]
        return [
            (e.tag, dict(e.attrib)) for part in [*corpus.iter("head"), *sentences] for e in part.iter("*")
        ]

    for path in samples("*.xml"):
        data, written = path.read_bytes(), convert(path)
        ids = {sentence.id for sentence in read(data)[0]}
        before = elements(data, ids)
        assert elements(written, ids)[-len(before) :] == before, path
        assert set(etree.fromstring(data).items()) <= set(etree.fromstring(written).items()), path


def test_brackets_keep_their_traces_and_indices(samples, convert):
    def pieces(data):
        return unescape(decode(data, "file")).split()

    for path in samples("*.mrg", "*.ptb"):
        assert pieces(convert(path)) == pieces(path.read_bytes()), path


def test_the_conllu_package_reads_every_file_as_conllu(samples, convert):
    for path in samples("*.conll*", *TREE_FILES):
        written = convert(path, "conllu")
        theirs = [s.filter(id=lambda id: isinstance(id, int)) for s in conllu.parse(written.decode())]
        assert [[(token["form"], token["head"] or 0) for token in s] for s in theirs] == [
            list(zip(s.forms, s.tree.parents[1:], strict=True)) for s in read(written)[0]
        ], path


def test_nltk_reads_every_file_as_brackets(samples, convert, tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    for path in samples("*.conll*", *TREE_FILES):
        convert(path, "brackets")
        trees = BracketParseCorpusReader(str(tmp_path), ["out"]).parsed_sents()
        assert [[unescape(word) for word, tag in tree.pos() if tag != "-NONE-"] for tree in trees] == [
            [form.replace(" ", "_") for form in s.forms] for s in read(path.read_bytes())[0]
        ], path


def test_nltk_reads_conllx_as_dependency_graphs(corpora, convert):
    path = corpora / "formats/ewt.conll09"
    tables = convert(path, "conllx").decode().strip().split("\n\n")
    for table, sentence in zip(tables, read(path.read_bytes())[0], strict=True):
        root_edge = sentence.tree.edges[sentence.tree.children[0][0]]
        nodes = nltk.DependencyGraph(table, cell_separator="\t", top_relation_label=root_edge).nodes
        tokens = [nodes[number] for number in range(1, len(nodes))]
        assert tuple(token["word"] for token in tokens) == sentence.forms
        assert tuple(token["head"] for token in tokens) == sentence.tree.parents[1:]
