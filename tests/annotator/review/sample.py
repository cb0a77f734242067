"""Three sentences, and what is suggested for the first."""

from annotator import stored
from annotator.annotations import current_gold
from mlf.inventory import DEFAULT_INVENTORY
from mlf.notation import parse_fact, render_fact
from treebank.frames import Argument, Frame

TREES = """\
# sent_id = a
1 Ann Ann PROPN NNP _ 2 nsubj _ _
2 plays play VERB VBZ _ 0 root _ _
3 old old ADJ JJ _ 4 amod _ _
4 tapes tape NOUN NNS _ 2 obj _ _
5 today today NOUN NN _ 2 obl _ _

# sent_id = b
1 Bo Bo PROPN NNP _ 2 nsubj _ _
2 sleeps sleep VERB VBZ _ 0 root _ _

# sent_id = c
1 <b>猫</b> 猫 NOUN NN _ 2 nsubj _ _
2 睡觉 睡觉 VERB VV _ 0 root _ _

""".replace(" ", "\t").replace("#\tsent_id\t=\t", "# sent_id = ")

FORMS = ("Ann", "plays", "old", "tapes", "today")
SUGGESTED = [
    "object('Ann',r-1,i-1)",
    "evt(plays,e-2,[i-1,i-4])",
    "prop(old,r-3,i-4)",
    "object(tapes,r-4,i-4)",
]
FRAMES = (Frame(2, "play.01", (Argument(1, "ARG0"), Argument(4, "ARG2"))),)


def facts(*texts):
    return tuple(parse_fact(text, FORMS, DEFAULT_INVENTORY) for text in texts)


def gold_of(sentence, task="mlf"):
    """The gold facts in the notation, or the gold frames; None if there is no gold."""
    gold = current_gold(sentence, task)
    if gold is None:
        return None
    content = stored.decode_content(task, gold.revision.content)
    return (
        [render_fact(fact, sentence.forms, DEFAULT_INVENTORY) for fact in content]
        if task == "mlf"
        else content
    )
