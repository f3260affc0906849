"""The network that is being trained, with a small map in every neuron."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.network import Network, Signals
from mlp.pictures.data_names import feature_names
from mlp.pictures.diagram import Diagram, described, edge_legend
from mlp.pictures.long_names import short, width
from mlp.pictures.outcomes import MARKERS, Outcome
from mlp.pictures.scene import Field, Label, Line, Mark, Plot, Points, Swatch
from mlp.pictures.surveys import shade, survey
from mlp.sizes import parameter_index

MAP_SAMPLES = 21
MOST_DRAWN = 8
LONGEST_INPUT = 14


def drawn_biases(sizes: list[int]) -> list[int]:
    """The parameter behind each of the diagram's bias dots."""
    shown = Diagram(sizes, most=MOST_DRAWN).shown
    return [
        parameter_index(sizes, layer, sizes[layer - 1], neuron)
        for layer in range(1, len(sizes))
        for neuron in range(shown[layer])
    ]


def mapped_network(
    networks: Network,
    outcome: Outcome,
    picked: int | None,
    height: float,
    dropped: Sequence[Array] = (),
) -> tuple[Plot, Signals]:
    """Return the diagram and, from the same pass over the plane, the output's signals.

    `dropped` marks the neurons that dropout left out: (frames, neurons) for each hidden layer.
    """
    sizes, samples = networks.sizes, outcome.plane.samples
    every = np.arange(0, samples, max((samples - 1) // (MAP_SAMPLES - 1), 1))
    rows = (every[:, np.newaxis] * samples + every).ravel()
    output, hidden = survey(networks, outcome.grid, MOST_DRAWN, rows)
    inputs = shade(outcome.grid[np.newaxis, rows, :MOST_DRAWN], "linear", -2)
    last = output.a[:, rows, :MOST_DRAWN]
    last = 2 * last - 1 if networks.output == "sigmoid" else shade(last, networks.output, -2)
    layers: list[Array] = [
        inputs,
        *(shade(a, name, -2) for a, name in zip(hidden, networks.hidden, strict=True)),
        last,
    ]

    features = feature_names(outcome.task)
    longest = min(max(map(width, features[:MOST_DRAWN])), LONGEST_INPUT)
    diagram = Diagram(
        sizes, across=(0.02 + 0.085 * longest**0.5, 0.915), up=(0, 0.86), most=MOST_DRAWN
    )
    size = min(0.9 * diagram.spacing, 0.17, 0.7 / len(sizes))
    edges = diagram.edges(networks, picked=str(picked), action="picked")
    if dropped:
        edges = replace(edges, idle=_idle_edges(diagram, dropped))
        for layer, gone in enumerate(dropped, 1):
            layers[layer] = layers[layer] * ~gone[:, np.newaxis, :MOST_DRAWN]
    marks: list[Mark] = [edges, *diagram.ellipses()]
    for layer, values in enumerate(layers):
        for neuron, at in enumerate(diagram.places(layer)):
            name = (
                features[neuron]
                if layer == 0
                else _("Layer {layer}, neuron {neuron}", layer=layer, neuron=neuron)
            )
            square = values[..., neuron].reshape(-1, len(every), len(every))
            marks.append(Field(at, square, size=size, name=short(name)))

    biases = drawn_biases(sizes)
    to_corner = size * np.array([0.36, 0.3])
    if dropped:
        marks.append(_crosses(diagram, dropped, 0.75 * to_corner))
    dots = np.vstack([diagram.places(layer) for layer in range(1, len(sizes))]) - to_corner
    marks.append(
        Points(dots, values=np.tanh(networks.parameters[:, biases]), size=1.1, action="bias")
    )
    if picked in biases:
        marks.append(Points(dots[[biases.index(picked)]], "ring", size=2.2))
    for name, (x, y) in zip(features, diagram.places(0), strict=False):
        marks.append(Label((x - to_corner[0], y), short(name, LONGEST_INPUT), "left"))
    if sizes[-1] > 1:  # a neuron for each class
        for k, at in enumerate(diagram.places(len(sizes) - 1)):
            marks.append(Label(at + to_corner, MARKERS[k], ink=f"class{k}", strong=True))
    marks += [*_layer_names(diagram), *diagram.size_buttons(range(1, len(sizes) - 1), 0.905)]
    name = _("The network, with a map of each neuron's output")
    plot = Plot(
        marks,
        name=name,
        legend=[
            *edge_legend(),
            Swatch(_("a neuron's output"), "scale"),
            *[Swatch(_("✕ dropped for one example"))] * bool(dropped),
        ],
        shows_legend=False,
        summary=described(sizes),
        height=height,
    )
    return plot, output


def _idle_edges(diagram: Diagram, dropped: Sequence[Array]) -> Array:
    """(frames, edges): true for an edge that has a dropped neuron at either end."""
    never = np.zeros((len(dropped[0]), MOST_DRAWN), bool)
    gone = [
        one[:, :count] for one, count in zip([never, *dropped, never], diagram.shown, strict=True)
    ]
    layers = [a[:, :, np.newaxis] | b[:, np.newaxis, :] for a, b in pairwise(gone)]
    return np.hstack([layer.reshape(len(never), -1) for layer in layers])


def _crosses(diagram: Diagram, dropped: Sequence[Array], reach: Array) -> Line:
    cross = reach * np.array(
        [[-1, -1], [1, 1], [np.nan, np.nan], [-1, 1], [1, -1], [np.nan, np.nan]]
    )
    places = np.vstack([diagram.places(layer) for layer in range(1, len(dropped) + 1)])
    gone = np.hstack(
        [one[:, :count] for one, count in zip(dropped, diagram.shown[1:], strict=False)]
    )
    strokes = np.where(gone[..., np.newaxis, np.newaxis], places[:, np.newaxis] + cross, np.nan)
    return Line(strokes.reshape(len(gone), -1, 2))


def _layer_names(diagram: Diagram) -> list[Mark]:
    """A deep network has room only for each hidden layer's number of neurons."""
    hidden = diagram.sizes[1:-1]
    template = _("Layer {layer} ({size})") if len(hidden) <= 2 else "{size}"
    names = [template.format(layer=k, size=size) for k, size in enumerate(hidden, 1)]
    ends = [_("Inputs"), *names, _("Output")]
    return [Label((x, 0.975), name) for x, name in zip(diagram.xs, ends, strict=True)]
