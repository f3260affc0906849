"""The collapse page's scenes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from mlp.arrays import Array
from mlp.language import _
from mlp.lessons.collapse.state import DEEP, CollapseState, blend_as_network, blended, merge_first
from mlp.network import Network
from mlp.pictures.diagram import Diagram
from mlp.pictures.matrices import Editable, as_row, of_numbers, sign
from mlp.pictures.names import ACTIVATION_NAMES
from mlp.pictures.numbers import brief, decimals_in, digits_for, filled, in_full
from mlp.pictures.planes import Plane, samples_for
from mlp.pictures.rounding import agrees, as_shown, fewest_decimals, rounded
from mlp.pictures.scales import axis, padded, steps
from mlp.pictures.scene import (
    Button,
    Field,
    Handle,
    Line,
    Mark,
    Panel,
    Plot,
    Points,
    Text,
    column,
    line,
    row,
)
from mlp.pictures.strokes import grid_lines
from mlp.sizes import count_params, parameter_index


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


def merge(state: CollapseState, held: str) -> Panel:
    """One step of the merging, with the layers that are still waiting."""
    network, layers, k = state.network, len(state.sizes) - 1, state.merged_layers
    editable = Editable(network, held, whole=digits_for(network.parameters) == 0, digits=1)
    networks = editable.frames()
    so_far, whole = merge_first(networks, k - 1), merge_first(networks, k)
    before, after = ("1" if k == 2 else f"1…{k - 1}"), f"1…{k}"

    # b is one more row of W, so that one product gives both.
    left, right = _with_bias(so_far, 0), _with_bias(so_far, 1)
    result, digits = _result(_with_bias(whole, 0))

    def shown(decimals: ArrayLike) -> tuple[Array, Array]:
        return _operand(left, decimals, k == 2), as_shown(right, decimals)

    def suffice(decimals: int) -> Array:
        first, second = shown(decimals)
        product = first @ second[:, :-1]
        product[:, -1] += second[:, -1]
        return agrees(product, result, digits)

    decimals = fewest_decimals(suffice)
    (first, second), editable = shown(decimals), replace(editable, decimals=decimals)

    def key(i: int, j: int) -> str:
        return str(parameter_index(state.sizes, k, i, j))

    products = column(
        line(
            editable.W(1, "W1") if k == 2 else of_numbers(f"W{before}", first[:, :-1]),
            sign("@"),
            editable.W(k, f"W{k}"),
            sign("="),
            of_numbers(f"W{after}", result[:, :-1], key=partial(_merged_cell, after)),
        ),
        line(
            editable.b(1, "b1") if k == 2 else of_numbers(f"b{before}", first[:, -1:]),
            sign("@"),
            of_numbers(f"W{k}", second[:, :-1], answer=False, key=key),
            sign("+"),
            editable.b(k, f"b{k}"),
            sign("="),
            of_numbers(f"b{after}", result[:, -1:]),
        ),
        Text(
            f"(X @ W{before} + b{before}) @ W{k} + b{k}\n"
            f"= X @ (W{before} @ W{k}) + (b{before} @ W{k} + b{k})",
            "code",
        ),
        large=2 if state.sizes == (2, 2, 2) else max(state.sizes) <= 3,
    )
    stepper = [
        Button(
            str(n + 1),
            "merged",
            n,
            label=_("Merge up to layer {layer}", layer=n + 1),
            pressed=n + 1 == k,
        )
        for n in range(1, layers)
    ]
    waiting = [editable.W(layer, f"W{layer}") for layer in range(k + 1, layers + 1)]
    beside = column(
        *([line(Text(_("Merge up to layer"), "strong"), *stepper)] if layers > 2 else []),
        products,
        line(*waiting, title=_("Still to merge") if waiting else ""),
        Text(_("Drag a shaded number sideways, or click it and type."), "note"),
        grow=1.35,
    )
    return row(
        column(_diagram(networks, _("Before")), _diagram(whole, _("After"), networks, after)),
        beside,
    )


def _with_bias(networks: Network, layer: int) -> Array:
    """(frames, inputs + 1, neurons)"""
    return np.concatenate([networks.weights[layer], as_row(networks.biases[layer])], axis=-2)


def _result(values: Array) -> tuple[Array, Array]:
    """Round a product, unless it ends within four decimals. Return it, and each frame's count."""
    digits = np.where(decimals_in(values) <= 4, 4, 3)
    return rounded(values, digits), digits


def _operand(values: Array, decimals: ArrayLike, chosen: bool) -> Array:
    """Weights as they were chosen, or a product with no fewer decimals than it had as a result."""
    if chosen:
        return as_shown(values, decimals)
    return rounded(values, np.maximum(decimals, _result(values)[1]))


def _merged_cell(layers: str, i: int, j: int) -> str:
    return f"W{layers}[{i}, {j}]"


