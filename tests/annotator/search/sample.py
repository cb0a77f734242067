"""Five sentences: three with gold facts and roles, one with suggestions only, and one with nothing."""

from annotator.models import SuggestionSet
from annotator.reading import setup_of
from annotator.suggestions import store_suggestions
from mlf.inventory import DEFAULT_INVENTORY
from mlf.notation import parse_fact
from tests.annotator.samples import clause, mlf
from treebank.frames import Argument, Frame


def transitive(name, subject, verb, lemma, thing, roles=("ARG0", "ARG1")):
    columns = [f"\t_\t{roles[0]}", f"\t{lemma}.01\tV", f"\t_\t{roles[1]}"] if roles else [""] * 3
    return (
        f"# sent_id = {name}\n"
        f"1\t{subject}\t{subject}\tPROPN\tNNP\t_\t2\tnsubj\t_\t_{columns[0]}\n"
        f"2\t{verb}\t{lemma}\tVERB\tVBZ\t_\t0\troot\t_\t_{columns[1]}\n"
        f"3\t{thing}\t{thing[:-1]}\tNOUN\tNNS\t_\t2\tobj\t_\t_{columns[2]}\n\n"
    )


FILES = {
    "a.conllu": transitive("s1", "Ann", "plays", "play", "tapes")
    + clause("s2", role="ARG0")
    + transitive("s3", "Bo", "played", "play", "<b>s", ("ARG0", "ARGM-TMP")),
    "b.conllu": transitive("s4", "Cy", "plays", "play", "games", ()) + clause("s5", "Cats", "purr"),
    "a.mlf": mlf("s1", "evt(plays,e-2,[i-1,i-3])", "object(tapes,r-3,i-3)", tokens="Ann plays tapes")
    + mlf("s2", "evt(bark,e-2,[i-1])", "holds(e-2)")
    + mlf("s3", "evt(played,e-2,[i-1,i-3])", tokens="Bo played <b>s"),
}


def suggest(corpus):
    fourth = corpus.sentences.get(number=4)
    contents = {
        "mlf": (parse_fact("evt(plays,e-2,[i-1,i-3])", fourth.forms, DEFAULT_INVENTORY),),
        "roles": (Frame(2, "play.02", (Argument(3, "ARG1"),)),),
    }
    for task, content in contents.items():
        made = SuggestionSet.objects.create(layer=setup_of(corpus, task).layer, task=task, source="a test")
        store_suggestions(made, {fourth.pk: content}, {fourth.pk: [[2, 3, 0.4]]})
        made.put_to_use()
    return corpus
