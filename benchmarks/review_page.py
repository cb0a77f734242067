"""How quick the review page is in Chromium, against `./run serve` with 100,000 sentences.

    ./run benchmark review_page TREEBANK FOLDER

The folder is seeded on the first run. A time runs from the key's event to the end of the work on the first
frame that shows its effect, and so includes the wait for that frame.
"""

import argparse
import shutil
import statistics
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from playwright.sync_api import CDPSession, Page, sync_playwright

from benchmarks.large_corpus import USER, large_corpus
from tests.serving import Server

if TYPE_CHECKING:
    from annotator.models import Corpus

PAUSE_MS = 300
EDIT = ("edit to frame", "x", "#review-graph")
NEXT = ("next sentence", "Enter", "#review-text")
WATCH = """selector => {
  window.shown = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - timeStamp);
        port2.postMessage(null);
      });
    });
    observer.observe(document.querySelector(selector), { childList: true, subtree: true });
  }, { once: true, capture: true }));
}"""
FETCH = "async url => { const t = performance.now(); await fetch(url); return performance.now() - t }"
REQUESTS = """performance.getEntriesByType("resource")
  .filter(({ name }) => name.includes("/api/")).map(({ duration }) => duration)"""


def busy_time(tools: CDPSession) -> float:
    """The processor time of the page's thread, in milliseconds, which other programs hardly change."""
    metrics = tools.send("Performance.getMetrics")["metrics"]
    return 1000 * float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))


def time_key(page: Page, tools: CDPSession, key: str, selector: str) -> dict[str, float]:
    page.wait_for_timeout(PAUSE_MS)
    page.evaluate(WATCH, selector)
    before = busy_time(tools)
    page.keyboard.press(key)
    return {"elapsed": page.evaluate("window.shown"), "processor": busy_time(tools) - before}


def measure(page: Page, url: str, queue: str, sentences: int) -> dict[str, list[float]]:
    times: dict[str, list[float]] = defaultdict(list)
    page.goto(url + queue)
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    for _ in range(sentences):
        has_facts = page.locator("#review-list .items .words").count()
        for name, key, selector in [EDIT, NEXT] if has_facts else [NEXT]:
            for clock, time in time_key(page, tools, key, selector).items():
                times[f"{name}, {clock}"].append(time)
    times["API calls meanwhile"] = page.evaluate(REQUESTS)
    for _ in range(10):
        times["finding the first without gold"].append(page.evaluate(FETCH, f"/api{queue}"))
    return times


def log_in(corpus: "Corpus") -> str:
    """A session's key. What earlier runs saved is no longer gold, so each run sees the same sentences."""
    from django.contrib.auth.models import User
    from django.test import Client

    from annotator.models import Draft, Gold

    user, client = User.objects.get(username=USER), Client()
    Gold.objects.filter(sentence__corpus=corpus, revision__annotation__annotator=user).delete()
    Draft.objects.filter(user=user).delete()
    corpus.queues.all().delete()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sentences", type=int, default=50, help="how many to correct and save")
    options = parser.parse_args()
    server = Server(options.folder.resolve(), {"RELEARN_AFTER": "1000000"})
    corpus = large_corpus(server.data, options.file)
    session = log_in(corpus)
    server.start()
    try:
        server.wait_until_healthy()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1400, "height": 900})
            page.context.add_cookies(
                [{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": server.url}]
            )
            queue = f"/projects/{corpus.project_id}/corpora/{corpus.pk}/mlf/next/"
            results = measure(page, server.url, queue, options.sentences)
    finally:
        server.stop()
    for name, times in results.items():
        high = statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"{name:32} median {statistics.median(times):5.1f} ms, 95% {high:5.1f} ms, of {len(times)}")


if __name__ == "__main__":
    main()
