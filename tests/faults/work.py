"""What is under way when a fault strikes: saves and an import. Each can tell whether it came through."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from urllib.error import HTTPError

from annotator.reading import BATCH
from tests.annotator.samples import clauses
from tests.serving import wait_until

SAVING = 'INSERT INTO "annotator_gold"'
CONTENTS = [[], [{"type": "not", "identifiers": ["e-2"]}]]


class Saver:
    """Revises one sentence. Like the review page, it sends a save again until that is acknowledged."""

    def __init__(self, site, sentence):
        self.site = site
        self.sentence = sentence
        self.acknowledged = []
        self.unanswered = 0

    def save(self):
        version = self.acknowledged[-1] if self.acknowledged else 0
        content = CONTENTS[len(self.acknowledged) % 2]
        review = self.site.send("PUT", f"sentences/{self.sentence}/mlf/", version=version, content=content)
        assert len(review["gold"]["content"]) == len(content)
        self.acknowledged.append(review["version"])

    def save_until(self, enough):
        waiting = False
        while waiting or not enough.is_set():
            try:
                self.save()
                waiting = False
            except (OSError, HTTPException) as error:
                if isinstance(error, HTTPError) and error.code != 503:
                    raise
                self.unanswered += 1
                waiting = not enough.is_set()
                time.sleep(0.05)

    def stored(self):
        return self.site.sql(
            "SELECT r.id FROM annotator_revision r JOIN annotator_annotation a ON a.id = r.annotation_id "
            f"WHERE a.sentence_id = {self.sentence} ORDER BY r.id"
        )

    def check(self):
        """Every acknowledged save is there, once, and no other. The last is the gold."""
        assert self.stored() == self.acknowledged
        gold = self.site.sql(f"SELECT revision_id FROM annotator_gold WHERE sentence_id = {self.sentence}")
        assert gold == self.acknowledged[-1:]


@contextmanager
def saving_without_pause(savers):
    """Each has a save acknowledged before the block, and one after it."""
    enough = threading.Event()

    def wait_for_saves():
        wanted = [(saver, len(saver.acknowledged) + 2) for saver in savers]
        wait_until(
            lambda: (
                any(each.done() for each in running)
                or all(len(saver.acknowledged) >= number for saver, number in wanted)
            ),
            "everyone to save",
        )

    with ThreadPoolExecutor(len(savers)) as threads:
        running = [threads.submit(saver.save_until, enough) for saver in savers]
        try:
            wait_for_saves()
            yield
            wait_for_saves()
        finally:
            enough.set()
    for each in running:
        each.result()


class Import:
    """An import of two batches, held with the first one stored, or in its last transaction."""

    SENTENCES = 2 * BATCH
    MID_WAY = ('INTO "annotator_packedcolumn"', True)
    PUBLISHING = ('UPDATE "annotator_import"', False)

    def __init__(self, site, moment=MID_WAY):
        self.site = site
        self.name = f"dogs{next(site.numbers)}x"
        self.before = self._visible()
        self.trap = site.trap(*moment)
        self.job = site.upload(f"{self.name}.conllu", clauses(self.SENTENCES, verb=self.name).encode())
        self.worker = self.trap.wait()
        assert self._stored() == (BATCH if moment == self.MID_WAY else self.SENTENCES)

    def _visible(self):
        corpora = {corpus["name"]: corpus["sentences"] for corpus in self.site.call("corpora/")}
        return corpora, self.site.call("sentences/")["count"]

    def _stored(self):
        return self.site.sql(f"SELECT count(*) FROM annotator_sentence WHERE file = '{self.name}.conllu'")[0]

    def check_hidden(self):
        assert self._visible() == self.before

    def check_arrived_once(self):
        corpora, sentences = self.before
        assert self._visible() == (corpora | {self.name: self.SENTENCES}, sentences + self.SENTENCES)
        assert self._stored() == self.SENTENCES
