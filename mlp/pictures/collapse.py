"""The collapse page's scenes."""

import numpy as np

from mlp.arrays import Array
from mlp.collapse import collapse, merges
from mlp.language import _
from mlp.lessons.collapse import DEEP, CollapseState, blended
from mlp.network import Network
from mlp.pictures.diagram import Diagram
from mlp.pictures.matrices import Editable, as_row, of_numbers, sign
from mlp.pictures.names import ACTIVATION_NAMES
from mlp.pictures.numbers import digits_for, filled, numbers
from mlp.pictures.planes import Plane, samples_for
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
    Table,
    Text,
    column,
    line,
    row,
)
from mlp.pictures.strokes import grid_lines
from mlp.sizes import count_params


def entrant_names() -> list[str]:
    return [
        _("One neuron"),
        _("{count} linear layers", count=len(DEEP) + 1),
        _("The same with tanh"),
    ]


def merge(state: CollapseState, held: str) -> Panel:
    """One step of the merging, with the layers that are still waiting."""
    editable = Editable(
        state.network, held, whole=digits_for(state.network.parameters) == 0, digits=1
    )
    networks, layers = editable.frames(), len(state.sizes) - 1
    done = min(state.merged, layers - 1)
    wholes = list(merges(networks))
    (W_before, b_before), (W, b) = wholes[done - 1], wholes[done]
    before, after, k = ("1" if done == 1 else f"1…{done}"), f"1…{done + 1}", done + 1

    def W_so_far() -> Table:
        return editable.W(1, "W1") if done == 1 else of_numbers(f"W{before}", W_before)

    b_so_far = editable.b(1, "b1") if done == 1 else of_numbers(f"b{before}", as_row(b_before))
    W_again = of_numbers(f"W{k}", networks.weights[done], answer=False)
    products = column(
        line(W_so_far(), sign("@"), editable.W(k, f"W{k}"), sign("="), of_numbers(f"W{after}", W)),
        line(
            b_so_far,
            sign("@"),
            W_again,
            sign("+"),
            editable.b(k, f"b{k}"),
            sign("="),
            of_numbers(f"b{after}", as_row(b)),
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
            pressed=n == done,
        )
        for n in range(1, layers)
    ]
    waiting = [editable.W(layer, f"W{layer}") for layer in range(k + 1, layers + 1)]
    right = column(
        *([line(Text(_("Merge up to layer"), "strong"), *stepper)] if layers > 2 else []),
        products,
        line(*waiting, title=_("Still to merge") if waiting else ""),
        Text(_("Drag a shaded number sideways, or click it and type."), "note"),
        grow=1.35,
    )
    merged = Network([W, *networks.weights[k:]], [b, *networks.biases[k:]], "linear", "linear")
    return row(
        column(_diagram(networks, _("Before"), False), _diagram(merged, _("After"), True)), right
    )


def _diagram(networks: Network, when: str, answer: bool) -> Panel:
    sizes = networks.sizes
    diagram = Diagram(sizes, across=(0.25, 0.75) if len(sizes) == 2 else (0.05, 0.95))
    marks: list[Mark] = [
        diagram.edges(None if answer else networks),
        diagram.nodes(3.4 if max(sizes) < 5 else 2),
    ]
    if answer:
        marks.insert(1, diagram.edges(networks, answer=True))
    counted = _(
        "layers: {layers}, parameters: {count}", layers=len(sizes) - 1, count=count_params(sizes)
    )
    heading = column(line(Text(when, "strong"), Text(counted, answer=True)), large=True)
    return column(heading, Plot(marks, summary=f"{when}: {counted}", height=0.43, main=answer))


def five_rows(state: CollapseState, held: str) -> Panel:
    network, X = state.network, state.X
    W, b = collapse(network)
    stacked, single = network(X), Network([W], [b], output="linear")(X)
    bent = Network(network.weights, network.biases, state.bend, "linear")(X)
    name = _(ACTIVATION_NAMES[state.bend])

    def compared(title: str, outputs: Array, verdict: str) -> Panel:
        gap = np.abs(outputs - stacked).max()
        said = _("Largest difference from the stack: {gap}", gap=f"{gap:.2g}")
        return column(
            of_numbers(title, outputs, 3), Text(said, "strong", answer=True), Text(verdict, "note")
        )

    return column(
        row(
            column(of_numbers("X", X, 1, answer=False), grow=0.6),
            column(of_numbers(_("Through the stack"), stacked, 3)),
            compared(
                _("Through the one layer"), single, _("A difference this small is only rounding.")
            ),
            compared(
                _("With {activation} between", activation=name),
                bent,
                _("An activation bends each layer's output, so the products no longer regroup."),
            ),
        ),
        line(Text(_("The one layer:"), "strong"), of_numbers("W", W), of_numbers("b", as_row(b))),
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
        linear=numbers(1 - blends),
        bent=numbers(blends),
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
        Text(
            _("The boundary is where output 0 equals output 1.")
            if state.sizes[-1] > 1
            else _("The boundary is where the output is 0."),
            "note",
        ),
        Text(
            _(
                "A layer of one neuron flattens the grid, and no later layer can spread it out "
                "again."
            ),
            "note",
        ),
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
