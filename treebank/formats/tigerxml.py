"""TIGER-XML (Mengel and Lezius 2000). Phrases name their children; a secondary edge names its parent."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from xml.sax.saxutils import quoteattr

from lxml import etree

from treebank.errors import InputError
from treebank.formats import losses as layers
from treebank.formats import salsa, xml_elements
from treebank.formats.base import SAMPLE_CHARACTERS, Block, Content, Format, Parsed, Warn, ignore
from treebank.formats.graph import ABSENT, Built, Graph, given
from treebank.formats.losses import Losses
from treebank.formats.reshaping import with_phrases
from treebank.formats.xml_elements import NOT_XML, Element, add, as_text, from_text, name_of, stream, writable
from treebank.sentence import ROOT_CATEGORY, Sentence, Token
from treebank.tree import ROOT

# The TIGER treebank's second release has one attribute for each feature, beside or instead of `morph`.
FEATURES = ("case", "number", "gender", "person", "degree", "tense", "mood")
MODELLED = {"id", "idref", "word", "lemma", "pos", "upos", "morph", "cat", "label", "root", "discontinuous"}

_TIGER_TAG = re.compile(rb"<(?:terminals|annotation|subcorpus)[\s>]|<corpus\b[^<]*<(?:head|body)\b")
_HEADER = re.compile(r"<corpus\b[^>]*>\n(?:<((?:\w+:)?head)\b(?:[^>]*/>|.*?</\1>)\n)?", re.DOTALL)
# For sentences that bring none. A stream cannot list the values of a feature before it has seen them.
OWN_HEADER = """<corpus id="corpus">
<head>
  <annotation>
    <feature name="word" domain="T"/>
    <feature name="lemma" domain="T"/>
    <feature name="pos" domain="T"/>
    <feature name="upos" domain="T"/>
    <feature name="morph" domain="T"/>
    <feature name="cat" domain="NT"/>
    <edgelabel/>
    <secedgelabel/>
  </annotation>
