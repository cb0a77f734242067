"""Whether a word that someone asks for is the word of a token.

It is if it is the token's form or lemma, in any case. A verb's particles belong to it, wherever they stand:

>>> from mlf.facts import Fact, Identifier
>>> verb = Identifier("e", 2)
>>> facts = [Fact("part", (Identifier("r", 3), verb))]
>>> words = Words(["Es", "spielt", "ab"], ["es", "spielen", "ab"], facts)
>>> words.fit("abspielen", verb).name, words.fit("spielen", verb).name, words.fit("laufen", verb).name
('WHOLE', 'NEAR', 'NONE')

Where a corpus has no lemmas, words are compared by their Snowball stems in its language:

>>> Words(["Es", "wird", "abgespielt"], [], [], "german").fit("abspielen", Identifier("e", 3)).name
'WHOLE'
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

from mlf.conventions import EVENT, PARTICLE
from mlf.facts import Fact, Identifier

GERMAN = "german"
_FUNCTION_WORDS = {
    "english": "the of and is to with was that",
    GERMAN: "der die das und ist nicht von den dem ein eine werden wird",
    "dutch": "het een van niet zijn voor",
    "french": "le les et est une dans pour",
    "italian": "il di che della per non gli",
    "portuguese": "os uma não com ao em",
    "russian": "и в не на что с",
    "spanish": "el los las y una por",
    "swedish": "och att är på som inte",
}
# German writes these as one word with the verb, unless the verb is finite in a main clause.
_PREFIXES = (
    "ab an auf aus bei bereit da dabei dafür dagegen daher dahin dar davon dazu durch ein empor entgegen "
    "entlang fehl fern fest fort frei gegenüber heim her herab heran herauf heraus herbei herein herüber "
    "herum herunter hervor hin hinab hinauf hinaus hinein hinter hinweg hinzu hoch kennen klar leer los mit "
    "nach nahe nieder offen preis sicher stand statt still teil über überein um umher unter voll vor voran "
    "voraus vorbei vorweg wahr weg weiter wider wieder zu zurecht zurück zusammen zuvor"
)
_JOINED = [re.compile(rf"({prefix})[|#+]?(\w{{3,}})") for prefix in _PREFIXES.split()]
_INFIX = re.compile(r"ge(?=\w*[aeiouäöü]\w*(?:t|en)$)|zu(?=\w{3,}n$)")
_VERB_ENDING = re.compile(r"(?<=\w{3})e?t(?:e[nt]?|est)?$|(?<=e[lr])n$")
# Stemmers take accents off, so a stem's letter may stand for any of these in the word.
_LETTERS = {"a": "aäáàâ", "e": "eéèêëä", "i": "iíìîïy", "o": "oöóòô", "u": "uüúùû", "c": "cç", "е": "её"}
_REMEMBERED = 1 << 16


class Fit(IntEnum):
    """NEAR is the same verb with other particles."""

    NONE = 0
    NEAR = 1
    WHOLE = 2


class _Reading(NamedTuple):
    base: str
    particles: frozenset[str] = frozenset()


class Words:
    """The words of a sentence. `lemmas` may be empty. With a `language`, words also match by stem."""

    def __init__(
        self, forms: Sequence[str], lemmas: Sequence[str], facts: Iterable[Fact], language: str = ""
    ) -> None:
        self.forms = forms
        self.lemmas = lemmas
        self.language = language
        self._parts = [fact.tokens for fact in facts if fact.type == PARTICLE]

    def lemma(self, token: int) -> str:
        return (self.lemmas[token - 1] if self.lemmas else "") or self.forms[token - 1]

    def particles(self, token: int) -> list[int]:
        return sorted(part[0] for part in self._parts if token in part[1:])

    def fit(self, word: str, host: Identifier, *, bare: bool = False) -> Fit:
        """`bare` disregards the particles that are words of their own."""
        form, lemma = self.forms[host.token - 1], self.lemma(host.token)
        if host.sort != EVENT:
            return _plain_fit(word, form, lemma, self.language)
        apart = () if bare else self.particles(host.token)
        particles = frozenset(fold(self.forms[token - 1]) for token in apart)
        return _verb_fit(word, form, lemma, particles, self.language)


def fold(word: str) -> str:
    return lowered(" ".join(word.split()))


def lowered(text: str) -> str:
    return normalize("NFC", text.lower())


def whole_verb(lemma: str, particles: Sequence[str]) -> str:
    """How a dictionary writes it.

    >>> whole_verb("spielen", ["ab"]), whole_verb("abspielen", ["ab"]), whole_verb("pick", ["up"])
    ('abspielen', 'abspielen', 'pick up')
    """
    if len(particles) == 1 and (particle := fold(particles[0])) in _PREFIXES.split():
        return lemma if any(particle in each.particles for each in _readings(lemma)) else particle + lemma
    return " ".join([lemma, *particles])


def language_of(forms: Iterable[str]) -> str:
    """Snowball's name for the language whose function words are commonest here. English if none occur."""
    counts = Counter(map(fold, forms))
    return max(_FUNCTION_WORDS, key=lambda name: sum(counts[each] for each in _FUNCTION_WORDS[name].split()))


