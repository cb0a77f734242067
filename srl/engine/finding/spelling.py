"""How a corpus spells its senses, so that a lemma it never had gets one of the same kind.

>>> uses = [Use("play", "play.01"), Use("elect", "elect.01"), Use("act", "act.02"), Use("action", "act.02")]
>>> spelling = learn([*uses, Use("give", "give_up.01", (("prt", "up"),))])
>>> spelling.build("hum"), spelling.build("election"), spelling.build("mop", [("obj", "it"), ("prt", "up")])
('hum.01', 'elect.01', 'mop_up.01')
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os.path import commonprefix
from typing import NamedTuple

# A lemma and a sense are of one word family if they begin with so many of the same letters.
_LEAST_STEM = 3
# What is usual for an ending is learnt from no fewer lemmas than this.
_LEAST_LEMMAS = 3
_ENDING_SIZES = (5, 4, 3, 2)


class Use(NamedTuple):
    """A predicate in training, with the relation and lemma of each child."""

    lemma: str
    sense: str
    children: tuple[tuple[str, str], ...] = ()


class Spelling(NamedTuple):
    """A sense is a stem and a `number`. `known` has each stem's commonest sense.

    `rewrites` turn a lemma's ending into a stem's, commonest first, and `usual` has the one for each
    ending, should none give a known stem. `particles` has, for each relation that marks one,
    whether the particle comes first in a stem, and what joins it to the lemma.
    """

    number: str
    has_stem: bool
    known: dict[str, str]
    rewrites: list[tuple[str, str]]
    usual: dict[str, tuple[str, str]]
    particles: dict[str, tuple[bool, str]]

    def build(self, lemma: str, children: Iterable[tuple[str, str]] = ()) -> str:
        if not self.has_stem:
            return self.number
        for relation, particle in children:
            if relation in self.particles:
                leads, joiner = self.particles[relation]
                stem = joiner.join((particle, lemma) if leads else (lemma, particle))
                return self.known.get(stem, stem + self.number)
        stems = (lemma.removesuffix(old) + new for old, new in self.rewrites if lemma.endswith(old))
        if known := next((self.known[stem] for stem in stems if stem in self.known), None):
            return known
        old, new = next((self.usual[end] for end in _endings(lemma) if end in self.usual), ("", ""))
        return lemma.removesuffix(old) + new + self.number


def learn(uses: Sequence[Use]) -> Spelling:
    """Each distinct sense counts once, as new lemmas are more like the rare ones than the common."""
    parts = {sense: split(sense) for sense, _ in Counter(use.sense for use in uses).most_common()}
    kinds = dict.fromkeys((use.lemma, use.sense) for use in uses)
    numbers = Counter(parts[sense][1] for _, sense in kinds)
    rewrites = Counter(rewrite for lemma, sense in kinds for rewrite in _rewrites(lemma, parts[sense][0]))
    return Spelling(
        number=max(numbers, key=numbers.__getitem__, default=""),
        has_stem=any(stem for stem, _ in parts.values()),
        known={stem: sense for sense, (stem, _) in reversed(parts.items())},
        rewrites=[rewrite for rewrite, _ in rewrites.most_common()],
        usual=_usual_rewrites((lemma, parts[sense][0]) for lemma, sense in kinds),
        particles=_particles((use, parts[use.sense][0]) for use in dict.fromkeys(uses)),
    )


def split(sense: str) -> tuple[str, str]:
    stem, dot, number = sense.rpartition(".")
    if dot:
        return stem, dot + number
    stem = sense.rstrip("0123456789")
    return stem, sense.removeprefix(stem)


def _rewrites(lemma: str, stem: str) -> Iterator[tuple[str, str]]:
    shared = len(commonprefix([lemma, stem]))  # noqa: RUF071 (letters, not folders)
    if lemma == stem or (shared >= _LEAST_STEM and shared < len(lemma)):
        yield lemma[shared:], stem[shared:]


def _endings(lemma: str) -> list[str]:
    return [lemma[-size:] for size in _ENDING_SIZES if len(lemma) >= size + _LEAST_STEM - 1]


def _usual_rewrites(stems: Iterable[tuple[str, str]]) -> dict[str, tuple[str, str]]:
    seen: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for lemma, stem in dict.fromkeys(stems):
        for old, new in _rewrites(lemma, stem):
            for ending in _endings(lemma):
                seen[ending][old, new] += ending.endswith(old)
    commonest = {ending: rewrites.most_common(1)[0] for ending, rewrites in seen.items()}
    return {ending: rewrite for ending, (rewrite, count) in commonest.items() if count >= _LEAST_LEMMAS}


def _particles(stems: Iterable[tuple[Use, str]]) -> dict[str, tuple[bool, str]]:
    """The relations whose children are a part of the stem more often than not."""
    seen: Counter[str] = Counter()
    joins: defaultdict[str, Counter[tuple[bool, str]]] = defaultdict(Counter)
    for (lemma, _, children), stem in stems:
        for relation, child in children:
            seen[relation] += 1
            joiner_size = len(stem) - len(lemma) - len(child)
            for leads, (first, last) in enumerate([(lemma, child), (child, lemma)]):
                if joiner_size in (0, 1) and stem.startswith(first) and stem.endswith(last):
                    joins[relation][bool(leads), stem[len(first) :][:joiner_size]] += 1
    return {
        relation: ways.most_common(1)[0][0]
        for relation, ways in joins.items()
        if 2 * ways.total() > seen[relation]
    }
