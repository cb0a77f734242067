import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from annotator.flags import raise_flag
from annotator.importing.uploads import start_layer
from annotator.layers import use_layer
from annotator.listing import needle_of, searchable
from annotator.models import PackedColumn, Round
from annotator.scheme.editing import change_type, drop_type
from annotator.search.examples import _VERB_AND_OBJECT, examples_for
from annotator.search.parameters import found_sentences
from annotator.search.words import runs
from mlf import starters
from mlf.rules import Query
from tests.annotator.samples import annotate, clause, clauses, mlfs
from tests.annotator.search.sample import transitive

OBJECT = "v = [upos: VERB] & idom(v, o = [fun: obj])"
SEARCHES = [
    ({"word": "plays"}, {1: [2], 4: [2]}),
    ({"word": "*NN PLAY*"}, {1: [1, 2]}),
    ({"lemma": "play"}, {1: [2], 3: [2], 4: [2]}),
    ({"lemma": "ann play ta*"}, {1: [1, 2, 3]}),
    ({"lemma": "plays"}, {}),
    ({"tree": OBJECT}, {1: [2, 3], 3: [2, 3], 4: [2, 3]}),
    ({"tree": "v = [upos: VERB] &\r\n not(idom(v, o = [fun: obj]))"}, {2: [2], 5: [2]}),
    ({"tree": " \n", "facts": " ", "word": "cats"}, {5: [1]}),
    ({"facts": "evt(play,E,[_,Y])"}, {1: [2, 3], 3: [2, 3], 4: [2, 3]}),
    ({"facts": "evt(_,E,[_,Y]), object(_,_,Y)"}, {1: [2, 3]}),
    ({"facts": "evt(play,E,[])", "status": "gold"}, {1: [2], 3: [2]}),
    ({"role": "arg1"}, {1: [2, 3], 4: [2, 3]}),
    ({"role": "ARGM-*"}, {3: [2, 3]}),
    ({"role": "ARG?"}, {}),
    ({"sense": "*.02"}, {4: [2]}),
    ({"role": "ARG0", "sense": "bark.01"}, {2: [1, 2]}),
    ({"argument": "TAPE*"}, {1: [2, 3]}),
    ({"role": "ARG0", "argument": "tapes"}, {}),
    ({"word": "bo", "lemma": "play", "tree": OBJECT, "facts": "evt(_,E,[])", "role": "*"}, {3: [1, 2, 3]}),
    ({"tree": "v = [upos: VERB]", "sort": "shortest"}, {2: [2], 5: [2], 1: [2], 3: [2], 4: [2]}),
]


def test_page_and_api_find_and_highlight_alike(project, corpus, search, viewer, as_user):
    client = as_user(viewer)
    for query, expected in SEARCHES:
        rows = client.get(f"/projects/{project.pk}/sentences/", query).context["rows"]
        assert [(row.sentence.number, row.highlights) for row in rows] == list(expected.items()), query
        assert {row["number"]: row["highlights"] for row in search(**query)["results"]} == expected, query
        assert found_sentences(project, viewer, query) == [row.sentence.pk for row in rows]


def test_a_match_names_its_variables_and_its_source(corpus, search):
    [row] = search(word="cy", tree=OBJECT, facts="evt(_,E,[X])", role="ARG1")["results"]
    assert [(each["text"], each["variables"], each["suggested"]) for each in row["matches"]] == [
        ("", {}, False),
        ("v = plays, o = games", {"v": [2], "o": [3]}, False),
        ("plays (play.02): ARG1 = games", {"predicate": [2], "argument": [3]}, True),
        ("evt(plays,e-2,[i-1,i-3])", {"E": [2], "X": [1]}, True),
    ]


def test_highlighted_text_stays_text(project, corpus, viewer, as_user):
    page = as_user(viewer).get(f"/projects/{project.pk}/sentences/", {"tree": OBJECT}).text
    assert "Bo <mark>played &lt;b&gt;s</mark>" in page
    assert "<b>" not in page


def test_a_phrase_is_highlighted_unless_it_holds_another_variable(project, import_files, search):
    import_files(project, {"a.mrg": "(S (NP (NNP Ann)) (VP (VBZ plays) (NP (JJ old) (NNS tapes))))"})
    [row] = search(tree="idom(s = [cat: S], vp) & idom(vp, np = [cat: NP])")["results"]
    assert row["highlights"] == [3, 4]
    assert row["matches"][0]["variables"] == {"s": [1, 2, 3, 4], "vp": [2, 3, 4], "np": [3, 4]}


@given(st.lists(st.text("aİ ", max_size=3), min_size=1, max_size=5), st.text("aİ *", min_size=1, max_size=4))
def test_what_is_found_by_word_is_highlighted(words, text):
    matches, needle = runs("word", text, words), needle_of(text)
    assert bool(matches) == bool(needle.strip() and needle in searchable(words))
    assert all(needle in searchable([words[token - 1] for token in each.tokens]) for each in matches)