@lru_cache(maxsize=256)
def sieve(words: tuple[str, ...], language: str = "") -> re.Pattern[str]:
    """What is found in the lower-cased form or lemma of every token that fits one of the words."""
    bases = sorted({reading.base for word in words for reading in _readings(word)})
    endings = [r"\s+".join(map(re.escape, base.split())) + r"(?![^\W_])" for base in bases]
    return re.compile("|".join(endings + [_stem_sieve(word, language).pattern for word in words if language]))


@lru_cache(maxsize=256)
def _stem_sieve(word: str, language: str) -> re.Pattern[str]:
    stems = {_stem(fold(word), language)}.union(
        *(_verb_stems(each.base, language) for each in _readings(word))
    )
    trunks = {stem[:-1] if len(stem) > 2 and language != GERMAN else stem for stem in stems}
    shortest = sorted(trunk for trunk in trunks if not any(other in trunk for other in trunks - {trunk}))
    return re.compile("|".join("(?:ss|ß)".join(map(_any_accents, trunk.split("ss"))) for trunk in shortest))


def _any_accents(text: str) -> str:
    return "".join(f"[{_LETTERS[each]}]" if each in _LETTERS else re.escape(each) for each in text)


def _sifted(word: str, form: str, language: str) -> bool:
    """Stemmers have their exceptions. Asking this too makes the sieve's promise true of all of them."""
    return bool(language and _stem_sieve(word, language).search(lowered(form)))


@lru_cache(maxsize=_REMEMBERED)
def _plain_fit(word: str, form: str, lemma: str, language: str) -> Fit:
    if fold(word) in (fold(form), fold(lemma), *fold(lemma).split("|")):
        return Fit.WHOLE
    alike = _sifted(word, form, language) and _stem(fold(word), language) == _stem(fold(form), language)
    return Fit.WHOLE if alike else Fit.NONE


@lru_cache(maxsize=_REMEMBERED)
def _verb_fit(word: str, form: str, lemma: str, particles: frozenset[str], language: str) -> Fit:
    # A fact shows its verb's form without the particles, and must be found as it is shown.
    if fold(word) == fold(form) != fold(lemma):
        return Fit.WHOLE
    by_stem = _sifted(word, form, language)
    return max(
        (
            Fit.WHOLE if asked.particles == own.particles | particles else Fit.NEAR
            for asked in _readings(word)
            for own in (*_readings(form), *_readings(lemma))
            if asked.base == own.base
            or (by_stem and _verb_stems(asked.base, language) & _verb_stems(own.base, language))
        ),
        default=Fit.NONE,
    )


@lru_cache(maxsize=_REMEMBERED)
def _readings(word: str) -> tuple[_Reading, ...]:
    """The word as it is, and each way to take it for a verb with particles."""
    word = fold(word)
    readings = [_Reading(word)]
    verb, *particles = word.replace("_", " ").split() or [word]
    if particles:
        readings.append(_Reading(verb, frozenset(particles)))
    joined = filter(None, (prefix.fullmatch(verb) for prefix in _JOINED))
    return (*readings, *(_Reading(each[2], frozenset([each[1], *particles])) for each in joined))


def _verb_stems(word: str, language: str) -> set[str]:
    """Snowball's German is made for nouns and adjectives: it leaves "spielt" and "gespielt" as they are."""
    if language != GERMAN:
        return {_stem(word, language)}
    spellings = {word, word[2:]} if _INFIX.match(word) else {word}
    return {_stem(each, language) for one in spellings for each in (one, _VERB_ENDING.sub("", one))}


@lru_cache(maxsize=_REMEMBERED)
def _stem(word: str, language: str) -> str:
    return str(_stemmer(language).stem(word)) or word


@cache
def _stemmer(language: str) -> Any:
    from nltk.stem.snowball import SnowballStemmer

    return SnowballStemmer(language)
