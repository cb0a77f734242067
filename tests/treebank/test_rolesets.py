import gzip
import json
import zipfile
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treebank import rolesets
from treebank.errors import InputError
from treebank.rolesets import Roleset, lemma_of, read

XML = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE frameset SYSTEM "frameset.dtd">
<frameset>
  <predicate lemma="play">
    <roleset id="play.01" name="make  music">
      <aliases><alias pos="n">Playing</alias><alias pos="v">play</alias></aliases>
      <roles>
        <role n="0" f="PAG" descr="musician"><vnrole vncls="1" vntheta="Agent"/></role>
        <role n="1" f="PPT" descr="étude &amp; such"/>
        <role n="m" f="loc" descr="stage"/>
      </roles>
      <example><text>Ann plays</text><arg n="0">Ann</arg></example>
    </roleset>
  </predicate>
</frameset>
"""
ROLES = {"ARG0": "musician", "ARG1": "étude & such", "ARGM-LOC": "stage"}
PLAY = Roleset("play.01", "make music", ROLES, ("play", "playing"))


def zipped(files):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "ISO-8859-1"])
def test_xml(encoding):
    assert read(XML.replace("UTF-8", encoding).encode(encoding), "play.xml") == [PLAY]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json(encoding):
    text = json.dumps({"play.01": {"name": "make music", "roles": ROLES}}, ensure_ascii=False)
    assert read(text.encode(encoding), "all.json") == [Roleset("play.01", "make music", ROLES, ("play",))]


def test_an_archive_may_hold_other_files():
    files = {"frames/play.xml": XML, "frames/frameset.dtd": "<!ELEMENT x EMPTY>", "README.md": "Frames"}
    assert read(zipped(files), "frames.zip") == read(gzip.compress(XML.encode()), "play.gz") == [PLAY]


@pytest.mark.parametrize(
    ("sense", "lemma"),
    [("take_off.07", "take"), ("take.LV", "take"), ("Gehen.1", "gehen"), ("eat", "eat"), ("", "")],
)
def test_lemma_of(sense, lemma):
    assert lemma_of(sense) == lemma


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (XML.replace("</roles>", ""), "f:13: the XML is broken"),
        (XML.replace(' id="play.01"', ""), "f:5: a roleset's id needs"),
        (XML.replace('n="1" ', ""), "f:9: a <role> needs its number"),
        (XML.replace('SYSTEM "frameset.dtd"', '[<!ENTITY a "b">]'), "f: the XML declares entities"),
        ("<corpus/>", "f: there is no roleset"),
        ("{}", "f: there is no roleset"),
        ("", "f: this is no frames file"),
        ("[]", "f: this is no frames file"),
        ('{\n"a.01": }', "f:2:9: the JSON is broken"),
        ('{"a.01": {"roles": {}},\n"b.01": {"roles": ["x"]}}', "f:2: b.01 is not laid out like"),
        ('{"a.01": {"name": 3, "roles": {}}}', "f:1: a.01 is not laid out like"),
        ('{"a b.01": {"roles": {}}}', "f:1: a roleset's id needs"),
        pytest.param('{"a":' * 100_000, "f: the JSON is nested too deeply", id="deep"),
    ],
)
def test_faults_name_their_place(text, message):
    with pytest.raises(InputError) as caught:
        read(text.encode(), "f")
    assert str(caught.value).startswith(message)


def test_a_fault_in_an_archive_names_the_member():
    with pytest.raises(InputError, match=r"^all\.zip/b\.xml:1: the XML is broken"):
        read(zipped({"a.xml": XML, "b.xml": "<frameset>"}), "all.zip")


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ROLESETS"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(rolesets, limit, 1)
    with pytest.raises(InputError, match=r"at most|more than"):
        read(zipped({"a.xml": XML, "b.xml": XML}), "all.zip")


@given(st.text(st.characters() | st.sampled_from("\0\ud800\n")))
def test_any_description_can_be_stored(text):
    [roleset] = read(json.dumps({"a.01": {"name": text, "roles": {}}}).encode(), "f")
    assert not {0, 10} & set(roleset.meaning.encode())


def test_all_of_propbank(corpora):
    found = {each.sense: each for each in read((corpora / "ewt/propbank-frames.json").read_bytes(), "f")}
    assert len(found) == 10_687
    assert found["abandon.01"].roles["ARG0"] == "abandoner"
