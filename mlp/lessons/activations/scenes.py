"""The activations page's own scenes: ReLU's folds, and neurons that are stuck."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.lessons.activations import folds
from mlp.lessons.activations.explanations import FOLD_INK
from mlp.lessons.activations.state import (
    COMPARED,
    ActivationsState,
    flat_shares,
    is_stuck,
    stuck_share,
)
from mlp.pictures import timelines
from mlp.pictures.diagram import Diagram, edge_legend
from mlp.pictures.names import ACTIVATION_NAMES
from mlp.pictures.numbers import filled, numbers, percents
from mlp.pictures.outcomes import Outcome, figures, thinned
from mlp.pictures.palette import series_ink
from mlp.pictures.planes import Plane
from mlp.pictures.scene import (
    Formula,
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
    line,
    row,
)
from mlp.runs.comparisons import Entrant
from mlp.runs.plan_runs import Timeline

MOST_FOLDS_FILMED = 16
MOST_SIDES = 6  # neurons that get a small picture of their own


def entrant_names(state: ActivationsState, entrants: Sequence[Entrant]) -> list[str]:
    if state.varies == "seeds":
        return [_("Seed {seed}", seed=one.seed) for one in entrants]
    if state.varies == "widths":
        return [_("Neurons: {count}", count=one.hidden[0]) for one in entrants]
    return [_(ACTIVATION_NAMES[one.activation]) for one in entrants]


def fold_lines(state: ActivationsState, run: Timeline, held: str) -> Panel:
    """Where each first-layer ReLU switches on, and how many regions those lines make."""
    epochs = timelines.shown_epochs([run], state.epoch, held)
    frames = timelines.frames(run, epochs)
    networks, outcome = run.networks[frames], Outcome(run.task, state.data.axes, len(epochs))
    z = networks.trace(outcome.features(np.array([[0.0, 0.0], [1, 0], [0, 1]])))[0].z
    W, b = z[:, 1:] - z[:, :1], z[:, 0]  # the same neurons, in the plane's own units
    ends = outcome.plane.straight_line(W.mT, b)
    lifted = np.pad(ends, [(0, 0), (0, 0), (0, 1), (0, 0)], constant_values=np.nan)
    lines = Line(lifted.reshape(len(frames), -1, 2), "dashed", ink=FOLD_INK)

    def counted(corners: Array | None) -> list[str]:
        if len(frames) > 1 and state.hidden[0] > MOST_FOLDS_FILMED:
            return ["…"]
        return [str(folds.count_regions(*frame, corners)) for frame in zip(W, b, strict=True)]

    D, one_input = state.hidden[0], outcome.has_one_input
    if one_input:
        everywhere, bound = _("On the whole line:"), "1 + D"
    else:
        everywhere, bound = _("In the whole plane:"), r"1 + D + \frac{D(D - 1)}{2}"
    most = Text(str(folds.most_regions(D, 1 if one_input else 2)), "maths", answer=True)
    regions = [
        Text(_("Regions here, however thin:"), "strong"),
        Text(counted(outcome.plane.corners), "figure", answer=True),
    ]
    about_folds = [
        _sides(outcome.plane, ends, W.mT),
        Group(regions, "line", stays=True),
        line(Text(everywhere), Text(counted(None), "maths", answer=True)),
        line(
            Text(_("The most that $D$ = {count} folds can make:", count=D)),
            Formula(f"{bound} = #", [most], large=True),
        ),
    ]
    straight, notes = not state.data.extras, [outcome.remarks()]
    if not straight:
        notes.append(_("Inputs such as $x_0^2$ curve every fold, so none is drawn."))
    elif len(state.hidden) > 1:
        notes.append(_("Only the first layer's folds are drawn. Deeper ones bend at these."))
    facts = column(
        timelines.handle([run], epochs, state.data.axes),
        *timelines.news([run]),
        *(about_folds if straight else []),
        Text(" ".join(notes).strip(), "note"),
        grow=1.05,
        large=True,
    )
    scored = figures(run.training.at(frames), run.validation.at(frames), run.task)
    plot = outcome.plot(networks, _("ReLU and its folds"), scored, 1, [lines] if straight else [])
    legend = [*plot.legend, *[Swatch(_("fold"), "dashed", FOLD_INK)] * straight]
    return row(replace(plot, legend=legend, shows_legend=True, main=True), facts)


def _sides(plane: Plane, ends: Array, normals: Array) -> Panel:
    """A small plane for each of the first neurons, shaded on the side where it is on."""
    count = min(ends.shape[1], MOST_SIDES)
    lengths = np.maximum(np.linalg.norm(normals, axis=-1, keepdims=True), 1e-9)
    far = (normals / lengths * 10 * np.ptp(plane.corners, axis=0).max())[:, :, np.newaxis]
    halves = np.concatenate([ends, ends[:, :, ::-1] + far], axis=-2)
    names = [_("neuron {number}", number=neuron) for neuron in range(count)]
    # The large picture beside them names the axes, so a long name need not crowd these.
    x, y = (one if len(one.label) <= 2 else replace(one, label="") for one in (plane.x, plane.y))
    plots = [
        Plot(
            [
                Line(halves[:, neuron], "fill", ink=FOLD_INK),
                Line(ends[:, neuron], "dashed", ink=FOLD_INK),
            ],
            x,
            y,
            name=_("Where ReLU {number} is on", number=neuron),
            legend=[Swatch(_("on"), "fill", FOLD_INK), Swatch(_("fold"), "dashed", FOLD_INK)],
            shows_legend=False,
            summary=_("Where ReLU {number} is on", number=neuron),
            height=0.36,
            square=True,
            bare=True,
        )
        for neuron in range(count)
    ]
    is_all = count == ends.shape[1]
    title = _("Where each ReLU is on") if is_all else _("Where the first ReLUs are on")
    return Tabular([plots, [Text(name, "note") for name in names]], "grid", title=title)


def surface_title(name: str, run: Timeline, epoch: int | None) -> str:
    """The other tabs' timeline chooses the epoch, and this tab has none to show it."""
    shown, last = run.epochs[run.index(epoch)], run.epochs[-1]
    return _("{name}, at epoch {epoch} of {last}", name=name, epoch=shown, last=last)


