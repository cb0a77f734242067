"""A vector for each argument in its context, such that arguments with the same role lie close together.

One network reads the words themselves, another their classes, and a third both but no sense, which may have
been guessed wrongly. They err in different places, so their scores are averaged. The vector holds the
square roots of the resulting, softened, distribution over roles.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from srl.engine.calibration import Mask
from srl.engine.finding.nodes import as_keys
from srl.engine.finding.templates import Examples
from srl.engine.forest import Integers
from srl.engine.learned import tallies, templates
from srl.engine.learned.features import Contexts, frame_sums
from srl.engine.learned.tallies import Tallies
from srl.engine.network import Floats, Keys, Network, Training, fit, scramble, softmax
from srl.engine.storage import Arrays
from srl.engine.threads import side_by_side

STEPS = 4
_SYNTAX = Training(width=32, epochs=3, least_count=3, rate=0.03)
_LEXICAL = Training(width=48, epochs=9, rate=0.07, feature_dropout=0.5)
_CLASSES = Training(width=48, epochs=3, least_count=8, rate=0.03, feature_dropout=0.3, seed=1)
_SENSELESS = _LEXICAL._replace(epochs=7, seed=2)
_SOFTENING = 1.5
# Tallies of a small corpus say little. With this many arguments, their readers have half of their full share.
_HALF_TRUSTED = 5000
_NETWORKS = "syntax", "lexical", "senseless", "classes"
_TALLIED = ", ".join(templates.TALLIED.values())


class Space(NamedTuple):
    syntax: Network
    lexical: Network
    senseless: Network
    classes: Network
    tallies: Tallies
    is_core: Mask
    trust: float

    def vectors(self, contexts: Contexts) -> Floats:
        examples = _with_guesses(contexts, self.syntax, self.is_core)
        examples = _with_verdicts(examples, self.tallies.read(_features(examples, _TALLIED)))
        share = self.trust / 3
        scores = (1 - 2 * share) * self.lexical.scores(_features(examples, templates.LEXICAL))
        scores += share * self.senseless.scores(_features(examples, templates.SENSELESS))
        scores += share * self.classes.scores(_features(examples, templates.CLASSES))
        # Rounded as they will be stored.
        return np.sqrt(softmax(scores / _SOFTENING)).astype(np.float16).astype(np.float32)

    def arrays(self) -> Arrays:
        arrays = {
            "is_core": self.is_core,
            "trust": np.array(self.trust),
            **self.tallies._asdict(),
        }
        for name in _NETWORKS:
            arrays |= getattr(self, name).arrays(f"{name}_")
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Keys]) -> "Space":
        return cls(
            **{name: Network.from_arrays(arrays, f"{name}_") for name in _NETWORKS},
            tallies=Tallies(arrays["keys"], arrays["verdicts"]),
            is_core=arrays["is_core"].astype(bool),
            trust=float(arrays["trust"]),
        )


def learn_space(contexts: Contexts, roles: Integers, is_core: Mask, after_step: Callable[[], None]) -> Space:
    def learn(examples: Examples, written: str, training: Training) -> Network:
        network = fit(_features(examples, written), roles, len(is_core), training)
        after_step()
        return network

    syntax = learn(contexts.examples, templates.SYNTAX, _SYNTAX)
    examples = _with_guesses(contexts, syntax, is_core)
    tallied = _features(examples, _TALLIED)
    examples = _with_verdicts(examples, tallies.read_unseen(tallied, roles, is_core))
    lessons = (templates.LEXICAL, _LEXICAL), (templates.SENSELESS, _SENSELESS), (templates.CLASSES, _CLASSES)
    lexical, senseless, classes = side_by_side(lambda lesson: learn(examples, *lesson), lessons)
    trust = len(roles) / (len(roles) + _HALF_TRUSTED)
    counted = tallies.count(tallied, roles, is_core)
    return Space(syntax, lexical, senseless, classes, counted, is_core, trust)


def _features(examples: Examples, written: str) -> Keys:
    return replace(examples, templates=written).features()


def _with_guesses(contexts: Contexts, syntax: Network, is_core: Mask) -> Examples:
    """Add the role that syntax suggests, and the core roles that it suggests for the rest of the frame."""
    examples = contexts.examples
    guess = syntax.scores(_features(examples, templates.SYNTAX)).argmax(axis=1)
    cores = scramble(as_keys(guess)) * is_core[guess]
    traits = {"guess": as_keys(guess), "guesses": frame_sums(contexts.frames, cores) - cores}
    return replace(examples, traits={**examples.traits, **traits})


def _with_verdicts(examples: Examples, verdicts: Keys) -> Examples:
    traits = {
        f"{name}_{kind}": verdicts[:, number, column]
        for number, name in enumerate(templates.TALLIED)
        for column, kind in enumerate(("role", "firmness", "cores"))
    }
    return replace(examples, traits={**examples.traits, **traits})
