"""Guided steps for what one hidden layer can do."""

import numpy as np

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.approximate.fits import shown_beside
from mlp.lessons.approximate.hand import GOOD_SCORE
from mlp.lessons.approximate.state import ApproximateState
from mlp.lessons.approximate.targets import CURVES, Target
from mlp.theory import boolean, norms
from mlp.views.lesson import Step

CORNER, WAVE = CURVES["corner"][1], CURVES["wave"][1]


def four_ones_for_one_neuron(state: ApproximateState) -> str:
    if state.inputs != 3:
        return _("This task needs three inputs.")
    if sum(state.table) != 4:
        return _("The number of 1s is {count}, and it must be 4.", count=sum(state.table))
    if boolean.single_neuron(state.table) is None:
        return _("No flat cut parts these 1s from the 0s.")
    return ""


def builds_the_shape(state: ApproximateState) -> str:
    score = int(state.hand.score(state.hand.network))
    return _("The score is only {score}.", score=score) if score < GOOD_SCORE else ""


def is_same(found: Target, wanted: Target) -> bool:
    """However its formula is spelled."""
    X = norms.grids(wanted.box)[1]
    return found.box == wanted.box and np.allclose(found(X), wanted(X))


def is_within(epsilon: float, state: ApproximateState) -> str:
    """Judged by the task's ε, whatever the page's own has been set to."""
    error = float(state.experiment.fits[state.neurons].errors.maximum)
    shown = shown_beside(error, epsilon)
    return _("The maximum error is still {error}.", error=shown) if error > epsilon else ""


def follows_the_corner(state: ApproximateState) -> str:
    if state.tab not in ("fit", "table") or not is_same(state.curve, CORNER):
        return _("This task is about “A corner” on [-1, 1], in the Fit tab.")
    return is_within(0.01, state)


def works_outside_the_theorem(state: ApproximateState) -> str:
    if state.tab != "conditions" or not is_same(state.curve, WAVE):
        return _("This task is about “A wave” on [-1, 1], in the Conditions tab.")
    if state.condition not in ("linear", "sigmoid", "relu"):
        return _("Choose the linear φ, the sigmoid output or ReLU.")
    return is_within(0.1, state)


STEPS = (
    Step(
        "predict",
        N_(
            "One neuron is easy to train, but solves only linearly separable patterns, such as "
            "linearly independent ones. Can it do parity?"
        ),
        ApproximateState(tab="boolean"),
    ),
    Step(
        "try",
        N_(
            "A hidden layer is harder to train, but can give any table. Click outputs to find one "
            "with four 1s that needs only one neuron."
        ),
        ApproximateState(tab="boolean"),
        four_ones_for_one_neuron,
    ),
    Step(
        "try",
        N_(
            "f̃ adds sigmoids, with no output bias. Each threshold θ is minus a bias. Turn these "
            "two into a bump that scores 90."
        ),
        ApproximateState(tab="hand"),
        builds_the_shape,
    ),
    Step(
        "try",
        N_(
            "Funahashi: if φ is continuous, non-constant, bounded and increasing, and f "
            "continuous on a compact K, any ε can be met. Meet 0.01."
        ),
        ApproximateState(curve=CORNER, neurons=4, epsilon=0.01),
        follows_the_corner,
    ),
    Step(
        "try",
        N_(
            "The theorem needs a sigmoidal φ and a linear output. Which works anyway: a linear φ, "
            "a sigmoid output or ReLU? Get within 0.1."
        ),
        ApproximateState(tab="conditions", curve=WAVE, epsilon=0.1),
        works_outside_the_theorem,
    ),
    Step(
        "see",
        N_(
            "Good weights exist, but training may not find them. The theorem extends to Lp norms, "
            "and to Rⁿ → Rᵐ: open Two inputs and Two outputs."
        ),
        ApproximateState(
            tab="conditions", condition="trained", curve=CURVES["chirp"][1], neurons=40
        ),
    ),
)
