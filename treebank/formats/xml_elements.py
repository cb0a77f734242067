"""XML with lxml: streamed, without entities, and without a look at the disk or the network."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import TypeAlias

from bs4.dammit import EncodingDetector
from lxml import etree

from treebank.errors import InputError
from treebank.formats.base import Content
from treebank.limits import MAX_XML_SENTENCE_BYTES, MEGABYTE

Element: TypeAlias = etree._Element

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _Rationed(BytesIO):
    """Bytes of which the parser gets only so many for one element."""

    def __init__(self, data: bytes, file: str) -> None:
        super().__init__(data)
        self.file = file
        self.start = 0

    def read(self, size: int | None = -1, /) -> bytes:
        if self.tell() - self.start > MAX_XML_SENTENCE_BYTES:
            cause = f"a sentence or header is longer than {MAX_XML_SENTENCE_BYTES // MEGABYTE} MB"
            raise InputError(cause, file=self.file, line=self.getvalue().count(b"\n", 0, self.tell()) + 1)
        return super().read(size)


def stream(content: Content, *names: str) -> Iterator[Element]:
    """Each element of these names, which is dropped when the next is asked for."""
    # A named encoding is Python's to decode, since libxml2 knows encodings by other names.
    data, encoding = (content.text.encode(), "utf-8") if content.encoding else (content.data, None)
    tags = [f"{{*}}{name}" for name in names]
    source = _Rationed(data, content.name)
    events = etree.iterparse(source, tag=tags, encoding=encoding, resolve_entities=False, no_network=True)
    try:
        for _, element in events:
            _refuse_entities(element, content.name)
            source.start = source.tell()
            yield element
            element.clear(keep_tail=True)
            while (parent := element.getparent()) is not None and element.getprevious() is not None:
                del parent[0]
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"the XML is broken: {error.msg}", file=content.name, line=error.lineno or 0
        ) from error


def encoding_of(content: Content) -> str:
    """The one that `stream` reads in."""
    start, marked = EncodingDetector.strip_byte_order_mark(content.data[:1024])
    return content.encoding or marked or EncodingDetector.find_declared_encoding(start) or "utf-8"


def _refuse_entities(element: Element, file: str) -> None:
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise InputError("the XML declares entities, which are not expanded: write them out", file=file)


def from_text(text: str) -> Element:
    try:
        return etree.fromstring(text, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise InputError(f"the XML is broken: {error.msg}") from error


def as_text(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False) + "\n"


def name_of(element: Element) -> str:
    """The tag without its namespace; empty for a comment."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def add(parent: Element, tag: str, /, **attributes: str) -> Element:
    return etree.SubElement(parent, tag, {name: writable(value) for name, value in attributes.items()})


def writable(text: str) -> str:
    return NOT_XML.sub("\ufffd", text)
