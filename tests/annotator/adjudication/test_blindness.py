"""Whatever is hidden is changed between two walks of every route, and nobody else may notice."""

import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from annotator import stored
from annotator.discussions.threads import add_comment
from annotator.drafts import keep_draft
from annotator.flags import raise_flag
from annotator.models import Comment, Suggestion
from annotator.reading import setup_of
from annotator.rounds import set_plan
from annotator.rule_sets import add_rule_set, read_rules, use_rule_set
from learner.diffs import start_fact_diff
from mlf.facts import Fact, Identifier
from tests.annotator.adjudication.versions import ANN, PLAYS
from tests.annotator.review.sample import FRAMES, facts
from tests.annotator.samples import clause
from treebank.frames import Argument, Frame

SECRET = {
    "mlf": (Fact("poss", (Identifier("zebra", 1), Identifier("i", 4))),),
    "roles": (Frame(2, "zebra.01", (Argument(5, "ARGM-LOC"),)),),
}
PLAIN = {"mlf": facts(ANN, PLAYS), "roles": FRAMES}
# What lists, searches, questions and exports would have to be asked, to give it away.
QUERIES = {
    "sentences/": [
        "facts=poss(X,Y)",
        "task=roles&role=ARGM-LOC",
        "task=roles&sense=zebra*",
        "annotator=annotator",
    ],
    "ask/": ["question=poss(X,Y)"],
    "export/": ["to=mlf&status=all", "to=conllu&status=all"],
    "why/": ["predicate=2&token=5"],
}
PASSING = re.compile(
    r'\d{4}-\d\d-\d\dT[\d:.+Z-]+|name="csrfmiddlewaretoken" value="\w+"|\bnow\b|\w+\s\w+\sago'
)


@pytest.fixture
def rules(project, corpus, run_jobs):
    text = "n = [upos: NOUN] ==> object(n)."
    rule_set = add_rule_set(project, "nouns", "written", text, read_rules(project, text))
    use_rule_set(setup_of(corpus, "mlf").layer, rule_set)
    run_jobs()
    return rule_set


@pytest.fixture
def walk(every_route, as_user, project, corpus, sentences, rules):
    """Gives the text of each answer, by its address."""
    # The overview keeps refreshing for a while after a job.
    project.jobs.update(finished_at=timezone.now() - timedelta(days=1))
    known = {
        "project_id": project.pk,
        "corpus_id": corpus.pk,
        "sentence_id": sentences[0].pk,
        "layer_id": setup_of(corpus, "mlf").layer_id,
        "number": rules.number,
        "index": 0,
    }
    paths = {
        re.sub(r"<\w+:(\w+)>", lambda name, task=task: str({**known, "task": task}.get(name[1], 1)), route)
        for route in (each.pattern for each in every_route if "project_id" in each.parameters)
        for task in SECRET
    }
    asked = [
        f"{path}?{query}" for path in paths for end in QUERIES if path.endswith(end) for query in QUERIES[end]
    ]

    def read(user):
        client = as_user(user)
        # Asking for the next sentence claims it, which the following walk must not notice.
        with transaction.atomic():
            answers = {url: client.get(f"/{url}").getvalue() for url in sorted([*paths, *asked])}
            transaction.set_rollback(True)
        return {url: PASSING.sub("", each.decode(errors="replace")) for url, each in answers.items()}

    return read


def traces(answers):
    return [url for url, text in answers.items() if "zebra" in text and "zebra" not in url]


def differing(before, after):
    changed = (url for url in before if before[url] != after[url])
    return {url: set(before[url].splitlines()) ^ set(after[url].splitlines()) for url in changed}


def test_an_open_round_shows_no_trace_of_anothers_work(
    walk, enter, annotator, bea, viewer, curator, sentences
):
    def work(contents, word):
        for task, content in contents.items():
            version = enter(annotator, task, content).pk
            keep_draft(
                sentences[0], task, annotator, content, key=word, version=version, written_at=timezone.now()
            )
        Comment.objects.update(text=word)
        raise_flag(sentences[0], annotator, word, "discuss")

    add_comment(sentences[0], annotator, "Hm.")
    work(PLAIN, "horse")
    before = {user: walk(user) for user in (bea, viewer, curator)}
    work(SECRET, "zebra")
    for user, earlier in before.items():
        seen = walk(user)
        assert traces(seen) == []
        assert differing(earlier, seen) == {}
    own = {url.rsplit("/", 2)[1] for url in traces(walk(annotator))}
    assert own >= {"mlf", "roles", "revisions", "comments", "flags"}

    for task, content in PLAIN.items():
        enter(bea, task, content)
    assert traces(walk(bea)) == [], "a dispute is for curators alone"


@pytest.mark.parametrize("unassisted", [100, 0])
def test_only_an_unassisted_round_shows_no_trace_of_suggestions(
    walk, corpus, suggest, sentences, curator, unassisted
):
    suggest("roles", FRAMES)

    def seen_with(contents, confidence):
        for task, content in contents.items():
            rows = Suggestion.objects.filter(sentence=sentences[0], suggestion_set__task=task)
            rows.update(content=stored.encode_content(task, content), lowest_confidence=confidence)
        return walk(curator)

    for task in SECRET:
        set_plan(corpus, task, unassisted_share=unassisted)
    noticed = differing(seen_with(PLAIN, 0.9), seen_with(SECRET, 0.2))
    assert bool(noticed) != bool(unassisted), noticed


def test_rules_are_not_run_on_an_unassisted_sentence(
    as_user, admin, annotator, project, corpus, rules, first, api, run_jobs
):
    def shown():
        job = start_fact_diff(setup_of(corpus, "mlf").layer, project.rule_sets.last(), rules)
        run_jobs()
        client = as_user(admin)
        draft = {"base": rules.number, "text": "v = [upos: VERB] ==> holds(v).", "corpus": corpus.pk}
        answers = [
            client.get(f"{api}jobs/{job.pk}/"),
            client.get(f"{api}rule-sets/{rules.number}/rules/0/matches/?corpus={corpus.pk}"),
            client.post(f"{api}rule-drafts/matches/", draft | {"line": 1}),
            client.post(f"{api}rule-drafts/changes/", draft),
        ]
        return ["today" in answer.text for answer in answers]

    assert shown() == [True] * 4
    for task in SECRET:
        set_plan(corpus, task, unassisted_share=100)
    assert shown() == [False] * 4
    client, fact = as_user(annotator), {"type": "object", "identifiers": ["i-1"]}
    refused = [
        client.get(f"{first}mlf/why/"),
        client.get(f"{first}roles/why/?predicate=2&token=1"),
        client.post(f"{first}mlf/rule/", {"content": [fact], "fact": fact}),
    ]
    assert [answer.status_code for answer in refused] == [403] * 3


@pytest.mark.parametrize("task", SECRET)
def test_the_frames_of_the_file_are_withheld_too(as_user, annotator, project, import_files, api, task):
    corpus = import_files(project, {"roles.conllu": clause("s", role="ARG0")})
    corpus.sentences.get().gold.all().delete()

    def shown():
        urls = (f"{api}sentences/{corpus.sentences.get().pk}/{each}/" for each in ("mlf", "roles"))
        return ["ARG0" in as_user(annotator).get(url).text for url in urls]

    assert shown() == [True, True]
    set_plan(corpus, task, double_share=100, unassisted_share=100)
    assert shown() == [False, task == "mlf"]
