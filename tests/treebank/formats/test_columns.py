from dataclasses import replace

import conllu
import pytest

from tests.treebank.formats.files import only_problem, opened, read, read_clean, rows, write
from treebank import limits
from treebank.formats import open_file
from treebank.frames import Argument, Frame

ENGLISH = rows("""\
# newdoc id = d
# sent_id = a
# any comment = at all
1 Mix mix VERB VB _ 0 root 0:root _ mix_up.02 V
2 it it PRON PRP _ 1 obj 1:obj _ _ ARG1
2.1 x x _ _ _ _ _ 1:dep _
3 up up ADP RP _ 1 prt 1:prt Note=x _ C-V

""")
FLAGGED = rows("""\
# sent_id b/de
1 Er er PRON PPER _ 2 nsubj _ _ A0
2 geht gehen VERB VVFIN _ 0 root Y go.01 _

1 Ja ja INTJ ITJ _ 0 root _ _

""")
PLAIN = rows("1 Ja ja INTJ ITJ _ 0 root _ _\n\n")
UP2 = rows("""\
# global.columns = FORM ID HEAD UP:PRED UP:ARGHEADS UP:ARGSPANS OWN
The 1 2 _ _ _ x
dog 2 3 _ _ _ y
ran 3 0 run.01 A0:2 A0:1-2 z

""")


def with_frames(text, *frames):
    return "".join(opened(text).rewrite(lambda sentence: frames))


@pytest.mark.parametrize("text", [ENGLISH, FLAGGED, PLAIN, UP2])
def test_a_clean_file_comes_back_byte_for_byte(text):
    assert write(read_clean(text), opened(text).format) == (text, [])
    assert "".join(opened(text).rewrite(lambda sentence: sentence.frames)) == text


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\t", "  "),
        lambda text: "\n\n" + text.replace("\n\n", "\n \t\n\n"),
        lambda text: text.rstrip(),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace("\n", "\t\t\n"),
    ],
)
@pytest.mark.parametrize("text", [ENGLISH, FLAGGED, UP2])
def test_a_file_is_the_same_as_people_save_it(text, save):
    assert read_clean(save(text)) == read_clean(text)


def test_marks_of_the_predicate_are_no_arguments():
    [sentence] = read_clean(ENGLISH)
    assert sentence.frames == (Frame(1, "mix_up.02", (Argument(2, "ARG1"),)),)
    assert (sentence.id, sentence.document, sentence.forms) == ("a", "d", ("Mix", "it", "up"))


def test_a_changed_role_changes_only_its_cell():
    frame = Frame(1, "mix_up.02", (Argument(2, "ARG2"),))
    assert with_frames(ENGLISH, frame) == ENGLISH.replace("ARG1", "ARG2")


def test_a_changed_role_keeps_its_span():
    assert with_frames(UP2, Frame(3, "run.01", (Argument(2, "A1"),))) == UP2.replace("A0", "A1")


def test_roles_are_appended_to_a_plain_file():
    assert with_frames(PLAIN, Frame(1, "yes.01")) == PLAIN.replace("\n\n", "\tyes.01\tV\n\n")


def test_unannotated_is_not_empty():
    assert read_clean(PLAIN)[0].frames is None
    assert read_clean(ENGLISH + PLAIN.replace("\n\n", "\t\t\n\n"))[1].frames is None
    assert read_clean(ENGLISH + PLAIN.replace("\n\n", "\t_\t\n\n"))[1].frames == ()
    assert read_clean(FLAGGED)[1].frames == ()
    assert read_clean(rows("1 Ja ja ja ITJ ITJ _ _ 0 0 ROOT ROOT _ _\n"))[0].frames is None


def test_unknown_columns_are_not_roles_and_come_back():
    text = PLAIN.replace("\n\n", "\tB-PER\n\n")
    assert read_clean(text)[0].frames is None
    assert write(read_clean(text), "conllu") == (text, [])


