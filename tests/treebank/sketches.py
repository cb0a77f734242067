"""Phrase-structure sentences from a short notation."""

import re

from treebank.sentence import Sentence, Token
from treebank.tree import Tree


def sketch(text, id="1"):
    """`(S (NE:SB Eva) (VVFIN:HD lacht)) ($. .)`: an edge follows a colon, and several roots are allowed."""
    tokens, phrases, open_phrases = [], [], [None]
    for label, word, closing in re.findall(r"\((\S+) (?:([^()\s]+)\))?|(\))", text):
        category, _, edge = label.partition(":")
        if closing:
            open_phrases.pop()
        elif word:
            tokens.append((Token(word, tag=category), edge, open_phrases[-1]))
        else:
            phrases.append((category, edge, open_phrases[-1]))
            open_phrases.append(len(phrases))
    nodes = tokens + phrases
    tree = Tree(
        (-1, *(len(tokens) + parent if parent else 0 for _, _, parent in nodes)),
        ("", *(edge for _, edge, _ in nodes)),
        tuple(category for category, _, _ in phrases),
    )
    return Sentence(id, tuple(token for token, _, _ in tokens), tree)
