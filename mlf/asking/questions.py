"""From a parsed question to fact patterns: a starter set gives its facts, and its question word a variable.

>>> from treebank.sentence import Token
>>> from treebank.tree import Tree
>>> tokens = (Token("Wer", "wer", "PWS"), Token("ruft", "rufen", "VVFIN"), Token("an", "an", "PTKVZ"))
>>> question = Sentence("1", tokens, Tree((-1, 2, 0, 2), ("", "sb", "ROOT", "svp")))
>>> from mlf.patterns import render_pattern
>>> [render_pattern(each, DEFAULT_INVENTORY) for each in patterns_of(Parsed(question, 1), "de")]
['evt(anrufen,E,[?X])']
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, count
from unicodedata import normalize

from mlf import conventions as types
from mlf import rules, starters
from mlf.asking import english, german, vocabulary
from mlf.asking.implied import is_among, is_modal
from mlf.asking.parses import PREPOSITION_TAGS, Parsed, Parser
from mlf.asking.vocabulary import Asks
from mlf.facts import Fact, Identifier
from mlf.inventory import DEFAULT_INVENTORY
from mlf.patterns.goals import MAX_GOALS, Goal, Pattern
from mlf.patterns.words import Words, fold, whole_verb
from treebank.errors import WorkbenchError
from treebank.sentence import Sentence
from treebank.tree import ROOT

LANGUAGES = {"de": "German", "en": "English"}
MOST_READINGS = 4
_OPENINGS = {
    "was für eine": "welche",
    "was für ein": "welches",
    "was für ein(e[mnr])": r"welch\1",
    "was für": "welche",
    "(at )?what time": "when",
    "um wie ?viel uhr": "wann",
    "(who|what|where|when)'s": r"\1 is",
}
_LETTERS = {types.EVENT: "EFG", types.REIFIER: "PQR", "i": "XYZUVW"}

Lexicon = Mapping[str, Sequence[str]]
"""For a folded form or lemma, the lemmas that the corpus has for it."""


def language_of_question(text: str) -> str:
    """German, where the words tell nothing: "Was" opens more German questions than English ones."""
    words = re.findall(r"\w+", text.lower())
    return max(LANGUAGES, key=lambda code: sum(word in vocabulary.TELLTALES[code] for word in words))


def tidied(text: str) -> str:
    """As parsers know questions, and with one word for a question phrase.

    >>> tidied("was für ein  Band läuft"), tidied("At what time is it?"), tidied("Who’s there?!")
    ('Welches Band läuft?', 'When is it?', 'Who is there?')
    """
    printable = (each if each.isprintable() else " " for each in normalize("NFC", text).replace("’", "'"))
    text = " ".join("".join(printable).split()).rstrip("?!. ")
    for opening, plainer in _OPENINGS.items():
        text = re.sub(rf"(?i)^(?:{opening})\b", plainer, text)
    return f"{text[:1].upper()}{text[1:]}?"


def understand(question: Sentence, language: str, parse: Parser, lexicon: Lexicon) -> list[Pattern]:
    """What the question may mean, the likeliest first."""
    readings = (german if language == "de" else english).readings(question, parse)
    found = [pattern for each in readings for pattern in patterns_of(each, language, lexicon)]
    if not found:
        raise WorkbenchError(
            "The question was not understood. Ask with a verb and one question word at the start, "
            "or write it as facts."
        )
    found.sort(key=_loose_goals)
    found = [each for each in dict.fromkeys(found) if _loose_goals(each) == _loose_goals(found[0])]
    if len(found[0].goals) > MAX_GOALS:
        raise WorkbenchError(f"The question makes more than {MAX_GOALS} facts. Ask a shorter one.")
    return [each for each in found if len(each.goals) <= MAX_GOALS][:MOST_READINGS]


def patterns_of(parsed: Parsed, language: str, lexicon: Lexicon | None = None) -> list[Pattern]:
    """There are several if it asks for a preposition's object, which the verb may govern or not."""
    facts = [each.fact for each in _interpreter(language).interpret(parsed.sentence)]
    return list(dict.fromkeys(_Question(parsed, facts, lexicon or {}).patterns()))


