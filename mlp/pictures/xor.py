"""The XOR and start pages' scenes."""

from dataclasses import replace

import numpy as np

from mlp.arrays import Array
from mlp.datasets import CORNERS
from mlp.language import _
from mlp.lessons import gates
from mlp.lessons.runs import Timeline
from mlp.lessons.xor import XorState
from mlp.network import Network
from mlp.pictures import timelines
from mlp.pictures.diagram import Diagram
from mlp.pictures.forward import ForwardPass
from mlp.pictures.matrices import Editable
from mlp.pictures.names import FORMULA_NAMES
from mlp.pictures.numbers import bracketed, filled, numbers, steps, steps_around
from mlp.pictures.scene import (
    Button,
    Group,
    Handle,
    Label,
    Mark,
    Panel,
    Plot,
    Table,
    Text,
    column,
    line,
    row,
)
from mlp.pictures.xor_planes import INKS, ROWS, grip_values, hidden_plane, input_plane

SIGNS, SIGN_INKS = {1: "✓", 0: "?", -1: "✗"}, {1: "good", 0: "ink", -1: "bad"}


def explore(state: XorState, held: str) -> Panel:
    networks = _networks(state, held)
    table, score = _truth_table(state, networks)
    middle = column(
        _diagram(state, networks),
        _handles(state, networks, held),
        _sums(state, networks),
        grow=1.35,
    )
    right = [hidden_plane(state, networks, True, 0.56)] if networks.hidden else []
    return row(
        input_plane(state, networks, score, grips=True, grow=1.5),
        middle,
        column(*right, table, _verdict(state, score, networks)),
    )


def start(state: XorState, held: str) -> Panel:
    networks = _networks(state, held)
    table, score = _truth_table(state, networks)
    sliders = [_slider(state, networks, name, "") for name in state.names]
    return row(
        input_plane(state, networks, score, grips=True, grow=1.5),
        column(
            _diagram(state, networks),
            Table([sliders], "grid"),
            _sums(state, networks),
            table,
            _verdict(state, score, networks),
        ),
    )


def as_matrices(state: XorState, held: str) -> Panel:
    """All four rows at once, a layer at a time."""
    passed = ForwardPass(Editable(state.network, held), CORNERS)
    return column(
        *(passed.product(layer) for layer in range(1, len(state.network.sizes))), large=True
    )


def descent(state: XorState, timeline: Timeline, held: str) -> Panel:
    epochs = timelines.shown_epochs([timeline], state.epoch, held)
    networks = timeline.networks[timelines.frames(timeline, epochs)]
    loss = timelines.Curve(_("training"), "ink", timeline, timeline.training)
    table, score = _truth_table(state, networks, buttons=False)
    ended = state.model_copy(
        update={"parameters": tuple(timeline.networks[-1].parameters.tolist())}
    )
    right = [hidden_plane(ended, networks, False, 0.56)] if networks.hidden else []
    middle = column(
        timelines.handle([timeline], epochs, state.point),
        _diagram(state, networks),
        timelines.loss_chart([loss], epochs, 0.36),
        line(Button(_("Keep these weights"), "keep", look="primary")),
        grow=1.35,
    )
    return row(
        input_plane(state, networks, score, grips=False, grow=1.5),
        middle,
        column(*right, table, _verdict(state, score, networks)),
    )


def _values(state: XorState, handle: str) -> Array:
    if handle in state.names:
        return steps_around(state.parameters[state.names.index(handle)])
    if handle == "sharpness":
        return steps(0.1, 10, 0.1, state.sharpness)
    return grip_values(state, handle.split()[1])[handle][0]


def _networks(state: XorState, held: str) -> Network:
    """A stack with one member for each frame."""
    grips = [f"{move} {neuron}" for move in ("slide", "turn") for neuron in state.neurons]
    if held not in (*state.names, "sharpness", *grips):
        return state.networks(np.array([state.parameters]))
    return state.networks(state.swept(held, _values(state, held)))


def _slider(state: XorState, networks: Network, name: str, ink: str) -> Handle:
    index = state.names.index(name)
    return Handle(
        name, name, _values(state, name), networks.parameters[:, index], ink=ink, key=str(index)
    )


def _handles(state: XorState, networks: Network, held: str) -> Panel:
    grid = [
        [_slider(state, networks, name, INKS[neuron]) for name in names]
        for neuron, names in state.neurons.items()
    ]
    sharpness = Handle(
        "sharpness", _("Sharpness"), _values(state, "sharpness"), state.sharpness, digits=1
    )
    return column(Table(grid, "grid"), sharpness)


