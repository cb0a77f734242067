import pytest
from lxml import etree

from tests.treebank.formats.files import only_problem, opened, read, read_clean, write
from treebank import formats
from treebank.errors import InputError
from treebank.frames import Argument, Frame

SALSA = """<corpus><head><meta><name>Test</name></meta></head><body>
<s id="s1" own="kept"><graph root="s1_501"><terminals>
<t id="s1_1" word="Die" pos="ART"/><t id="s1_2" word="Füße" pos="NN" case="Nom" number="Pl"/>
<t id="s1_3" word="gehen" pos="VVFIN"/></terminals><nonterminals>
<nt id="s1_500" cat="NP"><edge label="NK" idref="s1_1"/><edge label="NK" idref="s1_2"/></nt>
<nt id="s1_501" cat="S"><edge label="SB" idref="s1_500"/><edge label="HD" idref="s1_3"/></nt>
</nonterminals></graph><sem><frames><frame name="Motion"><target><fenode idref="s1_3"/></target>
<fe name="Theme"><fenode idref="s1_500"/></fe></frame></frames></sem></s></body></corpus>"""


def test_salsa_frames_are_roles_on_head_tokens():
    [sentence] = read_clean(SALSA)
    assert sentence.frames == (Frame(3, "Motion", (Argument(2, "Theme"),)),)
    assert sentence.token(2).morph == "Nom.Pl"


def test_a_corrected_role_keeps_its_phrase_and_all_else():
    text = "".join(opened(SALSA).rewrite(lambda sentence: (Frame(3, "Motion", (Argument(2, "Agent"),)),)))
    for kept in ('<fe name="Agent"><fenode idref="s1_500"/>', 'own="kept"', "<name>Test</name>"):
        assert kept in text


def test_node_ids_are_renamed_with_a_colliding_sentence():
    text, _ = write(read_clean(SALSA) * 2, "tigerxml")
    first, second = read_clean(text)
    assert (second.id, second.tree, second.frames) == ("s1-2", first.tree, first.frames)
    assert text.count(' id="s1_1"') == 1


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "iso-8859-1"])
def test_the_declared_encoding_is_honoured(encoding):
    declaration = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>'
    assert read_clean((declaration + SALSA).encode(encoding)) == read_clean(SALSA)
    assert opened((declaration + SALSA).encode(encoding)).encoding.startswith(encoding.removesuffix("-sig"))


def test_a_named_encoding_wins():
    data = ('<?xml version="1.0" encoding="utf-8"?>' + SALSA).encode("latin-1")
    assert list(formats.open_file(data, "a", "latin-1").read()) == read_clean(SALSA)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"HD" idref="s1_3"', '"HD" idref="s1_9"', "6: the node s1_9 does not exist"),
        ('"HD" idref="s1_3"', '"HD" idref="s1_1"', "6: the node s1_1 has more than one parent"),
        ('"NK" idref="s1_1"', '"NK" idref="s1_501"', "5: there is a cycle"),
        ('t id="s1_3"', 't id="s1_1"', "4: there are two nodes named s1_1"),
    ],
)
def test_faults_are_reported_at_their_line(old, new, message):
    assert only_problem(SALSA.replace(old, new)).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE corpus [<!ENTITY a "Die">]>' + SALSA.replace("Die", "&a;"), "entities"),
        (SALSA[:-30], "file:8: the XML is broken"),
        (SALSA.replace("Die", "&#0;"), "file:3: the XML is broken"),
    ],
    ids=["entity", "cut short", "NUL"],
)
def test_unreadable_xml_is_refused_as_a_whole(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


CORPUS = '<corpus xmlns:x="urn:x" id="mine" x:version="2&gt;1">'


def test_the_attributes_of_the_corpus_come_back_or_are_reported():
    sentences = read_clean(SALSA.replace("<corpus>", CORPUS))
    assert CORPUS + "\n<head" in write(sentences, "tigerxml")[0]
    headless = read_clean(CORPUS + SALSA[SALSA.index("<body>") :])
    assert CORPUS + "\n<body>" in write(headless, "tigerxml")[0]
    assert "the source's header" in " ".join(write(headless, "export")[1])
    assert "a second file's header" in " ".join(write(sentences + headless, "tigerxml")[1])


def test_the_head_outlives_a_bad_first_sentence():
    sentences, _ = read(SALSA.replace("<body>", '<body><s id="empty"/>'))
    assert "<name>Test</name>" in write(sentences, "tigerxml")[0]


def test_sentences_of_other_formats_get_a_head_that_declares_their_features():
    corpus = etree.fromstring(write(read_clean("(S (NN a))"), "tigerxml")[0].encode())
    for tag, domain in (("t", "T"), ("nt", "NT")):
        declared = corpus.xpath("head/annotation/feature[@domain=$domain]/@name", domain=domain)
        assert set(corpus.find(f".//{tag}").attrib) - set(declared) == {"id"}