@cache
def _interpreter(language: str) -> rules.Interpreter:
    return rules.Interpreter(rules.parse(starters.text(f"spacy-{language}")))


def _loose_goals(pattern: Pattern) -> int:
    """Those that share no variable with another, which is the mark of a bad parse."""
    uses = Counter(name for goal in pattern.goals for name in set(goal.variables))
    return sum(all(uses[name] == 1 for name in goal.variables) for goal in pattern.goals[1:])


class _Question:
    def __init__(self, parsed: Parsed, facts: list[Fact], lexicon: Lexicon) -> None:
        self.sentence, self.token = parsed
        self.lexicon = lexicon
        self.words = Words(self.sentence.forms, [token.lemma for token in self.sentence.tokens], facts)
        self.word = self.sentence.forms[self.token - 1].lower() if self.token else ""
        self.given: dict[int, tuple[str, ...]] = {}
        """The words of hosts for which the token's own will not do."""
        self.facts = self._needed(facts)

    def patterns(self) -> Iterator[Pattern]:
        if not self.facts:
            return
        for facts, asked in self._asking():
            pattern = self._pattern(facts, asked)
            if any(goal.words for goal in pattern.goals) and (pattern.asked or not self.token):
                yield pattern

    def _needed(self, facts: list[Fact]) -> list[Fact]:
        """Without what an answer need not repeat, and with the main predicate first."""
        modals = {fact.identifiers[0]: fact.identifiers[1] for fact in facts if is_modal(fact)}
        needed = []
        for fact in facts:
            first = fact.identifiers[0]
            empty = is_among(first, self.words, vocabulary.REFLEXIVES | vocabulary.ANYONE)
            merged = fact.type == types.PARTICLE and any(
                e and e.sort == types.EVENT for e in fact.identifiers
            )
            hosted = bool(DEFAULT_INVENTORY[fact.type].host)
            unasked = hosted and fact.tokens[0] == self.token
            if not (fact.type == types.HOLDS or is_modal(fact) or empty or merged or unasked):
                needed.append(Fact(fact.type, tuple(modals.get(each, each) for each in fact.identifiers)))
        return sorted(needed, key=self._rank)

    def _rank(self, fact: Fact) -> tuple[bool, int, int]:
        depth = len(list(self.sentence.tree.path_to_root(fact.tokens[0])))
        predicative = self.sentence.tree.edges[fact.tokens[0]] in ("pd", "acomp")
        is_predicate = fact.type == types.VERB or (fact.type == types.PROPERTY and predicative)
        return not is_predicate, depth if is_predicate else 0, fact.tokens[0]

    def _asking(self) -> Iterator[tuple[list[Fact], Identifier | None]]:
        asks = vocabulary.QUESTION_WORDS.get(self.word)
        following = self.sentence.forms[self.token : self.token + 1]
        if not self.token:
            yield self.facts, None
        elif asks is None:
            self.given[self.token] = (vocabulary.PREPOSITION_OF[self.word],)
            answer = Identifier("i", self.token)
            phrase = (Identifier(types.REIFIER, self.token), self.facts[0].identifiers[0], answer)
            yield from self._with_object([*self.facts, Fact(types.PREPOSITION, phrase)], answer)
        elif asks is Asks.HOW and vocabulary.MANY.intersection(following):
            self.given[self.token + 1] = ()
            yield self.facts, self._identifier(self.token + 1)
        elif asks in (Asks.THING, Asks.WHICH):
            noun = self.sentence.tree.parents[self.token]
            determines = self.sentence.tree.edges[self.token] in ("nk", "det") and noun > self.token
            yield from self._with_object(self.facts, self._identifier(noun if determines else self.token))
        else:
            yield self._with_circumstance(asks), Identifier("i", self.token)

    def _identifier(self, token: int) -> Identifier | None:
        identifiers = (each for fact in self.facts for each in fact.identifiers)
        return next((each for each in identifiers if each and each.token == token != ROOT), None)

    def _with_object(
        self, facts: list[Fact], asked: Identifier | None
    ) -> Iterator[tuple[list[Fact], Identifier | None]]:
        yield facts, asked
        verb, *others = facts
        if asked and asked in verb.identifiers[2:] and (preposition := self._preposition_above(asked.token)):
            kept = tuple(each for each in verb.identifiers if each != asked)
            phrase = Fact(types.PREPOSITION, (Identifier(types.REIFIER, preposition), kept[0], asked))
            yield [Fact(verb.type, kept), *(each for each in others if each != phrase), phrase], asked
        for fact in others:
            if (verb.type, fact.type) == (types.VERB, types.PREPOSITION) and fact.identifiers[-1] == asked:
                event, rest = verb.identifiers[0], [each for each in others if each != fact]
                yield [verb, *rest, Fact(fact.type, (fact.identifiers[0], event, asked))], asked
                yield [Fact(verb.type, (event, *(verb.identifiers[1:] or [None]), asked)), *rest], asked

    def _preposition_above(self, token: int) -> int:
        parent = self.sentence.tree.parents[token]
        return parent if self.sentence.category(parent) in PREPOSITION_TAGS else 0

    def _with_circumstance(self, asks: Asks) -> list[Fact]:
        facts, main = self.facts, self.facts[0].identifiers
        # "Where is the socket?" is answered by whatever verb says where it lies.
        if asks in (Asks.WHERE, Asks.WHEN) and is_among(main[0], self.words, vocabulary.COPULAS) and main[1:]:
            facts, main = facts[1:], main[1:]
        return [*facts, Fact(asks.value, (main[0], Identifier("i", self.token)))]

    def _pattern(self, facts: list[Fact], asked: Identifier | None) -> Pattern:
        uses = Counter(each for fact in facts for each in fact.identifiers if each)
        shared = [each for each in uses if uses[each] > 1 or each == asked or each.sort == types.EVENT]
        letters = {sort: _names(_LETTERS[sort]) for sort in _LETTERS}
        names: dict[Identifier | None, str] = {each: next(letters[each.sort]) for each in shared}
        goals = [
            Goal(fact.type, tuple(map(names.get, fact.identifiers)), self._words(fact)) for fact in facts
        ]
        return Pattern(tuple(goals), (names[asked],) if asked in names else ())

    def _words(self, fact: Fact) -> tuple[str, ...]:
        token = fact.tokens[0]
        if fact.type not in DEFAULT_INVENTORY or not DEFAULT_INVENTORY[fact.type].host:
            return ()
        lemmas = self.given[token] if token in self.given else self._lemmas(token)
        if fact.type == types.VERB:
            particles = [self.words.forms[each - 1] for each in self.words.particles(token)]
            lemmas = tuple(whole_verb(lemma, particles) for lemma in lemmas)
        if fact.type == types.PREPOSITION and self.sentence.token(token).tag not in ("IN", "TO"):
            lemmas = tuple(each for one in lemmas for each in (one, *vocabulary.CONTRACTIONS.get(one, ())))
        return tuple({fold(each): each for each in lemmas}.values())

    def _lemmas(self, token: int) -> tuple[str, ...]:
        """The corpus knows best how it lemmatises a form. A guess that it lacks gives way to its own."""
        form, guess = self.words.forms[token - 1], self.words.lemma(token)
        known = self.lexicon.get(fold(form), ())
        rivalled = fold(guess) not in self.lexicon and any(fold(each) != fold(form) for each in known)
        return tuple(known) if rivalled else (guess, *(each for each in known if fold(each) != fold(guess)))


def _names(letters: str) -> Iterator[str]:
    return chain(letters, (f"{letters[0]}{number}" for number in count(2)))