DOUBLING = "pattern p0(a) = idom(a,b) & idom(b,c).\n" + "".join(
    f"pattern p{n + 1}(a) = p{n}(a) & p{n}(a).\n" for n in range(9)
)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("tree", "a = [] &\r\nb = [colour: red]", "Line 2, column 6: unknown feature"),
        ("facts", "prop(red,_,bicycle)", "Line 1, column 12: expected a variable"),
        ("tree", DOUBLING + "p9(a)", "a search may have 200 conditions"),
        ("tree", "a" * 1001, "no more than 1000 characters"),
        ("lemma", "a\0", "Null characters"),
    ],
)
def test_a_bad_pattern_is_explained(project, corpus, search, viewer, as_user, name, text, message):
    assert message in search(**{name: text})[name][0]
    assert message in as_user(viewer).get(f"/projects/{project.pk}/sentences/", {name: text}).text


def test_the_examples_are_searches(project, corpus, search):
    assert set(_VERB_AND_OBJECT) <= set(starters.NAMES)
    assert all(Query(text).slots.keys() >= {"v", "o"} for text in _VERB_AND_OBJECT.values())
    assert all("results" in search(**{example.name: example.text}) for example in examples_for(project))


def test_the_examples_follow_the_scheme(project):
    change_type(project, "evt", "event")
    drop_type(project, "prop")
    assert [each.text for each in examples_for(project) if each.name == "facts"] == ["event(_,E,[X]), not(E)"]


def test_someone_who_has_left_can_still_be_chosen(project, corpus, annotator, viewer, outsider, as_user):
    annotate(corpus.sentences.last(), annotator)
    project.memberships.filter(user=annotator).delete()
    offered = dict(as_user(viewer).get(f"/projects/{project.pk}/sentences/").context["annotators"])
    assert [each.username in offered for each in (annotator, viewer, outsider)] == [True, True, False]


def test_trees_are_those_of_the_layer_in_use(corpus, run_jobs, numbers):
    start_layer(corpus, [ContentFile(clause("s5", "Cats", "purr", edge="obj").encode(), "other.conllu")])
    run_jobs()
    use_layer(corpus.layers.last(), "roles")
    assert numbers(tree=OBJECT) == [1, 3, 4]
    assert numbers(tree=OBJECT, task="roles") == [5]


def test_a_lost_index_is_made_again(corpus, numbers):
    count = PackedColumn.objects.all().delete()[0]
    assert numbers(tree=OBJECT) == [1, 3, 4]
    assert PackedColumn.objects.count() == count


def test_unsettled_work_is_found_by_its_author_alone(corpus, annotator, curator, numbers, search):
    fifth = corpus.sentences.get(number=5)
    Round.objects.create(sentence=fifth, task="mlf", size=2, assisted=True)
    annotate(fifth, annotator, "not(e-2)")
    raise_flag(fifth, annotator, "I took it as negated.")
    assert (numbers(status="round"), numbers(status="disputed")) == ([5], [])
    assert (numbers(annotator, annotator="annotator"), numbers(curator, annotator="annotator")) == ([5], [])
    annotate(fifth, curator)
    assert (numbers(status="round"), numbers(status="disputed")) == ([], [5])
    assert numbers(annotator="annotator") == numbers(facts="not(E)") == []
    [row] = search(word="cats")["results"]
    assert (row["mlf_round"], row["annotator"], row["changed_at"]) == ("disputed", None, None)


def test_a_flag_on_unsettled_work_keeps_its_note(project, corpus, annotator, viewer, as_user):
    fifth = corpus.sentences.get(number=5)
    Round.objects.create(sentence=fifth, task="mlf", size=2, assisted=True)
    raise_flag(fifth, annotator, "I took it as a question.")
    pages = [as_user(user).get(f"/projects/{project.pk}/sentences/").text for user in (annotator, viewer)]
    assert ["as a question" in page for page in pages] == [True, False]


@pytest.mark.parametrize(
    ("task", "query"), [("mlf", {"facts": "evt(play,E,[])"}), ("roles", {"role": "ARG1"})]
)
def test_a_withheld_suggestion_is_not_found_shown_or_sorted_by(corpus, numbers, search, task, query):
    def revealed():
        [row] = search(task=task, word="cy")["results"]
        return 4 in numbers(**query), row["confidence"], numbers(task=task, sort="confidence")[0]

    assert revealed() == (True, 0.4, 4)
    Round.objects.create(sentence=corpus.sentences.get(number=4), task=task, size=2, assisted=False)
    assert revealed() == (False, None, 1)


def test_another_project_is_never_found(corpus, outsider, import_files, project, numbers):
    import_files(
        outsider.memberships.get().project, {"c.conllu": transitive("1", "Di", "eats", "eat", "figs")}
    )
    assert numbers(lemma="eat") == numbers(sense="eat.01") == numbers(tree="a = [word: Di]") == []


def test_queries_do_not_grow_with_the_matches(project, import_files, viewer, as_user):
    query = {"lemma": "bark", "tree": "idom(a,b)", "facts": "holds(E)", "role": "ARG0"}
    client, counts = as_user(viewer), []
    for size in (2, 12):
        corpus = import_files(
            project, {"a.conllu": clauses(size, role="ARG0"), "a.mlf": mlfs(size, "holds(e-2)")}
        )
        with CaptureQueriesContext(connection) as queries:
            page = client.get(f"/projects/{project.pk}/sentences/", query | {"corpus": corpus.pk})
        assert len(page.context["rows"]) == size
        counts.append(len(queries))
    assert counts[0] == counts[1]
