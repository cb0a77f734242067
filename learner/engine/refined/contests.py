"""The candidates for one fact type: each word that may begin a fact, with its options for each place."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from learner.engine.refined.kernels import COLUMNS
from learner.engine.refined.paths import Labels, Path, Paths
from learner.engine.refined.reading import Words
from mlf.inventory import FactType
from mlf.rules.features import drafted_arguments, place_label

_DISTANCES = (1, 2, 4, 8)
_LEAST_PRECISION = 0.01
_EMPTY, _NOTHING = 0, 1
# An option is wrong, right, or in a place whose right word no way reaches.
_WRONG, _RIGHT, _UNKNOWN = range(3)


class Way(NamedTuple):
    """How a place is filled: by a path, as in the draft, or not at all by a host with one of the `tags`."""

    place: int
    path: Path = ()
    tags: Labels = ()
    drafted: bool = False
    said: bool = True


class Bags:
    """Sets of conditions by number: none, the empty condition, two for each word, and those on pairs."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._bags = [[], [0], *chain.from_iterable(zip(words.atoms[1:], words.core[1:], strict=True))]
        self._links: dict[tuple[int, tuple[str, ...]], int] = {}

    def link(self, host: int, argument: int) -> int:
        key = max(-9, min(argument - host, 9)), self._words.drafted.get((host, argument), ())
        if key not in self._links:
            atoms = [("before" if key[0] > 0 else "after", "")]
            atoms += [("near", str(distance)) for distance in _DISTANCES if abs(key[0]) <= distance]
            self._links[key] = len(self._bags)
            self._bags.append([*map(self._words.number, atoms + [("drafted", label) for label in key[1]])])
        return self._links[key]

    def arrays(self) -> tuple[np.ndarray, np.ndarray]:
        starts = np.array([0, *accumulate(map(len, self._bags))])
        return starts, np.fromiter(chain.from_iterable(self._bags), np.int64)


class Contests:
    """The contests begin at `starts` among the `options`. Without a draft, `drafted_places` is None."""

    def __init__(
        self, fact_type: FactType, words: Words, paths: Paths, bags: Bags, drafted_places: int | None
    ) -> None:
        self.type, self._words, self._bags = fact_type, words, bags
        self.has_draft = drafted_places is not None
        gold = [tokens for name, tokens in words.gold if name == fact_type.name]
        self.arity = max([drafted_places or 0, *(len(tokens) - 1 for tokens in gold)])
        self.places = range(1, max(self.arity, 1) + 1)
        self.gold = {(*tokens, *[0] * (len(self.places) + 1 - len(tokens))) for tokens in gold}
        self.optional = {p for p in self.places if self.has_draft or any(not t[p] for t in self.gold)}
        self.host_tags = tuple(sorted({words.tags[tokens[0]] for tokens in gold}))
        self.ways: list[Way] = []
        self._covered, tags = words.covered(fact_type.name), set(self.host_tags)
        self._hosts = [word for word in self._covered if words.tags[word] in tags]
        self._offers: defaultdict[int, defaultdict[int, list[tuple[int, tuple[int, ...]]]]]
        self._offers = defaultdict(lambda: defaultdict(list))
        for place in self.places:
            self._offer_paths(place, paths)
        self._offer_unsaid()
        if self.has_draft:
            self._offer_draft()
        self._lay_out()

    def _offer(self, way: Way, matches: Sequence[tuple[int, ...]]) -> None:
        for match in matches:
            self._offers[match[0]][way.place].append((len(self.ways), match))
        self.ways.append(way)

    def _offer_paths(self, place: int, paths: Paths) -> None:
        counts = paths.counts[self.type.name, place]
        known = [path for path, count in counts.most_common() if count > 1 or len(path) <= 2]
        matches: list[list[tuple[int, ...]]] = [[] for _ in known]
        for number, match in paths.follow(self._hosts, known):
            matches[number].append(match)
        for path, found in zip(known, matches, strict=True):
            if counts[path] >= _LEAST_PRECISION * len(found):
                self._offer(Way(place, path), found)

    def _offer_unsaid(self) -> None:
        tags = self._words.tags
        for tag in Counter(tags[tokens[0]] for tokens in sorted(self.gold) if not tokens[1]):
            self._offer(Way(1, tags=(tag,), said=False), [(h, 0) for h in self._hosts if tags[h] == tag])

    def _offer_draft(self) -> None:
        covered = set(self._covered)
        draft = [key for key in self._words.draft if key[0] == self.type.name and key[1][0] in covered]
        arguments = drafted_arguments(draft)
        for place in range(1, self.arity + 1):
            label = place_label(self.type.name, place)
            self._offer(Way(place, drafted=True), [(h, a) for h, a, at in arguments if at == label])
        unsaid = [(tokens[0], 0) for _, tokens in draft if not any(tokens[1:2])]
        self._offer(Way(1, drafted=True, said=False), unsaid)

    def _lay_out(self) -> None:
        by_host = defaultdict(list)
        for tokens in sorted(self.gold):
            by_host[tokens[0]].append(tokens)
        rows: list[tuple[int, ...]] = []
        starts = [0]
        self.hosts: list[int] = []
        for host, offers in sorted(self._offers.items()):
            for place in self.optional - {1}:
                offers[place].append((-1, (host, 0)))
            if not all(offers[place] for place in self.places):
                continue
            for first in [[offer] for offer in offers[1]] if self.type.several else [offers[1]]:
                facts = [t for t in by_host[host] if not self.type.several or t[1] == first[0][1][-1]]
                rows.append((0, -1, host, bool(facts), _NOTHING, 2 * host, 2 * host + 1, *[0] * 6))
                for place in self.places:
                    rows += self._options(place, first if place == 1 else offers[place], facts)
                starts.append(len(rows))
                self.hosts.append(host)
        self.options = np.array(rows, np.int32).reshape(-1, COLUMNS)
        self.starts = np.array(starts)

    def _options(
        self, place: int, offers: list[tuple[int, tuple[int, ...]]], facts: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        reached = facts and any(match[-1] == facts[0][place] for _, match in offers)
        rows: list[tuple[int, ...]] = []
        for way, match in offers:
            host, word = match[0], match[-1]
            verdict = _WRONG
            if facts:
                verdict = _UNKNOWN if not reached else _RIGHT if word == facts[0][place] else _WRONG
            link = self._bags.link(host, word) if word else _EMPTY
            second = (2 * match[1], 2 * match[1] + 1) if len(match) > 2 else (_EMPTY, _EMPTY)
            last_but_one = 2 * match[-2] if len(match) > 3 else _EMPTY
            ends = 2 * host, 2 * host + 1, 2 * word, word and 2 * word + 1
            rows.append((place, way, word, verdict, _NOTHING, *ends, link, *second, last_but_one))
        return rows
