"""The ways to read an English question.

Parsers learn from statements, and take "the mechanic repair" in "What did the mechanic repair?" for a noun
phrase. So the question is put as a statement, in each way that might be one, and those that parse as one are
kept: "the mechanic will repair something".
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mlf.asking.parses import Parsed, Parser, find_question_word, with_token
from mlf.asking.vocabulary import MANY, QUESTION_WORDS, Asks
from treebank.sentence import Sentence
from treebank.tree import ROOT

_DO = ("do", "does", "did")
_BE = ("is", "are", "was", "were", "am", "'s")
_OTHER_AUXILIARIES = "has have had can ca could will wo would shall should may might must"
_AUXILIARIES = (*_DO, *_BE, *_OTHER_AUXILIARIES.split())
_NOT = ("not", "n't", "n’t")
_ARTICLES = ("a", "an", "the")
_PARTICLES = ("up", "down", "out", "off", "away", "back")
_PREPOSITIONS = ("IN", "TO", "RP")
_LONGEST_SUBJECT = 8


class _Statement(NamedTuple):
    """Places count from 1. `question_word` is where its stand-in is."""

    forms: list[str]
    auxiliary: int
    question_word: int


def readings(parsed: Sentence, parse: Parser) -> list[Parsed]:
    """The likeliest first. If no order makes a statement, the question is taken as it was parsed."""
    question_word = 0 if parsed.forms[0].lower() in _AUXILIARIES else find_question_word(parsed)
    statements = list(_statements(parsed, question_word))
    trees = parse([each.forms for each in statements]) if statements else []
    sound = [(each, tree) for each, tree in zip(statements, trees, strict=True) if _is_statement(tree, each)]
    sound.sort(key=lambda pair: pair[1].tree.children[ROOT][0] == pair[0].auxiliary)
    restored = [
        Parsed(with_token(tree, each.question_word, form=parsed.forms[question_word - 1]), each.question_word)
        for each, tree in sound
    ]
    return restored or [Parsed(parsed, question_word)]


def _statements(parsed: Sentence, question_word: int) -> Iterator[_Statement]:
    forms = [form for form in parsed.forms if form != "?"]
    place = next((place for place, form in enumerate(forms) if form.lower() in _AUXILIARIES), None)
    if place is None or (place and not question_word) or _follows_its_subject(parsed, place + 1):
        return
    fronted, auxiliary, rest = forms[:place], forms[place].lower(), forms[place + 1 :]
    verbs = ["will" if auxiliary in (*_DO, "wo") else "can" if auxiliary == "ca" else auxiliary]
    if rest and rest[0].lower() in _NOT:
        verbs, rest = [*verbs, "not"], rest[1:]
    circumstance = bool(question_word) and _is_circumstance(fronted, question_word)
    if question_word:
        fronted[question_word - 1] = "Then" if circumstance else _stand_in(fronted, question_word)
    stranded = parsed.token(len(forms)).tag in _PREPOSITIONS
    longest = min(len(rest) - (auxiliary not in _BE or not question_word), _LONGEST_SUBJECT)
    for length in range(longest, 0, -1) if auxiliary in _BE else range(1, longest + 1):
        if rest[length - 1].lower() in _ARTICLES:
            continue
        clause = [*rest[:length], *verbs, *rest[length:]]
        if circumstance or not question_word:
            yield _Statement([*fronted, *clause, "."], len(fronted) + length + 1, question_word)
            continue
        after_verb = min(length + len(verbs) + 1, len(clause))
        after_verb += after_verb < len(clause) and clause[after_verb] in _PARTICLES
        last = stranded or question_word > 1 or (after_verb < len(clause) and clause[after_verb] in _ARTICLES)
        for gap in dict.fromkeys([len(clause), after_verb] if last else [after_verb, len(clause)]):
            words = [*clause[:gap], fronted[0].lower(), *fronted[1:], *clause[gap:], "."]
            yield _Statement(words, length + 1, gap + question_word)


def _follows_its_subject(parsed: Sentence, auxiliary: int) -> bool:
    """As in "What was repaired?" or "Who says that it is late?"."""
    if any(token.tag in ("VBD", "VBZ") for token in parsed.tokens[: auxiliary - 1]):
        return True
    following = [token.tag for token in parsed.tokens[auxiliary:] if token.tag not in ("RB", ".")]
    return following in ([], ["JJ"]) or following[0] in ("VB", "VBN", "VBG", "IN")


def _is_circumstance(fronted: Sequence[str], question_word: int) -> bool:
    asks = QUESTION_WORDS.get(fronted[question_word - 1].lower())
    return asks not in (Asks.THING, Asks.WHICH) and not MANY.intersection(fronted[question_word:])


def _stand_in(fronted: Sequence[str], question_word: int) -> str:
    word = fronted[question_word - 1].lower()
    if len(fronted) == question_word:
        return "someone" if word.startswith("who") else "something"
    return {"whose": "his", "how": "so"}.get(word, "the")


def _is_statement(sentence: Sentence, statement: _Statement) -> bool:
    """Whether it has one root, a verb at or after the auxiliary, and a subject made of all that is before."""
    tree, auxiliary = sentence.tree, statement.auxiliary
    root, *others = tree.children[ROOT]
    if others or root < auxiliary or not sentence.token(root).tag.startswith("VB"):
        return False
    subjects = [each for each in tree.children[root] if tree.edges[each] in ("nsubj", "nsubjpass", "expl")]
    if len(subjects) != 1 or not sentence.token(subjects[0]).tag.startswith(("N", "PRP", "EX", "DT")):
        return False
    first = statement.question_word + 1 if statement.question_word < auxiliary else 1
    if (
        any(form.lower() in _ARTICLES for form in sentence.forms[first:auxiliary])
        and "prep" not in tree.edges
    ):
        return False
    return all(subjects[0] in tree.path_to_root(node) for node in range(first, auxiliary))
