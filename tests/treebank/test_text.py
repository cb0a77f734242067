import pytest

from treebank.errors import InputError
from treebank.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(encoding, line_end):
    assert decode(f"Füße{line_end}Öl{line_end}".encode(encoding), "a") == "Füße\nÖl\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_empty_text(encoding):
    assert decode("".encode(encoding), "a") == ""


def test_a_named_encoding_is_used():
    assert decode("Łódź".encode("iso-8859-2"), "a", "iso-8859-2") == "Łódź"


def test_marks_left_by_joining_files_are_dropped():
    assert decode("a\n".encode("utf-8-sig") * 2, "a") == "a\na\n"


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"a\nb\0", None, "a:2: there is a NUL"),
        ("text".encode("utf-16-le"), None, "UTF-16"),
        (b"a\n\xfc", "utf-8", "a:2: the byte 0xFC is not utf-8"),
        ("日本語のテキストです。これは文です。".encode("shift-jis"), None, "name its encoding"),
        (b"a", "klingon", "not a known encoding"),
    ],
)
def test_what_is_no_text_is_refused_with_its_cause(data, encoding, message):
    with pytest.raises(InputError, match=message):
        decode(data, "a", encoding)


@pytest.mark.parametrize("start", ["Füße", "Łódź", "雪", "it’s", "\ufeffa", "Ángel Í"])
def test_utf8_with_a_stray_byte_is_refused_at_its_line(start):
    with pytest.raises(InputError, match=r"a:2: the byte 0xE9 is not UTF-8, .*name its encoding"):
        decode(start.encode() + b"\ncaf\xe9\n", "a")


@pytest.mark.parametrize("text", ["„groß“", "»Fuß« süß…", "«\xa0été\xa0»", "CAFÉ’s café"])
def test_windows_1252_that_is_partly_utf8_by_chance_is_read(text):
    assert decode(text.encode("windows-1252"), "a") == text
