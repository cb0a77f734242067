"""A vector for each argument in its context, such that arguments with the same role lie close together.

One network reads the words themselves, and another their classes. They err in different places, so their
scores are averaged. The vector holds the square roots of the resulting, softened, distribution over roles.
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

STEPS = 3
_SYNTAX = Training(width=32, epochs=3, least_count=3, rate=0.03)
_LEXICAL = Training(width=48, epochs=6, rate=0.06)
_CLASSES = Training(width=48, epochs=3, least_count=8, rate=0.03, feature_dropout=0.3, seed=1)
_SOFTENING = 1.5
# Tallies of a small corpus say little. With this many arguments, the classes have half of their full share.
_HALF_TRUSTED = 5000
_NETWORKS = "syntax", "lexical", "classes"
_TALLIED = ", ".join(templates.TALLIED.values())


class Space(NamedTuple):
    syntax: Network
    lexical: Network
    classes: Network
    tallies: Tallies
    is_core: Mask
    class_share: float

    def vectors(self, contexts: Contexts) -> Floats:
        examples = _with_guesses(contexts, self.syntax, self.is_core)
        examples = _with_verdicts(examples, self.tallies.read(_features(examples, _TALLIED)))
        scores = (1 - self.class_share) * self.lexical.scores(_features(examples, templates.LEXICAL))
        scores += self.class_share * self.classes.scores(_features(examples, templates.CLASSES))
        # Rounded as they will be stored.
        return np.sqrt(softmax(scores / _SOFTENING)).astype(np.float16).astype(np.float32)

    def arrays(self) -> Arrays:
        arrays = {
            "is_core": self.is_core,
            "class_share": np.array(self.class_share),
            **self.tallies._asdict(),
        }
        for name in _NETWORKS:
            arrays |= getattr(self, name).arrays(f"{name}_")
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Keys]) -> "Space":
        syntax, lexical, classes = (Network.from_arrays(arrays, f"{name}_") for name in _NETWORKS)
        counted = Tallies(arrays["keys"], arrays["verdicts"])
        return cls(
            syntax, lexical, classes, counted, arrays["is_core"].astype(bool), float(arrays["class_share"])
        )


def learn_space(contexts: Contexts, roles: Integers, is_core: Mask, after_step: Callable[[], None]) -> Space:
    def learn(examples: Examples, written: str, training: Training) -> Network:
        network = fit(_features(examples, written), roles, len(is_core), training)
        after_step()
        return network

    syntax = learn(contexts.examples, templates.SYNTAX, _SYNTAX)
    examples = _with_guesses(contexts, syntax, is_core)
    lexical = learn(examples, templates.LEXICAL, _LEXICAL)
    tallied = _features(examples, _TALLIED)
    examples = _with_verdicts(examples, tallies.read_unseen(tallied, roles, is_core))
    classes = learn(examples, templates.CLASSES, _CLASSES)
    class_share = 0.5 * len(roles) / (len(roles) + _HALF_TRUSTED)
    return Space(syntax, lexical, classes, tallies.count(tallied, roles, is_core), is_core, class_share)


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
