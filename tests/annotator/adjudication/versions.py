"""Two people's versions of "Ann plays old tapes today"."""

from tests.annotator.review.sample import SUGGESTED, facts
from treebank.frames import Argument, Frame

ANN, PLAYS, OLD, TAPES = SUGGESTED
PLAYS_TODAY, TODAY = "evt(plays,e-2,[i-1,i-5])", "object(today,r-5,i-5)"
AGENT, TIME = Argument(1, "ARG0"), Argument(5, "ARGM-TMP")

VERSIONS = {
    "mlf": (facts(ANN, PLAYS, OLD, TAPES), facts(ANN, PLAYS_TODAY, TAPES, TODAY)),
    "roles": (
        (Frame(2, "play.01", (AGENT, Argument(4, "ARG1"))), Frame(3, "old.01", (Argument(4, "ARG1"),))),
        (Frame(2, "play.11", (AGENT, Argument(4, "ARG2"), TIME)),),
    ),
}


def disagree(enter, one, other, task):
    for user, content in zip((one, other), VERSIONS[task], strict=True):
        enter(user, task, content)


def disagree_briefly(enter, one, other, number):
    enter(one, "mlf", facts(ANN), number)
    enter(other, "mlf", (), number)
