"""A person at a queue, in terms of sentence numbers."""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import F

from annotator.annotations import save_annotation, standing, version_of
from annotator.models import Claim, Corpus
from annotator.queues.assignments import assign
from annotator.queues.claims import claim_next


@dataclass
class Person:
    user: User
    corpus: Corpus
    task: str = "mlf"

    def sentence(self, number):
        return self.corpus.sentences.get(number=number)

    def turn(self, after=None, without=()):
        keys = [self.sentence(number).pk for number in without]
        return claim_next(self.corpus, self.task, self.user, after and self.sentence(after), keys)

    def next(self, after=None, without=()):
        sentence = self.turn(after, without).sentence
        return sentence and sentence.number

    def save(self, number, content=()):
        sentence = self.sentence(number)
        version = version_of(standing(sentence, self.task, self.user))
        save_annotation(self.corpus.project, sentence, self.task, self.user, content, version=version)

    def work(self, most=100):
        """Saves what the queue gives, and lists it."""
        done = []
        while len(done) < most and (number := self.next()):
            self.save(number)
            done.append(number)
        return done

    @property
    def holds(self):
        return set(
            Claim.objects.filter(user=self.user, skipped=False).values_list("sentence__number", flat=True)
        )


def give(numbers, *people):
    corpus = people[0].corpus
    keys = corpus.sentences.filter(number__in=numbers).values_list("pk", flat=True)
    return assign(corpus.project, people[0].task, [each.user for each in people], keys, "Some")


def wait(minutes):
    Claim.objects.update(expires_at=F("expires_at") - timedelta(minutes=minutes))
