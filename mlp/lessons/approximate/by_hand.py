"""The theorem's formula worked by hand: a few neurons to drag, and a table to add up."""

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.lessons.approximate.hand import GOOD_SCORE, SHAPES, Handiwork, X, networks
from mlp.lessons.approximate.plots import FIT_INK, FitFrames, function_plot, legend
from mlp.lessons.approximate.state import ApproximateState
from mlp.lessons.approximate.table import PrintedTable
from mlp.pictures.numbers import filled, numbers
from mlp.pictures.scales import axis, steps_around
from mlp.pictures.scene import (
    Handle,
    Line,
    Mark,
    Panel,
    Plot,
    Points,
    Tabular,
    Text,
    column,
    line,
    row,
)
from mlp.pictures.strokes import pairs
from mlp.theory import funahashi

REACH = {"C": 3, "W": 30, "θ": 30}
NEURON_INKS = ("class2", "class4", "class5", "class6", "class8", "class9")


def shape(hand: Handiwork, held: str) -> Panel:
    swept = hand.swept(held, _values(hand, held)) if held in hand.names else [hand.numbers]
    table = np.array(swept, dtype=float)  # (frames, numbers)
    stack, x = networks(table), X[:, 0]
    each = funahashi.terms(stack, X)[..., 0]  # (frames, rows, neurons)
    marks: list[Mark] = []
    for neuron in range(each.shape[-1]):
        moves = held in hand.names[3 * neuron : 3 * neuron + 3]
        term = each[..., neuron] if moves else each[0, :, neuron]
        marks.append(Line(pairs(x, term), "dotted", ink=NEURON_INKS[neuron]))
    marks += [
        Line(pairs(x, stack(X)[..., 0]), "thick", ink=FIT_INK),
        Line(pairs(x, SHAPES[hand.shape].target(X)[:, 0]), "dashed"),
    ]
    plot = Plot(
        marks,
        axis((-1, 1), "x"),
        axis((-1.5, 1.5), count=6),
        title="f̃(x) = Σ Cᵢ φ(Wᵢx − θᵢ)",
        summary=_("The shape to build, each neuron's term, and their sum."),
        height=0.87,
        main=True,
    )
    handles = [
        Handle(name, name, _values(hand, name), table[:, index], ink=NEURON_INKS[index // 3])
        for index, name in enumerate(hand.names)
    ]
    scores = hand.score(stack)
    score = Text(
        filled(_("Score: {score} of 100"), score=numbers(scores, 0)),
        "figure",
        ink=["good" if score >= GOOD_SCORE else "ink" for score in scores],
        answer=True,
    )
    hint = _(
        "C is a step's height and W its steepness. It turns at x = θ / W. A step up and an equal "
        "step down make a bump."
    )
    grid = Tabular([handles[first : first + 3] for first in range(0, len(handles), 3)], "grid")
    names = line(*legend(band=False), Text(_("┅ each neuron's term"), "strong"))
    return row(
        column(plot, names, grow=1.2), column(score, grid, Text(hint), large=len(handles) < 18)
    )


def _values(hand: Handiwork, name: str) -> Array:
    return steps_around(hand.numbers[hand.names.index(name)], REACH[name[0]])


def one_place(state: ApproximateState, held: str) -> Panel:
    """The curve, with a point on it at the x whose terms the table lists."""
    frames, curve, table = FitFrames(state, ""), state.curve, PrintedTable.of(state)
    even = [float(f"{x:.12g}") for x in np.linspace(curve.low, curve.high, 101).round(12)]
    places = np.union1d(even, [state.x])
    xs = places if held == "x" else np.array([state.x])
    sums = table.terms(xs)[1]
    grid = frames.places()
    point = Points(pairs(xs, sums)[:, np.newaxis], "ring", size=2.5, answer=True)
    result = [f"f̃ = {_printed(total)}" for total in sums]
    return column(
        function_plot(frames, grid, frames.outputs(grid), 0.72, point, title=_("f and f̃")),
        line(Handle("x", "x", places, xs), Text(result, "strong", answer=True)),
    )


def listing(state: ApproximateState, covered: bool) -> str:
    """C, W and θ in Markdown, and each term at one x."""
    table = PrintedTable.of(state)
    (C, W, theta), ([terms], [total]) = table.numbers, table.terms(np.array([state.x]))
    lines = [["i", "Cᵢ", "Wᵢ", "θᵢ", _("Term at x = {x}", x=_printed(state.x))], ["--:"] * 5]
    for i, (*given, term) in enumerate(zip(C[:, 0], W[:, 0], theta, terms, strict=True), 1):
        lines.append([str(i), *map(_printed, given), "?" if covered else _printed(term)])
    lines.append(["Σ", "", "", "", "?" if covered else f"**{_printed(total)}**"])
    return "\n".join(f"|{'|'.join(cells)}|" for cells in lines)


def footnote(state: ApproximateState) -> str:
    """What the table's symbols mean, and its odd rows if it has any."""
    C, W, _theta = PrintedTable.of(state).numbers
    notes = [
        _("Here φ(z) = 1 / (1 + e⁻ᶻ). θ is a threshold: minus the bias. There is no output bias.")
    ]
    if ((W == 0) & (C != 0)).any():
        notes.append(_("A neuron with W = 0 gives a constant term."))
    if (C == 0).any():
        notes.append(_("A neuron with C = 0 is spare."))
    return " ".join(notes)


def _printed(number: float) -> str:
    """Every digit of a number that has been rounded already."""
    return repr(float(number) + 0).removesuffix(".0").replace("-", "−")