def _diagram(state: XorState, networks: Network) -> Plot:
    diagram = Diagram(networks.sizes, across=(0.07, 0.84), up=(0.02, 0.98))
    edges = diagram.edges(networks)
    edges = replace(edges, names=[state.names[int(key)] for key in edges.keys])
    marks: list[Mark] = [edges, diagram.nodes(4.2), *diagram.edge_labels(edges, edges.names)]
    marks += [
        Label(at, name, strong=True)
        for at, name in zip(diagram.places(0), ("x0", "x1"), strict=True)
    ]

    places = np.vstack([diagram.places(layer) for layer in range(1, len(networks.sizes))])
    z = np.concatenate([signals.z for signals in networks.trace(CORNERS)], axis=-1)
    for number, (neuron, at) in enumerate(zip(state.neurons, places, strict=True)):
        found = gates.gate_of(z[..., number] > state.threshold(neuron))
        names = [_(gates.GATES[gate]) for gate in found]
        side = "above" if neuron == "N0" else "below"
        marks += [
            Label(at, neuron, ink=INKS[neuron], strong=True),
            Label(at, names, side, gap=1.1, ink=INKS[neuron], strong=True, answer=True),  # type: ignore[arg-type]
        ]
    summary = _("A diagram of the network, with the gate that each neuron computes.")
    return Plot(marks, summary=summary, height=0.38)


def _sums(state: XorState, networks: Network) -> Group:
    """The clicked point's way through the network, in numbers."""
    x = CORNERS[state.point]
    signals = networks.trace(x)
    outputs = np.concatenate([layer.a[:, 0] for layer in signals], axis=-1)
    rows: list[Panel] = []
    for number, neuron in enumerate(state.neurons):
        deep = neuron == "S" and bool(networks.hidden)
        activation = networks.output if neuron == "S" else state.hidden
        parts: list[Panel] = [
            Text(f"{neuron} = {FORMULA_NAMES[activation]}(", "note", ink=INKS[neuron])
        ]
        for source, index in enumerate(state.indexes(neuron)):
            term = numbers(networks.parameters[:, index], signed=source > 0)
            if source < 2:
                value = bracketed(outputs[:, source]) if deep else f"{x[source]:g}"
                term = filled("{w}·{x}", w=term, x=value)
            parts.append(Text(term, "note", key=str(index), answer=deep))
        result = Text(numbers(outputs[:, number]), "strong", answer=True)
        rows.append(Group([*parts, Text(") =", "note"), result], "line"))
    return Group(rows, title=_("The sums for x0 = {x0}, x1 = {x1}", x0=int(x[0]), x1=int(x[1])))


def _truth_table(
    state: XorState, networks: Network, buttons: bool = True
) -> tuple[Table, list[str]]:
    """Return the table, and each frame's score in words."""
    *hidden, output = networks.trace(CORNERS)
    marks = gates.marks(output.a[..., 0], state.gate)
    values = np.concatenate([layer.a for layer in (*hidden, output)], axis=-1)
    rows: list[list[Panel]] = [
        [Text("x0 x1"), *(Text(name, ink=INKS[name]) for name in state.neurons), Text(_("Target"))]
    ]
    for point, target in enumerate(gates.outputs_of(state.gate)):
        name, mark = " ".join(ROWS[point]), marks[:, point].tolist()
        rows.append(
            [
                Button(name, "point", point, pressed=point == state.point)
                if buttons
                else Text(name),
                *(Text(numbers(column), answer=True) for column in values[:, point].T),
                Text(
                    [f"{target}  {SIGNS[m]}" for m in mark],
                    "strong",
                    ink=[SIGN_INKS[m] for m in mark],
                    answer=True,
                ),
            ]
        )
    return Table(rows), filled(_("{right} of 4"), right=numbers((marks == 1).sum(axis=1), 0))


def _verdict(state: XorState, score: list[str], networks: Network) -> Panel:
    marks = gates.marks(networks(CORNERS)[..., 0], state.gate)
    inks = ["good" if all(frame == 1) else "ink" for frame in marks]
    undecided = [_("? is undecided") if 0 in frame else "" for frame in marks]
    return line(
        Text(_(gates.GATES[state.gate]) + ":", "strong"),
        Text(score, "figure", ink=inks, answer=True),
        Text(undecided, "note", answer=True),
    )
