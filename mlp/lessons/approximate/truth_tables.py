"""Any Boolean function: its table, its corners on a square or cube, and the layer that gives it."""

from itertools import combinations
from typing import Literal

import numpy as np

from mlp.arrays import Array, Matrix
from mlp.errors import N_
from mlp.language import _
from mlp.lessons.approximate.state import ApproximateState
from mlp.lessons.approximate.symbols import legend
from mlp.network import Network
from mlp.notation import tex
from mlp.pictures import keys
from mlp.pictures.diagram import Diagram
from mlp.pictures.numbers import number
from mlp.pictures.palette import series_ink
from mlp.pictures.scene import (
    Axis,
    Button,
    Group,
    Label,
    Line,
    Mark,
    Panel,
    Plot,
    Points,
    Swatch,
    Tabular,
    Text,
    column,
    row,
)
from mlp.pictures.strokes import joined
from mlp.theory import boolean

# Where a step along each input leads on the page. Four inputs make two cubes, one above the other.
DIRECTIONS = {
    2: np.array([[0.64, 0], [0, 0.64]]),
    3: np.array([[0.52, 0], [0, 0.56], [-0.28, 0.18]]),
    4: np.array([[0, 0.49], [0.48, 0], [0, 0.27], [-0.26, 0.09]]),
}
ROWS_A_COLUMN = 8
CORNERS = (Swatch(N_("output 0"), "point", "class0"), Swatch(N_("output 1"), "point", "class1"))


def scene(state: ApproximateState, held: str) -> Panel:
    neuron = boolean.single_neuron(state.table)
    return row(
        column(_table(state), *_verdict(state, neuron), grow=1.55, large=state.inputs < 4),
        _corners(state, neuron),
        _layer(state),
    )


def _bits(state: ApproximateState, index: int) -> str:
    return f"{index:0{state.inputs}b}"


def _table(state: ApproximateState) -> Tabular:
    """Sixteen rows stand in two halves, side by side."""
    answering = boolean.answering_neurons(state.network)
    rows: list[list[Panel]] = []
    for index, (output, neuron) in enumerate(zip(state.table, answering, strict=True)):
        bits = _bits(state, index)
        label = _("Output for {row}", row=bits) + f": {output}"
        name, ink = ("–", "") if neuron is None else (tex(f"N_{neuron}"), series_ink(neuron))
        rows.append([
            Button(bits, "row", index, pressed=index == state.row),
            Button(str(output), "flip", index, label=label, pressed=bool(output)),
            Text(name, ink=ink, answer=True),
        ])  # fmt: skip
    if len(rows) > ROWS_A_COLUMN:
        heading: list[Panel] = [Text(tex("x_0…x_3")), Text(tex("y")), Text(_("Neuron"))]
        halves = zip(rows[:ROWS_A_COLUMN], rows[ROWS_A_COLUMN:], strict=True)
        return Tabular([heading * 2, *(left + right for left, right in halves)])
    names = tex(" ".join(f"x_{i}" for i in range(state.inputs)))
    heading = [Text(names), Text(_("Output $y$ (click it)")), Text(_("Neuron"))]
    return Tabular([heading, *rows])


def _verdict(state: ApproximateState, neuron: Network | None) -> list[Panel]:
    if neuron is not None:
        weights, bias = neuron.weights[0][:, 0], neuron.biases[0][0]
        terms = [f"{number(w, 0, signed=i > 0)}·{tex(f'x_{i}')}" for i, w in enumerate(weights)]
        verdict, ink = _("✓ One neuron can do it."), "good"
        why = f"{tex('y')} = step({' '.join(terms)} {number(bias, 1, signed=True)})"
    else:
        ones, zeros = boolean.clashing_rows(state.table) or ((), ())
        a, b, c, d = (_bits(state, index) for index in (*ones, *zeros))
        verdict, ink = _("✗ One neuron cannot do it."), "bad"
        why = _(
            "The line from {a} to {b}, two 1s, meets the line from {c} to {d}, two 0s. No flat cut "
            "can part them. The four rows are linearly dependent: {a} + {b} = {c} + {d}.",
            a=a, b=b, c=c, d=d,
        )  # fmt: skip
    said = Text(verdict, "figure", ink=ink, answer=True)
    return [Group([said], "line", stays=True), Text(why, answer=True)]


