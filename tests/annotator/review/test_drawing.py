from itertools import combinations
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.annotator.review.driving import press, word

# The verb phrase has a gap, and its middle is that of the noun phrase inside the gap.
CROSSING = """\
#BOS 1 0 0 0
Dort ADV -- MO 501
ist VAFIN -- HD 502
das ART -- NK 500
Band NN -- NK 500 OA 501
nie ADV -- NG 502
leer ADJD -- HD 501
#500 NP -- SB 502
#501 VP -- OC 502
#502 S -- -- 0
#EOS 1
"""


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in [("x", "width"), ("y", "height")]
    )


def assert_apart(locator):
    boxes = [each.bounding_box() for each in locator.all()]
    assert boxes
    assert [pair for pair in combinations(boxes, 2) if overlap(*pair)] == []


def test_crossing_branches_keep_their_labels_apart(visit, project, import_files):
    page = visit(import_files(project, {"crossing.export": CROSSING}).sentences.get())
    labels = page.locator("#review-tree .branch:not(.secondary) .label")
    assert sorted(labels.all_text_contents()) == ["HD", "HD", "MO", "NG", "NK", "NK", "OC", "SB"]
    assert_apart(labels)
    expect(page.locator("#review-tree .secondary")).to_have_text("OA")

    page.locator("#review-tree .phrase", has_text="VP").hover()
    expect(page.locator("#review-text .lit")).to_have_text(["Dort", "leer"])


def test_drawings_download_with_their_style_and_text(visit, sentences):
    page = visit(sentences[2])
    press(page, "b b")
    for key, name in [("g", "graph"), ("G", "tree")]:
        with page.expect_download() as started:
            press(page, key)
        assert started.value.suggested_filename.endswith(f"-3-{name}.svg")
        drawing = ElementTree.parse(started.value.path()).getroot()
        texts = {each.text: each for each in drawing.iter("{http://www.w3.org/2000/svg}text")}
        assert texts["<b>猫</b>"].get("text-anchor") == "middle"
        assert not any(each.get("class") for each in drawing.iter())
    assert "nsubj" in texts


def test_a_long_sentence_wraps_within_the_graph(visit, project, import_files):
    rows = (
        f"{n}\t席位{n}\t_\tNOUN\tNN\t_\t{n - 1}\t{'nmod' if n > 1 else 'root'}\t_\t_\n" for n in range(1, 71)
    )
    page = visit(import_files(project, {"long.conllu": "".join(rows) + "\n"}).sentences.get())
    assert page.locator("#review-graph").evaluate("pane => pane.scrollWidth <= pane.clientWidth")
    assert_apart(page.locator("#review-graph .word .box"))
    page.keyboard.type("70")
    for view in ["graph", "tree"]:
        expect(word(page, 70, view)).to_be_in_viewport()
