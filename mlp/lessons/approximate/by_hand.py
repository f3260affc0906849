"""A few neurons to drag into a shape: as steps, as a network and as a formula."""

import numpy as np

from mlp.arrays import Array, Matrix
from mlp.language import _
from mlp.lessons.approximate import symbols
from mlp.lessons.approximate.hand import GOOD_SCORE, SHAPES, Handiwork, X, networks
from mlp.lessons.approximate.symbols import F_TILDE, FIT_INK, NEURON_INKS, legend
from mlp.notation import tex
from mlp.pictures.diagram import Diagram, described
from mlp.pictures.numbers import factors, filled, in_full, numbers
from mlp.pictures.scales import axis, steps_around
from mlp.pictures.scene import (
    Formula,
    Group,
    Handle,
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
    line,
    row,
)
from mlp.pictures.strokes import pairs
from mlp.theory import funahashi

REACH = {"C": 3, "W": 30, "θ": 30}
TERM = r"#\,\varphi(#\,x - #)"
TOP = 1.5  # of the plot
SHOULDER = 4  # the z at which a sigmoid has all but reached its top
MOST_IN_DIAGRAM = 4  # neurons: the sliders of more leave it no room


def shape(hand: Handiwork, held: str) -> Panel:
    swept = hand.swept(held, _values(hand, held)) if held in hand.names else [hand.numbers]
    table = np.array(swept, dtype=float)  # (frames, numbers)
    scores = hand.score(networks(table))
    score = Text(
        filled(_("Score: {score} of 100"), score=numbers(scores, 0)),
        "figure",
        ink=["good" if score >= GOOD_SCORE else "ink" for score in scores],
        answer=True,
    )
    workings: list[Panel] = [_sliders(hand, table), *_formula(hand, table, held)]
    if hand.neurons <= MOST_IN_DIAGRAM:
        workings.append(_diagram(hand.neurons))
    return row(
        column(_steps(hand, table, held), grow=1.15),
        column(Group([score], "line", stays=True), *workings, large=hand.neurons == 2),
    )


def _values(hand: Handiwork, name: str) -> Array:
    return steps_around(hand.numbers[hand.names.index(name)], REACH[name[0]])


def _steps(hand: Handiwork, table: Matrix, held: str) -> Plot:
    stack, x = networks(table), X[:, 0]
    each = funahashi.terms(stack, X)[..., 0]  # (frames, rows, neurons)
    marks: list[Mark] = [Line(pairs(x, stack(X)[..., 0]), "thick", ink=FIT_INK)]
    steps = []
    for neuron, ink in enumerate(NEURON_INKS[: hand.neurons]):
        moves = held in hand.names[3 * neuron : 3 * neuron + 3]
        term = each[..., neuron] if moves else each[0, :, neuron]
        marks += [Line(pairs(x, term), "dotted", ink=ink), *_grips(hand, neuron)]
        steps.append(Swatch(_("step {number}", number=neuron + 1), "dotted", ink))
    if hand.neurons > 2:  # too many to name in one line
        steps = [Swatch(_("each neuron's step"), "dotted")]
    marks.append(Line(pairs(x, SHAPES[hand.shape].target(X)[:, 0]), "dashed"))
    return Plot(
        marks,
        axis((-1, 1), _("input $x$")),
        axis((-TOP, TOP), _("output"), count=6),
        title=_("The network adds up its neurons' steps"),
        legend=[*legend(symbols.TARGET, symbols.NETWORK), *steps],
        summary=_("The shape to build, each neuron's term, and their sum."),
        main=True,
    )


def _grips(hand: Handiwork, neuron: int) -> list[Handle]:
    """One slides a step by its middle, where x = θ / W, and one lifts it by its top."""
    C, W, theta = hand.numbers[3 * neuron : 3 * neuron + 3]
    if W == 0 or abs(theta / W) > 1:  # the step is not in the picture
        return []
    number, ink = neuron + 1, NEURON_INKS[neuron]
    heights, thresholds = (_values(hand, f"{letter}{number}") for letter in "Cθ")
    top = np.clip((theta + SHOULDER) / W, -1, 1)
    return [
        Handle(
            f"θ{number}", _("Slide step {number}", number=number), thresholds, theta, "grip",
            ink=ink, sign="↔", at=(theta / W, C / 2), track=pairs(thresholds / W, np.array(C / 2)),
        ),
        Handle(
            f"C{number}", _("Lift step {number}", number=number), heights, C, "grip",
            ink=ink, sign="↕", at=(top, C), track=pairs(top, heights),
        ),
    ]  # fmt: skip


def _sliders(hand: Handiwork, table: Matrix) -> Tabular:
    handles = [
        Handle(
            name, name, _values(hand, name), table[:, index],
            symbol=tex(f"{name[0]}_{name[1:]}"), ink=NEURON_INKS[index // 3], key=name,
        )
        for index, name in enumerate(hand.names)
    ]  # fmt: skip
    heading = [Text(words, "strong") for words in (_("Height"), _("Steepness"), _("Threshold"))]
    rows = [handles[first : first + 3] for first in range(0, len(handles), 3)]
    return Tabular([heading, *rows], "grid")


def _formula(hand: Handiwork, table: Matrix, held: str) -> list[Panel]:
    """A term for each step, with the numbers of the sliders in it."""
    slots = []
    for index, name in enumerate(hand.names):
        values = table[:, index] if name == held else table[0, index]
        is_height = name[0] == "C"
        texts = in_full(values, 2 if is_height else 1, signed=is_height and index > 0)
        texts = factors(texts) if name[0] == "θ" else texts
        slots.append(
            Text(texts if name == held else texts[0], ink=NEURON_INKS[index // 3], key=name)
        )
    start = rf"{F_TILDE}(x) ="
    triples = [slots[first : first + 3] for first in range(0, len(slots), 3)]
    if hand.neurons == 2:
        leads = (start, rf"\phantom{{{start}}}")
        return [Formula(rf"{lead}\;{TERM}", own) for lead, own in zip(leads, triples, strict=True)]
    terms = [Formula(TERM, own) for own in triples]
    return [Formula(start), *(line(*terms[up : up + 2]) for up in range(0, len(terms), 2))]


def _diagram(neurons: int) -> Plot:
    """Where each slider's number sits in the network."""
    diagram = Diagram((1, neurons, 1), across=(0.08, 0.92), up=(0, 1))
    [x], hidden, [output] = (diagram.places(layer) for layer in range(3))
    edges: list[Mark] = []
    names: list[Mark] = [
        Label(x, tex("x"), strong=True),
        Label(output, tex("f̃"), ink=FIT_INK, strong=True),
    ]
    for number, (at, ink) in enumerate(zip(hidden, NEURON_INKS, strict=False), 1):
        edges.append(Line(np.array([x, at, output]), ink=ink))
        places = {"W": (x + 2 * at) / 3, "θ": at, "C": (output + 2 * at) / 3}
        names += [
            Label(place, tex(f"{letter}_{number}"), ink=ink, strong=True, key=f"{letter}{number}")
            for letter, place in places.items()
        ]
    return Plot(
        [*edges, Points(np.array([x, *hidden, output]), "node", size=4.4), *names],
        title=_("The same numbers in the network"),
        legend=[
            Swatch(_("step {number}", number=number), "solid", ink)
            for number, ink in enumerate(NEURON_INKS[:neurons], 1)
        ],
        shows_legend=False,
        summary=described(diagram.sizes),
        height=0.45 if neurons == 2 else 0.36,
    )