def test_both_layouts_of_roles_can_share_a_file():
    sentences = read_clean(FLAGGED) + read_clean(ENGLISH)
    assert read_clean(write(sentences, "conllu")[0]) == sentences


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("1 a _ X _ _ 2 x _ _\n2 b _ X _ _ 1 x _ _", "3: there is a cycle"),
        ("1 a _ X _ _ 0 x _ _\n2 b _ X _ _ 7 x _ _", "4: the head '7' is not a token"),
        ("1 a _ X _ _ 0 x _ _\n2 b _ X", "4: expected 10 columns, found 4"),
        (
            "1 a _ X _ _ 0 x _ _\n1 b _ X _ _ 0 x _ _",
            "4: expected token number 2, found '1' (is a blank line",
        ),
        ("1 a _ X _ _ 0 x _ _ a.01 V _\n2 b _ X _ _ 1 x _ _ _ _ A0", "3: 1 predicates have 2 columns"),
        ("# sent_id = empty", "3: the sentence has no tokens"),
    ],
)
def test_a_bad_sentence_is_reported_and_left_out_but_passes_through(bad, message):
    text = PLAIN + rows(bad) + "\n\n" + PLAIN
    assert only_problem(text).startswith(message)
    assert [sentence.id for sentence in read(text)[0]] == ["1", "3"]
    assert "".join(opened(text).rewrite(lambda sentence: None)) == text


def test_a_document_starts_even_at_a_bad_sentence():
    assert read(ENGLISH.replace("\t0\t", "\t9\t") + PLAIN)[0][0].document == "d"


def test_repeated_ids_are_renamed():
    assert [sentence.id for sentence in read(ENGLISH * 2)[0]] == ["a", "a-2"]
    assert "repeated" in only_problem(ENGLISH * 2)
    assert write(read_clean(ENGLISH) * 2, "conllu")[0] == ENGLISH + ENGLISH.replace("_id = a", "_id = a-2")


@pytest.mark.parametrize(
    ("size", "head", "message"),
    [(limits.MAX_TOKENS + 1, lambda n: 0, "more than 2,000 tokens"), (300, lambda n: n - 1, "nested more")],
)
def test_limits(size, head, message):
    assert message in only_problem(
        rows("".join(f"{n} a _ X _ _ {head(n)} x _ _\n" for n in range(1, size + 1)))
    )


def test_what_conll09_cannot_hold_is_reported():
    reported = " ".join(write(read_clean(ENGLISH), "conll09")[1])
    for lost in ("empty nodes", "comments", "column 10", "sentence ids", "universal tags"):
        assert lost in reported


def test_the_conllu_package_reads_what_is_written():
    text, _ = write([replace(sentence, source=None) for sentence in read_clean(ENGLISH)], "conllu")
    [sentence] = conllu.parse(text)
    assert [(token["form"], token["head"]) for token in sentence] == [("Mix", 0), ("it", 1), ("up", 1)]
    assert sentence.metadata["sent_id"] == "a"


@pytest.mark.parametrize("text", [ENGLISH, FLAGGED, PLAIN])
def test_rewriting_leaves_repeated_ids_as_they_are(text):
    assert "".join(opened(text * 3).rewrite(lambda sentence: sentence.frames)) == text * 3


def test_joined_conllu_plus_files_name_all_their_columns_once():
    other = rows("# global.columns = ID FORM NER\n1-2 im _\n1 in O\n2 dem B\n\n")
    text, [loss] = write(read_clean(other) + read_clean(UP2), "conllup")
    assert text.count("global.columns") == 1
    assert "its columns joined" in loss
    first, second = conllu.parse(text)
    assert [token["ner"] for token in first] == ["_", "O", "B"]
    assert [(token["id"], token["form"], token["own"]) for token in second][-1] == (3, "ran", "z")
    assert read_clean(text)[1].frames == read_clean(UP2)[0].frames


def test_roles_in_a_later_sentence_widen_the_whole_conllu_plus_file():
    file = opened(rows("# global.columns = ID FORM\n1 Ja\n\n1 Geh\n\n"))
    text = "".join(file.rewrite(lambda sentence: (Frame(1, "go.01", ()),) if sentence.id == "2" else None))
    assert text == rows(
        "# global.columns = ID FORM UP:PRED UP:ARGHEADS UP:ARGSPANS\n1 Ja _ _ _\n\n1 Geh go.01 _ _\n\n"
    )


@pytest.mark.parametrize(
    ("saved", "named", "used"),
    [("utf-8", None, "utf-8"), ("latin-1", None, "windows-1252"), ("cp850", "cp850", "cp850")],
)
def test_a_file_says_which_encoding_it_was_read_in(saved, named, used):
    assert open_file(PLAIN.replace("Ja", "Süß").encode(saved), "a", named).encoding == used
