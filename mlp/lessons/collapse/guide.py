"""Guided steps for the collapse lesson."""

import numpy as np

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.collapse.bending import largest_gap
from mlp.lessons.collapse.state import PRESETS, CollapseState
from mlp.pictures.numbers import brief
from mlp.theory.collapse import collapse
from mlp.views.lesson import Step


def merged_bias_is_zero(state: CollapseState) -> str:
    if not state.network.biases[0].any():
        return _("Keep a $b^(1)$ that is not all zeros.")
    b = collapse(state.network)[1]
    found = ", ".join(brief(b))
    return "" if np.allclose(b, 0) else _("The merged $b$ is ({found}).", found=found)


def flattens_the_plane(state: CollapseState) -> str:
    if state.sizes[0] != 2 or state.sizes[-1] != 2:
        return _("Keep 2 inputs and 2 outputs.")
    if state.tab == "bend" and state.blend > 0:
        return _("Set the blend to 0, so that the layers are linear.")
    rank = np.linalg.matrix_rank(collapse(state.network)[0])
    return "" if rank < 2 else _("The grid still covers an area.")


def opens_a_gap(state: CollapseState) -> str:
    gap = largest_gap(state)
    return "" if gap > 1 else _("The largest gap is {gap}.", gap=brief(gap)[0])


THREE = PRESETS["three"][1]

STEPS = (
    Step(
        "see",
        N_(
            "A layer with no activation is called linear. Three of them move this grid of "
            "inputs. Drag a shaded number: a single layer, in green, always gives the same grid."
        ),
        THREE,
    ),
    Step(
        "predict",
        N_(
            "That one layer's weights come from multiplying the others'. Work out "
            "$W = W^(1) W^(2)$ on paper: each cell is a row of the first times a column of the "
            "second."
        ),
        CollapseState(tab="merge"),
    ),
    Step(
        "try",
        N_(
            "The biases merge too: $b^(1)$ goes through the second layer, and $b^(2)$ is added. "
            "Drag the two numbers of $b^(2)$ until the merged $b$ is (0, 0)."
        ),
        CollapseState(tab="merge"),
        merged_bias_is_zero,
    ),
    Step(
        "try",
        N_(
            "Linear layers cannot bend the grid, but they can flatten it. In Sizes, change the "
            "middle number, the hidden neurons, so that the grid falls onto one line."
        ),
        CollapseState(),
        flattens_the_plane,
    ),
    Step(
        "predict",
        N_(
            "Five inputs go through ten linear layers, through their merged layer, and through "
            "the ten with the activation tanh between them. Which of the three results will agree?"
        ),
        PRESETS["ten"][1].but(tab="rows"),
    ),
    Step(
        "try",
        N_(
            "Even ten linear layers equal one. Only an activation makes a difference. Drag Blend "
            "to put tanh between these layers, until the largest gap is more than 1."
        ),
        THREE.but(tab="bend", blend=0),
        opens_a_gap,
    ),
    Step(
        "see",
        N_(
            "Training nudges the weights, in rounds called epochs, to lower the loss: how wrong "
            "the network is. Press ▶. On XOR, four linear layers fail as one neuron does, and "
            "tanh succeeds."
        ),
        CollapseState(tab="train"),
    ),
    Step(
        "recap",
        N_(
            "Linear layers can stretch, turn and slide their inputs, but never bend them, so any "
            "number of them merge into one. An activation between the layers adds the bend. There "
            "are several activations: does it matter which one we use?"
        ),
        THREE.but(tab="bend", blend=1),
    ),
)
