"""A small project in which everything that a person can name or write is markup, quotes and a formula."""

from typing import NamedTuple

import pytest
from django.contrib.auth.models import User

from annotator.models import Corpus, Sentence
from annotator.reading import setup_of
from mlf import atoms
from mlf.declarations import quote
from projects.models import Project
from projects.operations import create_project
from tests.annotator.samples import annotate, zipped
from workbench.deletion.deleting import delete

# If it is taken for HTML, it makes an element or attribute of this name.
INTRUDER = "x-in"
SENTENCES = 12


def hostile(tag):
    """Without white space, as a column of a treebank must be."""
    return (
        f"=cmd|{tag}\"{INTRUDER}=\"\"'{INTRUDER}=''</script><{INTRUDER}><script>{{{{7*7}}}}&lt;%_../\u202e;+@"
    )


def two_lines(tag):
    return f"{hostile(tag)}\r\nX-Split: {{{{ 7 }}}}"


WORD = hostile("word") + "\a"
VERB, LEMMA, TAG, LABEL = map(hostile, ["verb", "lemma", "tag", "label"])
# These cannot hold a bar or an unprintable character.
ROLE, SENSE = (hostile(tag).replace("|", "").replace("\u202e", "") for tag in ("role", "sense"))
# An archive's member can have any name, unlike an upload.
FILE = f"../../{two_lines('file')}.conllu"
NAMED = "project corpus layer release rules comment note guidelines about invitation token binned"
TEXTS = {
    **{tag: two_lines(tag) for tag in NAMED.split()},
    **{tag: hostile(tag) for tag in ("user", "id", "file")},
    "rule": quote(hostile("rule")),
    **{"word": WORD, "verb": VERB, "lemma": LEMMA, "tag": TAG, "label": LABEL, "role": ROLE, "sense": SENSE},
}
FACTS = [f"object({atoms.quote(WORD)},r-1,i-1)", f"evt({atoms.quote(VERB)},e-2,[i-1])"]
RULES = f"rule {TEXTS['rule']}: n = [lemma: {quote(LEMMA)}] ==> object(n).\n"


def trees(count):
    return "".join(
        f"# sent_id = {TEXTS['id']}{number}\n"
        f"1\t{WORD}\t{LEMMA}\tNOUN\t{TAG}\t_\t2\t{LABEL}\t_\t_\t_\t{ROLE}\n"
        f"2\t{VERB}\t{LEMMA}\tVERB\t{TAG}\t_\t0\troot\t_\t_\t{SENSE}\tV\n"
        f"3\t{number}\t_\tNUM\tCD\t_\t2\tobj\t_\t_\t_\t_\n\n"
        for number in range(count)
    )


class Hostile(NamedTuple):
    project: Project
    corpus: Corpus
    sentence: Sentence
    user: User


@pytest.fixture
def hostile_project(project, import_files):
    """The corpus, with gold for all sentences but the last. The user is the project's admin."""
    Project.objects.update(name=TEXTS["project"])
    project.refresh_from_db()
    user = User.objects.create_user(TEXTS["user"])
    project.memberships.create(user=user, role="admin")
    files = {FILE: trees(SENTENCES), f"/{FILE}": f"1\t{WORD}\n\n{trees(1)}"}
    corpus = import_files(project, {"a.zip": zipped(files)}, name=TEXTS["corpus"], user=user)
    corpus.layers.update(name=TEXTS["layer"])
    for sentence in corpus.sentences.filter(number__lte=SENTENCES):
        annotate(sentence, user, *FACTS)
    return Hostile(project, corpus, corpus.sentences.get(number=1), user)


@pytest.fixture
def hostile_api(hostile_project, as_user, run_jobs):
    """Calls the project's API, and runs the jobs that it starts."""
    client = as_user(hostile_project.user)

    def call(method, path, **body):
        address = path if path.startswith("/") else f"/api/projects/{hostile_project.project.pk}/{path}"
        response = getattr(client, method)(address, body)
        assert response.status_code < 300, (path, response.content)
        assert not (errors := [job.error for job in run_jobs() if job.error]), (path, errors)
        return response

    return call


@pytest.fixture
def hostile_discussion(hostile_project, hostile_api):
    at = f"sentences/{hostile_project.sentence.pk}/"
    hostile_api("post", f"{at}comments/", text=TEXTS["comment"])
    hostile_api("post", f"{at}flags/", kind="discuss", note=TEXTS["note"])
    hostile_api("put", "scheme/guidelines/", text=TEXTS["guidelines"].replace("&", "&amp;"), version=0)
    return hostile_project


@pytest.fixture
def hostile_release(hostile_discussion, hostile_api):
    prose = dict.fromkeys(["description", "licence", "credit"], TEXTS["about"])
    hostile_api("post", "releases/", name=TEXTS["release"], **prose)
    return hostile_discussion.project.releases.get()


@pytest.fixture
def hostile_work(hostile_project, hostile_release, hostile_api, annotator, import_files):
    """With a job of most kinds, a dispute, a correction, and a deleted corpus and project."""
    project, corpus, sentence, user = hostile_project
    for text in ("n = [upos: VERB] ==> holds(n).", RULES):
        hostile_api("post", "rule-sets/", name=TEXTS["rules"], text=text)
    hostile_api("post", "rule-sets/2/use/", corpus=corpus.pk)
    hostile_api("post", "rule-sets/2/diff/1/", layer=setup_of(corpus, "mlf").layer_id)
    for path in ("relearn/", "label/", "role-grid/", "audit/"):
        hostile_api("post", path, target=corpus.pk)
    hostile_api("post", "invitations/", role="viewer", note=TEXTS["invitation"])
    hostile_api("post", "/api/tokens/", name=TEXTS["token"])
    hostile_api("post", "assignments/", task="mlf", people=[user.username], corpus=corpus.pk, first=1, last=2)
    hostile_api("post", "corrections/", facts="object(_,_,X)", remedy="delete")
    annotate(sentence, user, FACTS[0])
    hostile_api("post", "releases/", name="2")
    disputed = corpus.sentences.latest("number")
    disputed.rounds.create(task="mlf", size=2, assisted=True)
    annotate(disputed, user, *FACTS)
    annotate(disputed, annotator, FACTS[0])
    delete(import_files(project, {"b.conllu": trees(1)}, name=TEXTS["binned"]), user)
    delete(create_project(TEXTS["binned"], user), user)
    return hostile_project
