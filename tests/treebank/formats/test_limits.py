"""Input past a limit is refused by a process that has little memory and processor time."""

import gzip
import sys

import pytest

from tests.treebank.formats.test_archives import zipped
from treebank.limits import MEGABYTE

CAPPED_READER = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from treebank import errors, formats
try:
    for file in formats.open_files(sys.stdin.buffer.read(), "file"):
        print(*file.read())
except errors.InputError as error:
    print(error)
"""
SIZE = 20 * MEGABYTE
TIGER = "<corpus><body><s id='1'><graph><terminals>{}</terminals></graph></s></body></corpus>"


def many(piece):
    return piece * (SIZE // len(piece))


def nested_bomb(folder):
    return zipped({"inner.gz": gzip_bomb(folder)})


def gzip_bomb(folder):
    return gzip.compress(bytes(MEGABYTE)) * 1600


def entity_bomb(folder):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE corpus [<!ENTITY e0 "ha">{entities}]>' + TIGER.format('<t id="1" word="&e10;"/>')


def outer_entity(folder):
    (folder / "other").write_text('<t id="1" word="fetched"/>')
    return f'<!DOCTYPE corpus [<!ENTITY e SYSTEM "{(folder / "other").as_uri()}">]>' + TIGER.format("&e;")


CASES = {
    "zip bomb": (lambda _: zipped({"zeros": bytes(SIZE)}), "unpacks to more than"),
    "nested bomb": (nested_bomb, "unpacks to more than"),
    "gzip bomb": (gzip_bomb, "unpacks to more than"),
    "entity bomb": (entity_bomb, "entit"),
    "outer entity": (outer_entity, "declares entities"),
    "huge columns": (lambda _: many("1\ta\t_\tX\t_\t_\t0\tx\t_\t_\n"), "longer than"),
    "huge export": (lambda _: "#BOS 1\n" + many("ab\tXY\t--\t--\t0\n") + "#EOS 1\n", "longer than"),
    "huge brackets": (lambda _: "(S " + many("(X a) ") + ")", "longer than"),
    "huge discbracket": (lambda _: "(S " + many("(X 0=a) ") + ")", "longer than"),
    "huge XML": (lambda _: TIGER.format(many('<t id="1" word="a"/>')), "longer than"),
    "deep brackets": (lambda _: "(S " * 500_000 + "a" + ")" * 500_000, "nested more than"),
    "unclosed brackets": (lambda _: "(" * 2_000_000, "nested more than"),
    "deep XML": (lambda _: TIGER.format("<a>" * 500_000), "depth"),
}


@pytest.mark.parametrize(("make", "cause"), CASES.values(), ids=CASES)
def test_the_refusal_needs_little_memory_and_time(tmp_path, make, cause, run_program):
    data = make(tmp_path)
    sent = data if isinstance(data, bytes) else data.encode()
    reader = run_program([sys.executable, "-c", CAPPED_READER], input=sent, text=False)
    assert reader.returncode == 0, reader.stderr.decode()
    assert reader.stdout.startswith(b"file")
    assert cause in reader.stdout.decode()
