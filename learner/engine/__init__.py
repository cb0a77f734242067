"""Rules from gold. A learner takes sentences with their gold MLFs and gives a rule set."""

from collections.abc import Mapping

from learner.engine import basic, refined
from learner.engine.examples import Learner

LEARNERS: Mapping[str, Learner] = {"refined": refined.learn, "basic": basic.learn}
DEFAULT_LEARNER = "refined"