def _corners(state: ApproximateState, neuron: Network | None) -> Plot:
    """With the one neuron's boundary or, if there is none, the two lines that cross."""
    X, directions = boolean.input_rows(state.inputs), DIRECTIONS[state.inputs]
    at = 0.5 + (X - 0.5) @ directions
    edges = [
        [a, b]
        for a, b in combinations(range(len(X)), 2)
        if (a ^ b).bit_count() == 1 and a ^ b < ROWS_A_COLUMN
    ]
    marks: list[Mark] = [Line(joined([at[edge] for edge in edges]), ink="faint")]
    if neuron is not None:
        z = neuron.trace(X)[0].z[:, 0]
        for first in range(0, len(X), ROWS_A_COLUMN):
            cut = _cut(at, z, [edge for edge in edges if first <= edge[0] < first + ROWS_A_COLUMN])
            marks += [Line(cut, look, ink="good", answer=True) for look in ("fill", "thick")]
    elif clash := boolean.clashing_rows(state.table):
        for pair, ink in zip(clash, ("positive", "negative"), strict=True):
            marks.append(Line(at[list(pair)], "dashed", ink=ink, answer=True))
    marks += [
        Points(at[[state.row]], "ring", size=4.2),
        Points(at, classes=np.array(state.table), size=2.5, action="flip"),
    ]
    for index, place in enumerate(at):
        is_left = place[0] < 0.5
        words = _bits(state, index)
        marks.append(Label(place, words, "left" if is_left else "right", gap=1.2, strong=True))
    return Plot(
        marks,
        Axis((-0.1, 1.1) if state.inputs < 4 else (-0.22, 1.22)),
        Axis((-0.1, 1.1) if state.inputs < 4 else (0, 1)),
        title=_("Each row is a corner"),
        legend=legend(*CORNERS),
        summary=_("Each row of the table as a corner, marked with its output."),
        height=1,
        square=state.inputs < 4,
        grow=1.6,
        main=True,
    )


def _cut(at: Matrix, z: Array, edges: list[list[int]]) -> Matrix:
    """The outline through the places where z = 0 on these edges."""
    crossed = [(a, b) for a, b in edges if z[a] * z[b] < 0]
    if not crossed:
        return np.full((1, 2), np.nan)
    points = np.array([at[a] + (at[b] - at[a]) * z[a] / (z[a] - z[b]) for a, b in crossed])
    across, up = (points - points.mean(axis=0)).T
    order = np.argsort(np.arctan2(up, across))
    return points[[*order, order[0]]]


def _layer(state: ApproximateState) -> Plot:
    """Each hidden neuron bears the row that it answers for. The output is their OR."""
    network, X = state.network, boolean.input_rows(state.inputs)
    diagram = Diagram(network.sizes, across=(0.16, 0.88), most=len(X))
    is_crowded = network.sizes[1] > ROWS_A_COLUMN
    side: Literal["left", "on"] = "left" if is_crowded else "on"  # small neurons hold no name
    size = 2.4 if is_crowded else 4.2
    hidden, output = network.trace(X[state.row])
    signals = np.concatenate([X[state.row], hidden.a[0], output.a[0]])
    places = np.vstack([diagram.places(layer) for layer in range(3)])
    marks: list[Mark] = [
        diagram.edges(network, answer=True),
        Points(places, "node", values=np.zeros(len(places)), size=size),
        Points(places, "node", values=signals.astype(float), size=size, answer=True),
        *(
            Label(at, tex(f"x_{i}"), side, gap=0.8, strong=True)
            for i, at in enumerate(diagram.places(0))
        ),
        Label(places[-1], "OR", "above", gap=1.1, strong=True),
        Label(places[-1], tex("y"), strong=True),
    ]
    for index, neuron in enumerate(boolean.answering_neurons(network)):
        if neuron is not None:
            at, bits = diagram.places(1)[neuron], _bits(state, index)
            marks += [
                Label(at, tex(f"N_{neuron}"), side, gap=0.8, ink=series_ink(neuron), strong=True),
                Label(at, bits, "right", gap=0.8 if is_crowded else 1.3, strong=True, answer=True),
            ]
    return Plot(
        marks,
        title=_("A hidden layer, given {row}", row=_bits(state, state.row)),
        legend=legend(*keys.EDGES),
        shows_legend=False,
        summary=_(
            "A hidden neuron for each row whose output is 1, and an output that is their OR."
        ),
        height=1,
        grow=1.15,
    )
