"""A gate's network as a diagram, with every weight and bias, and what each neuron acts as."""

from dataclasses import replace
from typing import Literal

import numpy as np

from mlp.arrays import Matrix
from mlp.gates import truth
from mlp.gates.frames import INKS, SYMBOLS, GateFrames
from mlp.language import _
from mlp.pictures.diagram import Diagram, edge_legend
from mlp.pictures.scene import Edges, Label, Mark, Plot

# From a neuron: to the free end of its bias's edge, and to the words about it.
TO_BIAS = {"N0": (-0.13, 0.19), "N1": (-0.13, -0.19), "S": (0, 0.32)}
TO_WORDS = {"N0": (0.03, 0.19), "N1": (0.03, -0.19), "S": (0.1, -0.27), "alone": (0.1, -0.3)}


def diagram(
    frames: GateFrames, height: float, trained: bool = False, names_parts: bool = False
) -> Plot:
    state, networks = frames.state, frames.networks
    layout = Diagram(networks.sizes, across=(0.08, 0.91), up=(0.02, 0.98))
    places = np.vstack([layout.places(layer) for layer in range(1, len(networks.sizes))])
    weights = layout.edges(networks, answer=trained)
    weights = replace(weights, names=[SYMBOLS[state.names[int(key)]] for key in weights.keys])
    biases = _bias_edges(frames, places, trained)

    marks: list[Mark] = [Edges(edges.at, None) for edges in (weights, biases) if trained]
    marks += [weights, biases, layout.nodes(4.2), *layout.edge_labels(weights, weights.names)]
    for ends, key, name in zip(np.asarray(biases.at), biases.keys, biases.names, strict=True):
        marks.append(Label(ends[0], name, key=key))
    for at, name in zip([*layout.places(0), *places], ("x0", "x1", *state.neurons), strict=True):
        marks.append(Label(at, SYMBOLS[name], ink=INKS.get(name, "ink"), strong=True))
    if names_parts:
        marks += _roles(layout)
    return Plot(
        [*marks, *_gate_labels(frames, places)],
        name=_("The network") if networks.hidden else _("One neuron"),
        legend=edge_legend(),
        shows_legend=False,
        summary=_("A diagram of the network, with the gate that each neuron computes."),
        height=height,
    )


def _bias_edges(frames: GateFrames, places: Matrix, trained: bool) -> Edges:
    """A bias is an edge that comes from no input."""
    state = frames.state
    indexes = [state.indexes(neuron)[-1] for neuron in state.neurons]
    starts = places + np.array([TO_BIAS[neuron] for neuron in state.neurons])
    return Edges(
        np.stack([starts, places], axis=1),
        frames.parameters[:, indexes],
        [str(index) for index in indexes],
        [SYMBOLS[state.names[index]] for index in indexes],
        answer=trained,
    )


def _roles(layout: Diagram) -> list[Mark]:
    """What each part of one neuron is called, for those who meet it first."""
    top, neuron = layout.places(0)[0], layout.places(1)[0]
    return [
        Label(top, _("inputs"), "above", gap=1.2),
        Label(((top[0] + neuron[0]) / 2, top[1]), _("weights"), "above", gap=0),
        Label(neuron + TO_BIAS["S"], _("bias"), "left", gap=0.7),
        Label(neuron, _("neuron"), "below", gap=1.1),
    ]


def _gate_labels(frames: GateFrames, places: Matrix) -> list[Mark]:
    state, marks = frames.state, list[Mark]()
    z = np.concatenate([layer.z for layer in frames.signals], axis=-1)
    for number, (neuron, at) in enumerate(zip(state.neurons, places, strict=True)):
        found = truth.gate_of(z[..., number] > state.threshold(neuron)).tolist()
        said = {gate: _acts_as(gate, alone=len(places) == 1) for gate in set(found)}
        side: Literal["left", "right"] = "left" if neuron == "S" else "right"
        place = at + TO_WORDS["alone" if len(places) == 1 else neuron]
        words = [said[gate] for gate in found]
        marks.append(Label(place, words, side, ink=INKS[neuron], answer=True, asks=True))
    return marks


def _acts_as(gate: int, alone: bool) -> str:
    name = _(truth.GATES[gate])
    if gate in (0, 15):
        return _("always on") if gate else _("always off")
    if alone:
        return _("now acts as {gate}", gate=name)
    return name if name.count(" ") > 1 else _("acts as {gate}", gate=name)  # there is little room
