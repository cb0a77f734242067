"""The features that the learned costs are made of, in the notation of `finding.templates`.

p is the predicate, head its head, and a the argument; previous and next are the arguments beside it.
"""

SYNTAX = """
    path, path side, tags, path side p.tag, path a.upos, path p.morph, path side p.edge, path marker, marker,
    path frame, path side p.family, path p.edges, order path, path twins, path others, a.edge p.markers,
    head.edge path, a.tag
"""

# `guess` is the role that syntax alone suggests. It is the same for an object and a passive's subject.
_CONTEXT = f"""{SYNTAX},
    path distance, marker a.lemma, marker p.upos side, path a.lemma, a.lemma, a.form, a.morph, a.edge,
    a.ending, a.last_letter a.upos, a.capital a.upos, a.family, a.children, a.child_tags, a.first a.relation,
    opening, before.lemma, after.lemma, after.tag, p.tag, p.edge, p.ending, p.children, order, frame,
    previous.edge path, next.edge path, previous.lemma, next.lemma, head.lemma, head.lemma path, a.stem,
    a.edge p.tag, a.edge p.edges, a.edge p.upos marker, a.lemma p.upos, marker a.upos a.capital
"""

_LEMMAS = """
    p.lemma, p.form, p.lemma path, p.lemma marker a.relation, p.lemma a.lemma, p.lemma side, p.lemma a.upos,
    p.lemma path frame, p.lemma side p.tag, p.lemma order, p.stem, p.stem marker a.relation, a.lemma a.edge,
    a.edge others, marker a.ending
"""

LEXICAL = f"""{_CONTEXT}, {_LEMMAS},
    sense, sense path, sense marker a.relation, sense side, sense a.edge, sense others, lexeme,
    lexeme a.lemma, lexeme marker
"""

TALLIED = {
    "sense": "sense",
    "word": "a.lemma",
    "word_stem": "a.stem a.upos",
    "phrase": "a.lemma marker a.relation",
    "pair": "lexeme a.lemma",
    "slot": "lexeme guess",
    "marked_slot": "sense guess marker",
    "framed_slot": "sense guess guesses",
    "lemma_slot": "p.lemma guess",
    "opening": "opening a.relation",
    "route": "sense path marker",
    "link": "p.lemma a.edge marker",
    "stem_link": "p.stem marker a.relation",
}


def _classes(*names: str) -> str:
    return ", ".join(f"{name}_role {name}_firmness, {name}_role guess" for name in names)


_GUESSES = "guess, guess guesses, a.lemma guess, guesses path, word_role marker, word_role path"

CLASSES = f"""{_CONTEXT}, {_GUESSES}, {_classes(*TALLIED)}, word_role slot_role,
    sense_cores guess, sense_cores guess guesses, sense_cores path, sense_cores marker a.relation
"""

SENSELESS = f"""{_CONTEXT}, {_GUESSES}, {_LEMMAS},
    {_classes("word", "word_stem", "phrase", "lemma_slot", "opening", "link", "stem_link")}
"""
