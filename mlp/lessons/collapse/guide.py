"""Guided steps for the collapse lesson."""

import numpy as np

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.collapse.state import PRESETS, CollapseState
from mlp.theory.collapse import collapse
from mlp.views.lesson import Step


def merged_bias_is_zero(state: CollapseState) -> str:
    if not state.network.biases[0].any():
        return _("Keep a b1 that is not all zeros.")
    b = collapse(state.network)[1]
    found = ", ".join(f"{value:g}" for value in b)
    return "" if np.allclose(b, 0) else _("The merged b is ({found}).", found=found)


def flattens_the_plane(state: CollapseState) -> str:
    if state.sizes[0] != 2 or state.sizes[-1] != 2:
        return _("Keep 2 inputs and 2 outputs.")
    if state.blend > 0:
        return _("Set the blend to 0, so that the layers are linear.")
    rank = np.linalg.matrix_rank(collapse(state.network)[0])
    return "" if rank < 2 else _("The grid still covers an area.")


STEPS = (
    Step(
        "predict",
        N_(
            "(X @ W1) @ W2 is X @ (W1 @ W2). Multiply the two matrices: which single W does the "
            "work of both?"
        ),
        CollapseState(),
    ),
    Step(
        "try",
        N_(
            "The biases merge too: b = b1 @ W2 + b2. Keep b1, and change the other numbers until "
            "the merged b is (0, 0)."
        ),
        CollapseState(),
        merged_bias_is_zero,
    ),
    Step(
        "predict",
        N_(
            "Five rows go through ten linear layers, through their product, and through the ten "
            "with tanh between. Which outputs will agree?"
        ),
        PRESETS["ten"][1].but(tab="rows"),
    ),
    Step(
        "see",
        N_("Ten linear layers do exactly what one does. Only the activation makes a difference."),
        PRESETS["ten"][1].but(tab="rows"),
    ),
    Step(
        "try",
        N_(
            "Linear layers can turn, stretch and flatten the grid, but never bend it. Change the "
            "sizes so that it falls onto one line."
        ),
        PRESETS["wide"][1].but(tab="bend"),
        flattens_the_plane,
    ),
    Step(
        "see",
        N_(
            "So on XOR a deep linear network ends at about 0.5 everywhere, as one neuron does. "
            "The same layers with tanh succeed."
        ),
        CollapseState(tab="train"),
    ),
)
