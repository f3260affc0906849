"""Five rows through the stack, and the names of the networks that each view shows."""

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.lessons.collapse.merging import operand, with_bias
from mlp.lessons.collapse.state import DEEP, CollapseState, blend_as_network, merge_first
from mlp.network import Network
from mlp.pictures.matrices import of_numbers
from mlp.pictures.names import ACTIVATION_NAMES
from mlp.pictures.numbers import brief, in_full
from mlp.pictures.rounding import agrees, fewest_decimals, rounded
from mlp.pictures.scene import Panel, Text, column, line, row


def entrant_names() -> list[str]:
    return [
        _("One neuron"),
        _("{count} linear layers", count=len(DEEP) + 1),
        _("The same with tanh"),
    ]


def row_names(state: CollapseState) -> list[str]:
    bent = _("With {activation} between", activation=_(ACTIVATION_NAMES[state.bend]))
    return [_("Through the stack"), _("Through the one layer"), bent]


def networks_shown(state: CollapseState) -> dict[str, Network]:
    """The networks on the open tab, by the names that they have there."""
    if state.tab == "merge":
        return {
            _("Before"): state.network,
            _("After"): merge_first(state.network, state.merged_layers),
        }
    if state.tab == "rows":
        networks = (state.network, state.one_layer, state.bent)
        return dict(zip(row_names(state), networks, strict=True))
    blend = blend_as_network(state.network, state.bend, state.blend)
    if state.blend in (0, 1):
        return {_("Blend"): blend}
    return {_("The blend, with each hidden neuron doubled"): blend, row_names(state)[2]: state.bent}


def five_rows(state: CollapseState, held: str) -> Panel:
    X, one_layer = state.X, state.one_layer
    stacked, single, bent = state.network(X), one_layer(X), state.bent(X)
    layer = with_bias(one_layer, 0)[np.newaxis]

    def suffice(decimals: int) -> Array:
        shown = operand(layer, decimals, False)
        return agrees(X @ shown[:, :-1] + shown[:, -1:], rounded(single, 3), 3)

    shown = operand(layer, fewest_decimals(suffice), False)

    def compared(title: str, outputs: Array, verdict: str) -> Panel:
        if gap := np.abs(rounded(outputs, 3) - rounded(stacked, 3)).max():
            [size] = in_full(rounded(gap, 3), 3)
        else:
            [size] = brief(np.abs(outputs - stacked).max())
        said = _("Largest difference from the stack: {gap}", gap=size)
        return column(
            of_numbers(title, rounded(outputs, 3), least=3),
            Text(said, "strong", answer=True),
            Text(verdict, "note", answer=True),
        )

    if np.abs(bent - stacked).max() > 1e-12 * np.abs(stacked).max():
        bends = _("An activation bends each layer's output, so the products no longer regroup.")
    else:
        bends = _("On these five rows the activation changes no output. Try other numbers.")
    if (single == stacked).all():
        regroups = _("They are exactly the same.")
    else:
        regroups = _("A difference this small is only rounding.")
    names = row_names(state)
    return column(
        row(
            column(of_numbers("X", X, 1, answer=False), grow=0.6),
            column(of_numbers(names[0], rounded(stacked, 3), least=3)),
            compared(names[1], single, regroups),
            compared(names[2], bent, bends),
        ),
        line(
            Text(_("The one layer:"), "strong"),
            of_numbers("W", shown[:, :-1]),
            of_numbers("b", shown[:, -1:]),
        ),
        large=max(state.sizes[0], state.sizes[-1]) <= 2,
    )
