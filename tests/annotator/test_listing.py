import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotator.listing import Sort
from annotator.models import Flag, SuggestionSet
from annotator.reading import setup_of
from annotator.suggestions import store_suggestions
from tests.annotator.samples import annotate, clause, clauses, mlf

LONGER = clause("s2", "Ärzte").removesuffix("\n") + "3\t100%\t100%\tADV\tRB\t_\t2\tadvmod\t_\t_\n\n"
TREES = clause("s1") + LONGER + clause("s3", "Hotdogs", "sizzle") + clause("s4", "Cats", "purr")


@pytest.fixture
def corpus(project, annotator, curator, import_files):
    corpus = import_files(project, {"a.conllu": TREES, "a.mlf": mlf("s1", "holds(e-2)")})
    first, second, third, fourth = corpus.sentences.order_by("number")
    annotate(third, annotator)
    Flag.objects.create(sentence=second, user=annotator)
    Flag.objects.create(sentence=second, user=curator)
    Flag.objects.create(sentence=fourth, user=annotator, resolved_at=timezone.now())
    corpus.sentences.update(split="train")
    corpus.sentences.filter(number=4).update(split="dev")
    suggest(corpus, {first.pk: [0.9, 0.6], second.pk: [], fourth.pk: [0.3, 1]})
    return corpus


def suggest(corpus, probabilities):
    made = SuggestionSet.objects.create(layer=setup_of(corpus, "mlf").layer, task="mlf", source="a test")
    confidence = {key: [["holds", [2], each] for each in probabilities[key]] for key in probabilities}
    store_suggestions(made, dict.fromkeys(probabilities, ()), confidence)
    made.put_to_use()


@pytest.fixture
def client(viewer, as_user):
    return as_user(viewer)


QUERIES = {
    "": [1, 2, 3, 4],
    "word=&corpus=&task=mlf&status=&split=&annotator=&sort=order": [1, 2, 3, 4],
    "status=waiting": [2, 4],
    "status=corrected": [3],
    "task=roles&status=imported": [],
    "split=dev": [4],
    "annotator=annotator": [3],
    "annotator=annotator&task=roles": [],
    "annotator=curator": [],
    "flagged=true": [2],
    "word=DOGS": [1],
    "word=*dogs": [1, 3],
    "word=hot*": [3],
    "word=ärzte": [2],
    "word=A\u0308rzte++bark": [2],
    "word=100%25": [2],
    "word=%25": [],
    "word=bark&status=waiting": [2],
    "sort=shortest": [1, 3, 4, 2],
    "sort=longest": [2, 1, 3, 4],
    "sort=changed": [3, 1, 2, 4],
    "sort=changed&task=roles": [1, 2, 3, 4],
    "sort=confidence": [4, 1, 2, 3],
    "sort=confidence&status=waiting": [4, 2],
    "sort=confidence&task=roles": [1, 2, 3, 4],
}


def test_page_and_api_filter_and_sort_alike(project, corpus, client):
    for query, numbers in QUERIES.items():
        path = f"/projects/{project.pk}/sentences/?{query}"
        assert [row["number"] for row in client.get(f"/api{path}").data["results"]] == numbers, query
        assert [row.sentence.number for row in client.get(path).context["rows"]] == numbers, query


def test_a_row_says_where_its_sentence_stands(project, corpus, client):
    rows = client.get(f"/api/projects/{project.pk}/sentences/").data["results"]
    assert [(row["mlf_gold"], row["annotator"], row["confidence"], row["flagged"]) for row in rows] == [
        ("imported", None, 0.6, False),
        (None, None, None, True),
        ("corrected", "annotator", None, False),
        (None, None, 0.3, False),
    ]
    assert "sizzle" in client.get(rows[2]["url"]).text


def test_another_project_stays_out(project, corpus, client, outsider, import_files):
    other = import_files(outsider.memberships.get().project, {"b.conllu": clause("1")})
    path = f"/api/projects/{project.pk}/sentences/"
    assert client.get(path).data["count"] == 4
    assert client.get(path, {"corpus": other.pk}).status_code == 400


def test_queries_do_not_grow_with_the_rows(project, corpus, client, annotator, import_files):
    home = project.get_absolute_url()
    lists = [f"{prefix}{home}sentences/?sort={sort}" for prefix in ("", "/api") for sort in Sort]

    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        return len(queries)

    before = [count(path) for path in [home, *lists]]
    for sentence in import_files(project, {"b.conllu": clauses(12)}).sentences.all():
        annotate(sentence, annotator)
        Flag.objects.create(sentence=sentence, user=annotator)
    assert [count(path) for path in [home, *lists]] == before
