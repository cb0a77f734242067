"""Valid files, damaged as editors, scripts and broken downloads damage them."""

from hypothesis import strategies as st

NOISE = [
    *(character.encode() for character in "\t\n\r ()[]{}<>#%&|,.:;=_-'\"\\/*!?019a²٣\u2028\ufeff"),
    *(b"", b"\n\n", b"\0", b"\xff", b"\xc3", b"-1", b"1e999", b"9" * 5000, b"(" * 1500, b"\\ud800"),
]


@st.composite
def damaged(draw, text):
    """The bytes of the text after one to three changes."""
    data = text.encode() if isinstance(text, str) else text
    # Hypothesis's own integers favour the start of the file.
    random = draw(st.randoms(use_true_random=True))
    for _ in range(random.randint(1, 3)):
        data = random.choice([_overwrite, _overwrite, _overwrite, _move_line, _move_line, _cut])(data, random)
    return data


def _overwrite(data, random):
    start = random.randint(0, len(data))
    return data[:start] + random.choice(NOISE) + data[start + random.choice([0, 0, 1, 1, 2, 8]) :]


def _move_line(data, random):
    """Or drop it, or double it."""
    lines = data.split(b"\n")
    line = lines.pop(random.randrange(len(lines)))
    for _ in range(random.randint(0, 2)):
        lines.insert(random.randint(0, len(lines)), line)
    return b"\n".join(lines)


def _cut(data, random):
    return data[: random.randint(0, len(data))]
