"""Semantic roles without their trees, for tools that read no treebank format.

>>> from treebank.frames import Argument, Frame
>>> from treebank.sentence import unparsed
>>> sentence = replace(unparsed("s1", ["Dogs", "bark"]), frames=(Frame(2, "bark.01", (Argument(1, "A0"),)),))
>>> print(list(write([sentence], "csv"))[1].strip())
s1,2,bark,bark.01,A0,1,Dogs,Dogs bark
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from treebank.formats.ids import UniqueIds
from treebank.frames import Frame
from treebank.records import Row, csv_lines, json_line
from treebank.sentence import Sentence

FORMATS = {"jsonl": "JSON Lines", "csv": "CSV"}
_COLUMNS = ("sentence", "predicate", "predicate_word", "sense", "role", "argument", "argument_word", "text")


def write(sentences: Iterable[Sentence], format: str) -> Iterator[str]:
    """Sentences that nobody annotated are left out: they would pass for having no roles."""
    ids = UniqueIds()
    annotated = (replace(each, id=ids.claim(each.id)) for each in sentences if each.frames is not None)
    if format == "csv":
        return csv_lines(_COLUMNS, (row for sentence in annotated for row in _rows(sentence)))
    return (json_line(_record(sentence)) for sentence in annotated)


def _record(sentence: Sentence) -> dict[str, object]:
    frames = [_frame_record(frame, sentence) for frame in sentence.frames or ()]
    return {"id": sentence.id, "tokens": sentence.forms, "frames": frames}


def _frame_record(frame: Frame, sentence: Sentence) -> dict[str, object]:
    return {
        "predicate": frame.predicate,
        "word": sentence.token(frame.predicate).form,
        "sense": frame.sense,
        "arguments": [
            {"role": role, "token": token, "word": sentence.token(token).form}
            for token, role in frame.arguments
        ],
    }


def _rows(sentence: Sentence) -> Iterator[Row]:
    text = " ".join(sentence.forms)
    if not sentence.frames:
        yield sentence.id, "", "", "", "", "", "", text
    for frame in sentence.frames or ():
        predicate = sentence.id, frame.predicate, sentence.token(frame.predicate).form, frame.sense
        if not frame.arguments:
            yield *predicate, "", "", "", text
        for token, role in frame.arguments:
            yield *predicate, role, token, sentence.token(token).form, text
