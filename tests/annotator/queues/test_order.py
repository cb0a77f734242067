from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from annotator.models import Setup, SuggestionSet
from annotator.queues.order import informative_order
from annotator.queues.ranking import rank_where_due
from annotator.rounds import set_plan
from annotator.suggestions import store_suggestions

SENTENCES = st.lists(st.tuples(st.sampled_from(["train", "train", "dev", "test"]), st.floats(0, 1)))


def rated(sentences):
    return [(number, split, [["evt", [1], sure]]) for number, (split, sure) in enumerate(sentences)]


@given(SENTENCES)
def test_every_stretch_from_the_start_has_each_split_at_its_rate(sentences):
    order, totals = informative_order(rated(sentences)), Counter(split for split, _ in sentences)
    assert sorted(order) == list(range(len(sentences)))
    for length in range(len(order)):
        seen = Counter(sentences[number][0] for number in order[:length])
        assert all(abs(seen[split] - length * total / len(order)) <= 1.5 for split, total in totals.items())


@given(SENTENCES)
def test_confidence_has_no_say_in_the_order_of_dev_and_test(sentences):
    def held_out(rows):
        return [number for number in informative_order(rated(rows)) if rows[number][0] != "train"]

    opposite = [(split, 1 - sure) for split, sure in sentences]
    for split in ("dev", "test"):
        first, second = ([n for n in held_out(rows) if rows[n][0] == split] for rows in (sentences, opposite))
        assert first == second


def doubt(corpus, *numbers):
    """Puts suggestions to use that are least sure of the first of these sentences."""
    layer = Setup.objects.get(corpus=corpus, task="mlf").layer
    shown = SuggestionSet.objects.create(layer=layer, task="mlf", source="a test")
    keys = [corpus.sentences.get(number=number).pk for number in numbers]
    confidence = {key: [["not", [2], place / 10]] for place, key in enumerate(keys)}
    store_suggestions(shown, dict.fromkeys(keys, ()), confidence)
    shown.put_to_use()


def test_the_queue_follows_the_plan_and_new_suggestions(people, corpus, run_jobs):
    ann = people[0]
    corpus.sentences.update(split="train")
    doubt(corpus, 7, 3, 5)
    set_plan(corpus, "mlf", order="informative")
    assert ann.work(2) == [7, 3]
    rank_where_due()
    assert run_jobs() == []
    doubt(corpus, 8, 4)
    rank_where_due()
    assert [job.state for job in run_jobs()] == ["done"]
    assert ann.work(2) == [8, 4]
    set_plan(corpus, "mlf", order="document")
    assert ann.work() == [1, 2, 5, 6]
