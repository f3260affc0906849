"""The panels around a gate's planes: the diagram, the sliders, the sums and the truth table."""

from dataclasses import replace
from typing import Literal

import numpy as np

from mlp.arrays import Array
from mlp.datasets import CORNERS
from mlp.gates import truth
from mlp.gates.frames import INKS, ROWS, GateFrames
from mlp.gates.planes import grip_values
from mlp.gates.state import GateState
from mlp.language import _
from mlp.pictures.diagram import Diagram
from mlp.pictures.matrices import handle_digits
from mlp.pictures.names import FORMULA_NAMES
from mlp.pictures.numbers import factors, filled, in_full
from mlp.pictures.rounding import as_shown
from mlp.pictures.scales import steps, steps_around
from mlp.pictures.scene import (
    Button,
    Group,
    Handle,
    Label,
    Mark,
    Panel,
    Plot,
    Tabular,
    Text,
    column,
    line,
)

SIGNS, SIGN_INKS = {1: "✓", 0: "?", -1: "✗"}, {1: "good", 0: "ink", -1: "bad"}


def _values(state: GateState, handle: str) -> Array:
    if handle in state.names:
        return steps_around(state.parameters[state.names.index(handle)])
    if handle == "sharpness":
        return steps(0.1, 10, 0.1, state.sharpness)
    return grip_values(state, handle.split()[1])[handle][0]


def frames_for(state: GateState, held: str) -> GateFrames:
    grips = [f"{move} {neuron}" for move in ("slide", "turn") for neuron in state.neurons]
    if held not in (*state.names, "sharpness", *grips):
        return GateFrames(state, state.networks(np.array([state.parameters])))
    return GateFrames(state, state.networks(state.swept(held, _values(state, held))))


def slider(frames: GateFrames, name: str, ink: str) -> Handle:
    index, values = frames.state.names.index(name), _values(frames.state, name)
    value = frames.parameters[:, index]
    digits = handle_digits(value, 2, frames.decimals)
    return Handle(name, name, values, value, digits=digits, ink=ink, key=str(index))


def handles(frames: GateFrames) -> Panel:
    state = frames.state
    grid = [
        [slider(frames, name, INKS[neuron]) for name in names]
        for neuron, names in state.neurons.items()
    ]
    sharpness = Handle(
        "sharpness", _("Sharpness"), _values(state, "sharpness"), state.sharpness, digits=1
    )
    return column(Tabular(grid, "grid"), sharpness)


def diagram(frames: GateFrames, trained: bool = False) -> Plot:
    state, networks = frames.state, frames.networks
    layout = Diagram(networks.sizes, across=(0.07, 0.84), up=(0.02, 0.98))
    edges = layout.edges(networks, answer=trained)
    edges = replace(edges, names=[state.names[int(key)] for key in edges.keys])
    marks: list[Mark] = [layout.edges(None)] if trained else []
    marks += [edges, layout.nodes(4.2), *layout.edge_labels(edges, edges.names)]
    marks += [
        Label(at, name, strong=True)
        for at, name in zip(layout.places(0), ("x0", "x1"), strict=True)
    ]

    places = np.vstack([layout.places(layer) for layer in range(1, len(networks.sizes))])
    z = np.concatenate([layer.z for layer in frames.signals], axis=-1)
    for number, (neuron, at) in enumerate(zip(state.neurons, places, strict=True)):
        found = truth.gate_of(z[..., number] > state.threshold(neuron))
        names = [_(truth.GATES[gate]) for gate in found.tolist()]
        side: Literal["above", "below"] = "above" if neuron == "N0" else "below"
        marks += [
            Label(at, neuron, ink=INKS[neuron], strong=True),
            Label(at, names, side, gap=1.1, ink=INKS[neuron], strong=True, answer=True, asks=True),
        ]
    summary = _("A diagram of the network, with the gate that each neuron computes.")
    return Plot(marks, summary=summary, height=0.38)


def sums(frames: GateFrames) -> Group:
    """The clicked point's way through the network, in numbers."""
    state, networks = frames.state, frames.networks
    x = CORNERS[state.point]
    outputs = [neuron[state.point] for neuron in frames.written]
    parameters = as_shown(frames.parameters, frames.decimals)
    rows: list[Panel] = []
    for number, neuron in enumerate(state.neurons):
        deep = neuron == "S" and bool(networks.hidden)
        activation = networks.output if neuron == "S" else state.hidden
        parts: list[Panel] = [
            Text(f"{neuron} = {FORMULA_NAMES[activation]}(", "note", ink=INKS[neuron])
        ]
        for source, index in enumerate(state.indexes(neuron)):
            term = in_full(parameters[:, index], signed=source > 0)
            if source < 2:
                value = factors(outputs[source]) if deep else f"{x[source]:g}"
                term = filled("{w}·{x}", w=term, x=value)
            parts.append(Text(term, "note", key=str(index), answer=deep))
        result = Text(outputs[number], "strong", answer=True)
        rows.append(Group([*parts, Text(") =", "note"), result], "line"))
    return Group(rows, title=_("The sums for x0 = {x0}, x1 = {x1}", x0=int(x[0]), x1=int(x[1])))


def truth_table(frames: GateFrames, buttons: bool = True) -> Tabular:
    state = frames.state
    rows: list[list[Panel]] = [
        [Text("x0 x1"), *(Text(name, ink=INKS[name]) for name in state.neurons), Text(_("Target"))]
    ]
    for point, target in enumerate(truth.outputs_of(state.gate).tolist()):
        name, marks = " ".join(ROWS[point]), frames.marks[:, point].tolist()
        given = Button(name, "point", point, pressed=point == state.point)
        outputs = [Text(neuron[point], answer=True) for neuron in frames.written]
        words, inks = [f"{target}  {SIGNS[m]}" for m in marks], [SIGN_INKS[m] for m in marks]
        marked = Text(words, "strong", ink=inks, answer=True)
        rows.append([given if buttons else Text(name), *outputs, marked])
    return Tabular(rows)


def verdict(frames: GateFrames) -> Panel:
    marks = frames.marks.tolist()
    inks = ["good" if min(frame) == 1 else "ink" for frame in marks]
    undecided = [_("? is undecided") if 0 in frame else "" for frame in marks]
    return line(
        Text(_(truth.GATES[frames.state.gate]) + ":", "strong"),
        Text(frames.score, "figure", ink=inks, answer=True),
        Text(undecided, "note", answer=True),
    )