def _diagram(networks: Network, when: str, stack: Network | None = None, layers: str = "") -> Panel:
    """With a `stack`, `networks` is what merging its first `layers` has made of it."""
    sizes, answer = networks.sizes, stack is not None
    diagram = Diagram(sizes, across=(0.25, 0.75) if len(sizes) == 2 else (0.05, 0.95))
    edges = diagram.edges(networks, answer=answer)
    marks: list[Mark] = [edges, diagram.nodes(3.4 if max(sizes) < 5 else 2)]
    if stack is not None:  # the layers that still wait keep the keys and names of their cells
        new = [_merged_cell(layers, i, j) for i in range(sizes[0]) for j in range(sizes[1])]
        own = Diagram(stack.sizes).edges(stack)
        first = len(own.keys) - (len(edges.keys) - len(new))
        edges = replace(edges, keys=[*new, *own.keys[first:]], names=[*new, *own.names[first:]])
        marks[:1] = [diagram.edges(None), edges]
    counted = _(
        "layers: {layers}, parameters: {count}", layers=len(sizes) - 1, count=count_params(sizes)
    )
    heading = column(line(Text(when, "strong"), Text(counted, answer=True)), large=True)
    return column(heading, Plot(marks, summary=f"{when}: {counted}", height=0.43, main=answer))


def five_rows(state: CollapseState, held: str) -> Panel:
    X, one_layer = state.X, state.one_layer
    stacked, single, bent = state.network(X), one_layer(X), state.bent(X)
    layer = _with_bias(one_layer, 0)[np.newaxis]

    def suffice(decimals: int) -> Array:
        shown = _operand(layer, decimals, False)
        return agrees(X @ shown[:, :-1] + shown[:, -1:], rounded(single, 3), 3)

    shown = _operand(layer, fewest_decimals(suffice), False)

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


def bend(state: CollapseState, held: str) -> Panel:
    """A square grid before and after the stack, as the activation is blended in."""
    network, values = state.network, steps(0, 1, 0.02, state.blend)
    blends = values if held == "blend" else np.array([state.blend])
    plane = Plane(axis((-2, 2), "x0"), axis((-2, 2), "x1"), samples_for(len(blends)))

    def outputs(places: Array, t: Array) -> Array:
        """The first two outputs. Further inputs are held at 0, and a missing output is 0."""
        X = np.pad(np.nan_to_num(places), [(0, 0), (0, 8)])[:, : state.sizes[0]]
        found = np.pad(blended(network, X, state.bend, t), [(0, 0), (0, 0), (0, 1)])[..., :2]
        return np.asarray(found + 0 * places)  # keeps the NaNs that lift the pen

    lead = np.subtract.reduce(outputs(plane.grid, blends), axis=-1)
    shades = lead / np.maximum(np.abs(lead).mean(axis=-1, keepdims=True), 1e-9)
    across, up = grid_lines(plane.corners, 9, 61)
    reach = outputs(plane.grid[:: plane.samples - 1], np.array([0, 0.5, 1]))
    x, y = (axis(padded(reach[..., k], 0.12), _("output {number}", number=k)) for k in (0, 1))
    x, y = replace(x, answer=True), replace(y, answer=True)
    corner = np.array([[2.0, 2.0]])

    def grid(moved: bool) -> list[Mark]:
        a, b, c = (outputs(part, blends) if moved else part for part in (across, up, corner))
        return [
            Line(a, "thin", ink="class2", answer=moved),
            Line(b, "thin", ink="class3", answer=moved),
            Points(c, size=1.6, answer=moved),
        ]

    far = max(np.abs([*x.span, *y.span]))
    level = [(-far, -far), (far, far)] if state.sizes[-1] > 1 else [(0, -far), (0, far)]
    name = _(ACTIVATION_NAMES[state.bend])
    said = filled(
        _("Between the layers: {linear} × z + {bent} × {activation}(z)"),
        linear=in_full((1 - as_shown(blends, 2)).round(12)),
        bent=in_full(as_shown(blends, 2)),
        activation=name,
    )
    field = Field(plane.corners, plane.square(np.tanh(shades)), answer=True)
    boundary = Line(plane.contours(lead), "thick", answer=True)
    beside = column(
        Text(said, "strong"),
        Handle("blend", _("Blend"), values, state.blend),
        Text(
            _(
                "At 0 there is no activation. Grid lines stay straight and evenly spaced, and so "
                "the boundary is straight."
            )
        ),
        *(Text(note, "note") for note in _bend_notes(state.sizes)),
        grow=0.62,
    )
    return row(
        Plot(
            [field, *grid(False), boundary],
            plane.x,
            plane.y,
            title=_("What goes in"),
            summary=said,
            square=True,
        ),
        Plot(
            [Line(level, "dashed"), *grid(True)],
            x,
            y,
            title=_("What comes out"),
            summary=said,
            square=True,
            main=True,
        ),
        beside,
    )


def _bend_notes(sizes: tuple[int, ...]) -> Iterator[str]:
    if sizes[-1] > 1:
        yield _("The boundary is where output 0 equals output 1.")
    else:
        yield _("The boundary is where the output is 0.")
    if 1 in sizes[1:]:
        yield _(
            "A layer of one neuron flattens the grid, and no later layer can spread it out again."
        )
    if sizes[0] == 1:
        yield _("This network has one input, so x1 changes nothing.")
    if sizes[0] > 2:
        yield _("The other inputs are held at 0.")
    if sizes[-1] > 2:
        yield _("Only the first two outputs are drawn.")
