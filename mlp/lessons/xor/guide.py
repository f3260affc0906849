"""Guided steps for XOR."""

import numpy as np

from mlp.datasets import CORNERS
from mlp.errors import N_
from mlp.gates import truth
from mlp.gates.checks import solves
from mlp.language import _
from mlp.lessons.xor.state import OUTPUT_ASTRAY, PRESETS, TWO_LINES_ASTRAY, XorState
from mlp.views.lesson import Step


def hidden_gates_are_or_and_nand(state: XorState) -> str:
    if not state.network.hidden:
        return _("This task needs the two hidden neurons.")
    on = state.network.trace(CORNERS)[0].z.T > 0
    for neuron, found, wanted in zip(("N0", "N1"), on, (truth.OR, truth.NAND), strict=True):
        if (wrong := np.flatnonzero(found != truth.outputs_of(wanted))).size:
            return _(
                "{neuron} computes {gate}, which is wrong for the point {point}.",
                neuron=neuron,
                gate=_(truth.GATES[truth.gate_of(found)]),
                point=f"{wrong[0]:02b}",
            )
    return ""


def acts_like_steps(state: XorState) -> str:
    if state.hidden != "tanh" or not state.network.hidden:
        return _("Choose tanh for the hidden neurons.")
    softest = np.abs(state.network.trace(CORNERS)[0].a).min()
    if softest < 0.995:
        return _("A hidden value is still only ±{value}.", value=f"{softest:.3f}")
    return solves(truth.XOR, state)


STEPS = (
    Step(
        "predict",
        N_(
            "XOR is 1 when its two inputs differ. One neuron draws one straight line. What is the "
            "best score that it can reach?"
        ),
        PRESETS["alone"][1],
    ),
    Step(
        "try",
        N_(
            "One line gets three at best, so use two. Drag their lines or weights to make N0 an "
            "OR gate and N1 a NAND gate."
        ),
        XorState(parameters=TWO_LINES_ASTRAY),
        hidden_gates_are_or_and_nand,
    ),
    Step(
        "try",
        N_(
            "In the hidden plane, 01 and 10 have landed together, so one line is enough. Move the "
            "line of S until the score is 4 of 4."
        ),
        XorState(parameters=OUTPUT_ASTRAY),
        lambda state: solves(truth.XOR, state),
    ),
    Step(
        "try",
        N_(
            "A neuron is on when z > 0. Raise the sharpness, which scales weights and biases "
            "together, until tanh is a step from −1 to 1."
        ),
        XorState(),
        acts_like_steps,
    ),
    Step(
        "predict",
        N_(
            "Now every weight is 0, and gradient descent runs for 1000 epochs. What will the "
            "score be?"
        ),
        PRESETS["zeros"][1].but(tab="descent"),
    ),
    Step(
        "see",
        N_(
            "It never moves: with zero weights, every gradient is zero. Choose the small random "
            "start and play the run again."
        ),
        PRESETS["zeros"][1].but(tab="descent"),
    ),
)
