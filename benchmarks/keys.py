"""How many keys does a correction take?

    ./run benchmark keys TREES GOLD.mlf [--corrections 50]

The starter set's suggestions are corrected into the gold on the review page, in Chromium, from left to right
in sentences taken at random. Every key is pressed and counted, those that lead to the fact too, and what is
saved is checked. The usual corrections are deleting a fact and moving one argument.
"""

import argparse
import os
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.replay import open_database

if TYPE_CHECKING:
    from django.contrib.auth.models import User

Key = tuple[str, tuple[int, ...]]
"""A fact's type and tokens."""
DELETE, MOVE, ADD = "delete a fact", "move an argument", "add a fact"
PLACE_KEYS = "asdf"


class Typist:
    """Reads the page as a person would, and takes the shortest way that it shows."""

    def __init__(self, page: Page, hosted: set[str]) -> None:
        self.page, self.hosted, self.pressed = page, hosted, 0

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
        self.pressed += len(keys)

    def facts(self, which: str = "li") -> list[Key]:
        rows = self.page.locator(f"#review-list .items {which}")
        keys = map(str.split, rows.evaluate_all("rows => rows.map(row => row.dataset.item)"))
        return [(name, tuple(0 if each == "_" else int(each) for each in tokens)) for name, *tokens in keys]

    def go_to(self, fact: Key, place: int | None = None) -> None:
        """With a place, any row of the word will do from which the place's key finds the fact."""
        facts, doubtful, selected = self.facts(), self.facts(".doubtful"), self.facts("[aria-current]")
        own = [each for each in facts if each[1][0] == fact[1][0]]
        goals = [fact]
        if place is not None and next(each for each in own if self._places(each) > place) == fact:
            goals += [each for each in own if self._places(each) <= place]
        ways = [[*str(fact[1][0]), *["ArrowDown"] * own.index(goal)] for goal in goals]
        for start in map(facts.index, selected):
            ahead = [each for each in facts[start + 1 :] if each in doubtful]
            ways += [["j"] * (ahead.index(goal) + 1) for goal in goals if goal in ahead]
            steps = (facts.index(goal) - start for goal in goals)
            ways += [["ArrowDown"] * step + ["ArrowUp"] * -step for step in steps]
        self.press(*min(ways, key=len))

    def _places(self, fact: Key) -> int:
        return len(PLACE_KEYS) if fact[0] == "evt" else len(fact[1]) - (fact[0] in self.hosted)

    def pick(self, token: int) -> None:
        if not token:
            self.press("Space")
        elif letter := self.page.locator(f"#review-text [data-token='{token}']").get_attribute("data-key"):
            self.press(letter)
        else:
            self.press(*str(token), "Enter")

    def delete(self, fact: Key) -> None:
        self.go_to(fact)
        self.press("x")

    def move(self, fact: Key, index: int, token: int) -> None:
        place = index - (fact[0] in self.hosted)
        self.go_to(fact, place)
        self.press(PLACE_KEYS[place])
        self.pick(token)

    def add(self, fact: Key) -> None:
        name, (host, *arguments) = fact
        if self.page.locator("#review-text .cursor").get_attribute("data-token") != str(host):
            self.press(*str(host))
        self.press("n")
        entry = self.page.locator("#review-menu button", has=self.page.get_by_text(name, exact=True))
        self.press(entry.get_attribute("data-key") or "")
        while self.page.locator(".picking").count():
            self.pick(arguments.pop(0) if arguments else 0)

    def correct(self, gold: set[Key]) -> Iterator[tuple[str, int]]:
        """Each correction's kind and keys, until the page shows the gold."""
        while differing := gold.symmetric_difference(shown := self.facts()):
            before = self.pressed
            first = min(differing, key=lambda fact: (fact[1][0], fact in gold, fact))
            rivals = sorted(
                each for each in differing & gold if (each[0], each[1][0]) == (first[0], first[1][0])
            )
            if first in gold:
                kind = ADD
                self.add(first)
            elif rivals:
                kind = MOVE
                pairs = enumerate(zip_longest(first[1], rivals[0][1], fillvalue=0))
                self.move(first, *next((index, right) for index, (wrong, right) in pairs if wrong != right))
            else:
                kind = DELETE
                self.delete(first)
            if self.facts() == shown:
                raise SystemExit(f"The keys failed to {kind}: {first} at {self.page.url}")
            yield kind, self.pressed - before


@contextmanager
def browsing(user: "User") -> Iterator[Page]:
    """A laptop's window, logged in at a server on the open database."""
    from django.conf import settings
    from django.test import Client
    from django.test.testcases import LiveServerThread

    # Django takes Playwright's event loop for async code, and would refuse our own queries.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    server = LiveServerThread("127.0.0.1", static_handler=lambda application: application)  # type: ignore[arg-type]
    server.daemon = True
    server.start()
    server.is_ready.wait()
    site, client = f"http://127.0.0.1:{server.port}", Client()
    client.force_login(user)
    cookie = client.cookies[settings.SESSION_COOKIE_NAME]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(viewport={"width": 1366, "height": 768}, base_url=site)
        context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": site}])
        yield context.new_page()
    server.terminate()


def count_keys(trees: Path, gold_file: Path, starter: str, wanted: int) -> dict[str, list[int]]:
    """Ends with the sentence in which the usual corrections reach `wanted`."""
    from django.contrib.auth.models import User

    from annotator.annotations import current_gold
    from annotator.review.state import review_url
    from annotator.schemes import inventory_of
    from annotator.stored import decode_facts
    from benchmarks import simulation

    corpus, gold = simulation.set_up(trees, gold_file, starter)
    assert corpus.project
    hosted = {name for name, each in inventory_of(corpus.project).items() if each.host}
    counts = defaultdict(list)
    with browsing(User.objects.get(username=simulation.ANNOTATOR)) as page:
        for sentence in (each for each in simulation.shuffled(corpus) if each.pk in gold):
            page.goto(review_url(sentence, "mlf"))
            page.locator("#review-graph svg").wait_for()
            right = {fact.key for fact in gold[sentence.pk].covered(gold[sentence.pk].facts)}
            for kind, keys in Typist(page, hosted).correct(right):
                counts[kind].append(keys)
            page.keyboard.press("Control+s")
            expect(page.locator("#review-status")).to_contain_text("Saved by")
            saved = current_gold(sentence, "mlf")
            if not saved or {fact.key for fact in decode_facts(saved.revision.content)} != right:
                raise SystemExit(f"What was saved is not the gold: {page.url}")
            if len(counts[DELETE]) + len(counts[MOVE]) >= wanted:
                break
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trees", type=Path)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--starter", default="spacy-en")
    parser.add_argument("--corrections", type=int, default=50, help="how many usual ones to make")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="keys-") as folder:
        open_database(folder)
        counts = count_keys(options.trees, options.gold, options.starter, options.corrections)
    for kind, keys in {**counts, "usual": counts[DELETE] + counts[MOVE]}.items():
        if keys:
            print(f"{kind:<18}{len(keys):>4} times, {mean(keys):.2f} keys")


if __name__ == "__main__":
    main()
