"""Reading and writing small files given as text."""

from treebank import formats
from treebank.errors import Problem


def rows(text):
    """Spaces in token rows stand for tabs."""
    return "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in text.split("\n"))


def opened(text):
    return formats.open_file(text.encode() if isinstance(text, str) else text, "file")


def read(text):
    items = list(opened(text).read())
    problems = [item for item in items if isinstance(item, Problem)]
    return [item for item in items if not isinstance(item, Problem)], problems


def read_clean(text):
    sentences, problems = read(text)
    assert problems == []
    return sentences


def only_problem(text):
    [problem] = read(text)[1]
    return f"{problem.line}: {problem.message}"


def write(sentences, format):
    losses = []
    return "".join(formats.write(sentences, format, losses.append)), [loss.message for loss in losses]
