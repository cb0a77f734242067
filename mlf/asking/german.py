"""The ways to read a German question.

"Was braucht das Gerät?" does not show which is the subject, and parsers, which learn from newspapers, often
give such a question two subjects or two objects. So its noun phrases get their functions afresh, in every way
that their case allows. The question is also parsed as a statement, which in German has the same order.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from mlf.asking.parses import Parsed, Parser, find_question_word, with_token
from mlf.asking.vocabulary import PREPOSITION_OF
from treebank.sentence import Sentence
from treebank.tree import ROOT

SUBJECT, OBJECT, DATIVE, PREDICATIVE = FUNCTIONS = ("sb", "oa", "da", "pd")
_CASES = {
    word: functions
    for words, functions in {
        "wer er ich du wir man jemand": {SUBJECT, PREDICATIVE},
        "der welcher dieser einer": {SUBJECT, PREDICATIVE, DATIVE},
        "wen ihn mich dich einen keinen": {OBJECT},
        "den welchen diesen sich uns euch": {OBJECT, DATIVE},
        "wem ihm ihnen mir dir dem einem keinem welchem diesem": {DATIVE},
        "was das die ein eine kein keine welche welches es sie": {SUBJECT, PREDICATIVE, OBJECT},
    }.items()
    for word in words.split()
}
_PRONOUNS = ("wer", "wen", "wem", "was")
_STAND_INS = {"wer": "er", "wen": "ihn", "wem": "ihm", "was": "das", "wessen": "sein", "wie": "so"}
_NOMINAL = ("NN", "NE", "PWS", "PPER", "PRF", "PIS", "PDS")
_MOST_PHRASES = 3


def readings(parsed: Sentence, parse: Parser) -> list[Parsed]:
    """The likeliest first."""
    question_word = find_question_word(parsed)
    if not question_word:
        return _with_functions(parsed, 0)
    forms, word = [*parsed.forms[:-1], "."], parsed.forms[question_word - 1]
    forms[question_word - 1] = _stand_in(word.lower())
    (statement,) = parse([[forms[0].capitalize(), *forms[1:]]])
    # The tagger takes a capitalised "Wem" for a name.
    tag = "PWS" if word.lower() in _PRONOUNS else parsed.token(question_word).tag
    trees = [with_token(each, question_word, form=word, tag=tag) for each in (parsed, statement)]
    trees.sort(key=lambda each: not each.token(each.tree.children[ROOT][0]).tag.endswith("FIN"))
    return [reading for each in trees for reading in _with_functions(each, question_word)]


def _stand_in(word: str) -> str:
    """What a statement has in its place: "dieses" for "welches", "daraus" for "woraus"."""
    if word in PREPOSITION_OF:
        return f"da{word[2:]}"
    return word.replace("welch", "dies") if word.startswith("welch") else _STAND_INS.get(word, "dort")


def _with_functions(sentence: Sentence, question_word: int) -> list[Parsed]:
    verbs = _verbs(sentence)
    if (
        len(verbs) > 1
        and sentence.token(verbs[-1]).tag.endswith("PP")
        and _has(sentence, verbs[:-1], "werden")
    ):
        return [Parsed(_with_agent(sentence, verbs), question_word)]
    phrases = [
        node
        for node, token in enumerate(sentence.tokens, 1)
        if sentence.tree.parents[node] in verbs
        and sentence.tree.edges[node] in FUNCTIONS
        and token.tag in _NOMINAL
    ]
    ways = _ways(sentence, phrases, copula=_has(sentence, verbs[-1:], "sein"))
    relabelled = [
        _attached(
            sentence, {node: (verbs[0 if function == SUBJECT else -1], function) for node, function in way}
        )
        for way in ways
    ]
    return [Parsed(each, question_word) for each in relabelled or [sentence]]


def _verbs(sentence: Sentence) -> list[int]:
    """From the finite verb down through auxiliaries and modals."""
    tree = sentence.tree
    verbs = [tree.children[ROOT][0]]
    while sentence.token(verbs[-1]).tag.startswith(("VA", "VM")):
        below = [each for each in tree.children[verbs[-1]] if tree.edges[each] == "oc"]
        if not below:
            break
        verbs.append(below[0])
    return verbs


def _has(sentence: Sentence, verbs: Sequence[int], lemma: str) -> bool:
    return any(sentence.token(verb).lemma.lower() == lemma for verb in verbs)


def _with_agent(sentence: Sentence, verbs: Sequence[int]) -> Sentence:
    agents = [
        node
        for node, form in enumerate(sentence.forms, 1)
        if form.lower() in ("von", "vom") and sentence.tree.parents[node] in verbs
    ]
    return _attached(sentence, dict.fromkeys(agents[:1], (verbs[-1], "sbp")))


def _ways(sentence: Sentence, phrases: list[int], *, copula: bool) -> list[list[tuple[int, str]]]:
    if not 1 < len(phrases) <= _MOST_PHRASES:
        return []
    functions = (SUBJECT, PREDICATIVE) if copula else (SUBJECT, OBJECT, DATIVE)
    ways = [
        list(zip(phrases, each, strict=True))
        for each in permutations(functions, len(phrases))
        if SUBJECT in each
    ]
    allowed = [way for way in ways if all(function in _functions(sentence, node) for node, function in way)]
    return sorted(allowed, key=lambda way: _oddness(sentence, way))


def _functions(sentence: Sentence, node: int) -> set[str]:
    markers = (sentence.token(each).form.lower() for each in (node, *sentence.tree.children[node][:1]))
    return next((_CASES[each] for each in markers if each in _CASES), set(FUNCTIONS))


def _oddness(sentence: Sentence, way: list[tuple[int, str]]) -> tuple[bool, bool, int]:
    """Datives are rare and "was" is seldom the subject beside a noun. Beyond that, the parser is believed."""
    return (
        any(function == DATIVE and sentence.tree.edges[node] != DATIVE for node, function in way),
        any(function == SUBJECT and sentence.token(node).form.lower() == "was" for node, function in way),
        sum(sentence.tree.edges[node] != function for node, function in way),
    )


def _attached(sentence: Sentence, changes: dict[int, tuple[int, str]]) -> Sentence:
    parents, edges = list(sentence.tree.parents), list(sentence.tree.edges)
    for node, (parent, edge) in changes.items():
        parents[node], edges[node] = parent, edge
    return replace(sentence, tree=replace(sentence.tree, parents=tuple(parents), edges=tuple(edges)))