def stuck_neurons(state: ActivationsState, runs: Sequence[Timeline], held: str) -> Panel:
    epochs = timelines.shown_epochs(runs, state.epoch, held)
    task, panels = runs[0].task, []
    X = task.blank.features(thinned(task.training).X)
    for number, (name, run) in enumerate(zip(COMPARED, runs, strict=True)):
        networks = run.networks[timelines.frames(run, epochs)]
        by_frame = [flat_shares(networks[frame], X) for frame in range(len(epochs))]
        shares = [np.array(layer) for layer in zip(*by_frame, strict=True)]
        diagram = Diagram(networks.sizes)
        marks: list[Mark] = [diagram.edges(networks), diagram.nodes(2), *diagram.ellipses()]
        for layer, share in enumerate(shares, 1):
            places = diagram.places(layer)
            marks.append(Points(places, "node", size=5 if len(shares) <= 5 else 3.6))
            for neuron, at in enumerate(places):
                stuck = is_stuck(share[:, neuron], name)
                parts = percents(share[:, neuron], stuck_share(name), digits=0)
                words = ["✖" if bad else part for part, bad in zip(parts, stuck, strict=True)]
                marks.append(Label(at, words, answer=True, asks=True))
        found = numbers(sum(is_stuck(share, name).sum(axis=-1) for share in shares), 0)
        template = _("{count} of {all} dead") if name == "relu" else _("{count} of {all} saturated")
        said = filled(template, count=found, all=str(sum(state.hidden)))
        title = _(ACTIVATION_NAMES[name])
        heading = [Text(title, "strong", ink=series_ink(number)), Text(said, answer=True)]
        plot = Plot(
            marks,
            name=_("{name}: the share of points on which each neuron is flat", name=title),
            legend=edge_legend(),
            shows_legend=False,
            summary=[f"{title}: {words}" for words in said],
            height=0.88,
        )
        panels.append(column(Group(heading, "heading"), plot))
    meaning = _("In each neuron: the share of training points on which it is flat.")
    controls = column(timelines.handle(runs, epochs), *timelines.news(runs))
    return column(row(*panels), row(controls, Group([Text(meaning)], "heading")))
