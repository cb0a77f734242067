from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.treebank.formats.files import opened, read_clean, write
from tests.treebank.formats.strategies import corpora, dependency_trees, frames, phrase_trees
from treebank.formats import FORMATS, losses

COLUMNS = ["conllu", "conllu-up", "conllup", "conllx", "conll08", "conll09"]
TREES = {
    **dict.fromkeys(COLUMNS, dependency_trees),
    **dict.fromkeys(["tigerxml", "export", "export3", "discbracket"], phrase_trees),
    "brackets": partial(phrase_trees, crossing=False),
}
quick = settings(max_examples=25)


def held_part(sentence, position, held):
    def if_held(layer, value, otherwise=""):
        return value if layer in held else otherwise

    tokens = tuple(
        token._replace(
            lemma=if_held(losses.LEMMAS, token.lemma),
            upos=if_held(losses.UNIVERSAL_TAGS, token.upos),
            morph=if_held(losses.MORPHOLOGY, token.morph),
        )
        for token in sentence.tokens
    )
    return replace(
        sentence,
        id=if_held(losses.IDS, sentence.id, str(position)),
        tokens=tokens,
        tree=replace(sentence.tree, secondary=if_held(losses.SECONDARY_EDGES, sentence.tree.secondary, ())),
        frames=if_held(losses.ROLES, sentence.frames, None),
        document=if_held(losses.DOCUMENTS, sentence.document),
    )


@pytest.mark.parametrize("format", FORMATS)
@quick
@given(data=st.data())
def test_all_that_a_format_holds_comes_back_and_the_rest_is_reported(format, data):
    sentences = data.draw(corpora(TREES[format]))
    text, reported = write(sentences, format)
    again = read_clean(text)
    assert again == [held_part(sentence, n, FORMATS[format].holds) for n, sentence in enumerate(sentences, 1)]
    assert reported or again == sentences
    assert write(again, again[0].source.format) == (text, [])


@pytest.mark.parametrize("format", FORMATS)
@quick
@given(sentences=corpora(dependency_trees) | corpora(phrase_trees))
def test_any_tree_keeps_its_words_in_order_in_any_format(format, sentences):
    again = read_clean(write(sentences, format)[0])
    assert [sentence.forms for sentence in again] == [sentence.forms for sentence in sentences]


@pytest.mark.parametrize("format", [*COLUMNS, "tigerxml"])
@quick
@given(data=st.data())
def test_new_roles_are_written_into_the_source(format, data):
    text, _ = write(data.draw(corpora(TREES[format])), format)
    changed = {s.id: replace(s, frames=data.draw(frames(len(s.tokens)))) for s in read_clean(text)}
    rewritten = "".join(opened(text).rewrite(lambda sentence: changed[sentence.id].frames))
    for sentence, expected in zip(read_clean(rewritten), changed.values(), strict=True):
        assert (sentence.tokens, sentence.tree) == (expected.tokens, expected.tree)
        assert [(f.predicate, f.sense, sorted(f.arguments)) for f in sentence.frames] == [
            (f.predicate, f.sense, sorted(f.arguments)) for f in expected.frames
        ]