</head>
"""


class TigerXml(Format):
    name = "tigerxml"
    title = "TIGER-XML"
    extension = ".xml"
    holds = frozenset(
        {layers.IDS, layers.DOCUMENTS, layers.LEMMAS, layers.UNIVERSAL_TAGS, layers.MORPHOLOGY}
        | {layers.SECONDARY_EDGES, layers.ROLES}
    )

    def recognises(self, content: Content) -> bool:
        # Without its NUL bytes, markup in UTF-16 reads like ASCII.
        start = content.data[:SAMPLE_CHARACTERS].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
        return start.startswith(b"<") and _TIGER_TAG.search(start) is not None

    def encoding_of(self, content: Content) -> str:
        return xml_elements.encoding_of(content)

    def split(self, content: Content) -> Iterator[Block]:
        header = None
        for element in stream(content, "head", "s"):
            if name_of(element) == "head":
                header = _header(element, as_text(element))
                continue
            if header is None:
                header = _header(element)
            subcorpus = next(element.iterancestors("{*}subcorpus"), None)
            document = "" if subcorpus is None else subcorpus.get("name", "")
            yield Block(as_text(element), element.sourceline or 0, header, document)
            header = ""

    def restore(self, source: str) -> Block:
        head = _HEADER.match(source)
        return Block(source[head.end() :], header=head[0]) if head else Block(source)

    def parse(self, block: Block, warn: Warn) -> Parsed:
        element = from_text(block.text)
        built = _build(element, block.line - 1, warn)
        frames = salsa.read(element, built, lambda line, cause: warn(block.line - 1 + line, cause))
        return Parsed(built.tokens, built.tree, frames, element.get("id", ""))

    def render(self, sentence: Sentence, losses: Losses) -> Block:
        sentence = with_phrases(sentence, losses)
        if NOT_XML.search("".join(map("".join, sentence.tokens))):
            losses.here(sentence, "control characters", "written as U+FFFD")
        names = [f"{sentence.id}_{node or ROOT_CATEGORY}" for node in range(len(sentence.tree.parents))]
        element = _element(sentence, names)
        salsa.write(element, sentence.frames, names)
        etree.indent(element)
        return Block(as_text(element))

    def revise(self, block: Block, sentence: Sentence, losses: Losses) -> Block:
        element = from_text(block.text)
        built = _build(element, 0, ignore)
        salsa.revise(element, built, sentence.frames)
        if element.get("id") != sentence.id:
            _rename(element, sentence.id)
        return block._replace(text=as_text(element))

    def join(self, blocks: Iterable[Block]) -> Iterator[str]:
        blocks = iter(blocks)
        first = list(islice(blocks, 1))
        header = first[0].header if first and first[0].header else OWN_HEADER
        yield f'<?xml version="1.0" encoding="UTF-8"?>\n{header}<body>\n'
        for document, members in groupby(chain(first, blocks), key=lambda block: block.document):
            if document:
                yield f"<subcorpus name={quoteattr(writable(document))}>\n"
            yield from (block.text for block in members)
            if document:
                yield "</subcorpus>\n"
        yield "</body>\n</corpus>\n"

    def extras(self, block: Block) -> list[str]:
        nodes = from_text(block.text).iter("{*}s", "{*}t", "{*}nt")
        others = sorted({str(name) for node in nodes for name in node.attrib} - MODELLED - set(FEATURES))
        return ["header"] * (block.header not in ("", OWN_HEADER)) + [f"attribute {name}" for name in others]


def _header(element: Element, head: str = "") -> str:
    """The opening tag of the corpus around the element, then its head; nothing if neither says anything."""
    corpus = next(element.iterancestors("{*}corpus"), etree.Element("corpus"))
    prefixes = {prefix: name for prefix, name in corpus.nsmap.items() if prefix}
    empty = as_text(etree.Element("corpus", dict(corpus.attrib), prefixes))
    return empty.replace("/>", ">") + head if head or corpus.attrib else ""


def _build(sentence: Element, offset: int, warn: Warn) -> Built:
    graph = Graph()
    children = {edge.get("idref") for edge in sentence.iter("{*}edge")}
    for node in sentence.iter("{*}t", "{*}nt"):
        name, line = node.get("id"), offset + (node.sourceline or 0)
        if not name:
            raise InputError(f"<{name_of(node)}> has no id", line=line)
        if name_of(node) == "t":
            graph.add_token(name, _token(node), line)
        elif node.get("cat") == ROOT_CATEGORY and name not in children:
            graph.add_root(name, line)
        else:
            graph.add_phrase(name, given(node.get("cat", "")), line)
        for edge in node:
            other, label, line = edge.get("idref", ""), edge.get("label", ""), offset + (edge.sourceline or 0)
            if name_of(edge) == "edge":
                graph.attach(other, name, label, line)
            elif name_of(edge) == "secedge":
                graph.attach_secondary(name, other, label, line)
    return graph.build(warn)


def _token(node: Element) -> Token:
    get = node.get
    morph = get("morph")
    if morph is None:
        morph = ".".join(filter(None, (given(get(feature, "")) for feature in FEATURES)))
    return Token(
        get("word", ""), given(get("lemma", "")), given(get("pos", "")), get("upos", ""), given(morph)
    )


def _element(sentence: Sentence, names: list[str]) -> Element:
    tree = sentence.tree
    element = etree.Element("s", id=writable(sentence.id))
    graph = add(element, "graph", root=names[ROOT])
    terminals, nonterminals = add(graph, "terminals"), add(graph, "nonterminals")
    nodes = {}
    for node, token in enumerate(sentence.tokens, 1):
        values = {"lemma": token.lemma or ABSENT, "pos": token.tag or ABSENT, "morph": token.morph or ABSENT}
        universal = {"upos": token.upos} if token.upos else {}
        nodes[node] = add(terminals, "t", id=names[node], word=token.form, **values, **universal)
    for node in [*range(len(sentence.tokens) + 1, len(names)), ROOT]:
        nodes[node] = add(nonterminals, "nt", id=names[node], cat=sentence.category(node) or ABSENT)
        for child in tree.children[node]:
            add(nodes[node], "edge", label=tree.edges[child] or ABSENT, idref=names[child])
    for parent, child, label in tree.secondary:
        add(nodes[child], "secedge", label=label or ABSENT, idref=names[parent])
    return element


def _rename(sentence: Element, id: str) -> None:
    """Node ids start with the sentence's, and would collide just as it did."""
    old = sentence.get("id", "")
    for element in sentence.iterdescendants("*"):
        for attribute in ("id", "idref", "root"):
            if old and (name := element.get(attribute, "")).startswith(old + "_"):
                element.set(attribute, writable(id) + name.removeprefix(old))
    sentence.set("id", writable(id))
