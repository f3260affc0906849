"""The activations page's own scenes: the functions, ReLU's folds, and neurons that are stuck."""

from collections.abc import Sequence

import numpy as np

from mlp.activations import ACTIVATIONS
from mlp.language import _
from mlp.lessons.activations import folds
from mlp.lessons.activations.state import (
    COMPARED,
    ActivationsState,
    flat_shares,
    is_stuck,
    stuck_share,
)
from mlp.pictures import timelines
from mlp.pictures.diagram import Diagram
from mlp.pictures.names import ACTIVATION_NAMES
from mlp.pictures.numbers import filled, numbers, percents
from mlp.pictures.outcomes import Outcome, figures, thinned
from mlp.pictures.palette import series_ink
from mlp.pictures.scales import axis, steps
from mlp.pictures.scene import (
    Group,
    Handle,
    Label,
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
from mlp.pictures.strokes import pairs
from mlp.runs.comparisons import Entrant
from mlp.runs.plan_runs import Timeline

FORMULAS = {"tanh": "tanh(z)", "relu": "max(0, z)", "sigmoid": "1 / (1 + e⁻ᶻ)"}
MOST_FOLDS_FILMED = 16


def entrant_names(state: ActivationsState, entrants: Sequence[Entrant]) -> list[str]:
    if state.varies == "seeds":
        return [_("Seed {seed}", seed=one.seed) for one in entrants]
    if state.varies == "widths":
        return [_("Neurons: {count}", count=one.hidden[0]) for one in entrants]
    return [_(ACTIVATION_NAMES[one.activation]) for one in entrants]


def functions(state: ActivationsState, held: str) -> Panel:
    """Each function with its derivative, both read at a z that can be dragged."""
    values, line_z = steps(-5, 5, 0.1, state.z), np.linspace(-5, 5, 401)
    z = values if held == "z" else np.array([state.z])
    panels = []
    for number, name in enumerate(COMPARED):
        phi, ink, title = ACTIVATIONS[name], series_ink(number), _(ACTIVATION_NAMES[name])
        read = filled(
            _("φ(z) = {value}, slope φ′(z) = {slope}"),
            value=numbers(phi(z)),
            slope=numbers(phi.slope(z)),
        )
        marks: list[Mark] = [
            Line([(-5, 0), (5, 0)], "thin", ink="faint"),
            Line(pairs(z[:, np.newaxis], np.array([-2, 3])), "thin"),
            Line(pairs(line_z, phi.slope(line_z)), "dashed", answer=True),
            Line(pairs(line_z, phi(line_z)), "thick", ink=ink),
            Points(
                pairs(z[:, np.newaxis], np.column_stack([phi(z), phi.slope(z)])),
                "hollow",
                size=1.5,
                answer=True,
            ),
            Label((-5, 1.9), "━ φ(z)", "right", ink=ink, strong=True),
            Label((-5, 1.6), "╌ φ′(z)", "right", strong=True),
        ]
        plot = Plot(
            marks,
            axis((-5, 5), "z"),
            axis((-1.3, 2.2)),
            title=f"{title}: {FORMULAS[name]}",
            summary=read,
            height=0.76,
        )
        panels.append(column(plot, Group([Text(read, answer=True)], "heading")))
    lesson = _(
        "Learning moves a weight in step with this slope, so a neuron learns slowly where its "
        "function is flat."
    )
    return column(
        row(*panels),
        row(Handle("z", "z", values, state.z, digits=1), column(Text(lesson), grow=1.6)),
    )


def fold_lines(state: ActivationsState, run: Timeline, held: str) -> Panel:
    """Where each first-layer ReLU switches on, and how many regions those lines make."""
    epochs = timelines.shown_epochs([run], state.epoch, held)
    frames = timelines.frames(run, epochs)
    networks, outcome = run.networks[frames], Outcome(run.task, state.data.axes, len(epochs))
    z = networks.trace(outcome.features(np.array([[0.0, 0.0], [1, 0], [0, 1]])))[0].z
    W, b = z[:, 1:] - z[:, :1], z[:, 0]  # the same neurons, in the plane's own units
    ends = outcome.plane.straight_line(W.mT, b)
    lifted = np.pad(ends, [(0, 0), (0, 0), (0, 1), (0, 0)], constant_values=np.nan)
    lines = Line(lifted.reshape(len(frames), -1, 2), "dashed", ink=series_ink(1))

    def counted(corners: np.typing.NDArray[np.float64] | None) -> list[str]:
        if len(frames) > 1 and state.hidden[0] > MOST_FOLDS_FILMED:
            return ["…"]
        return [str(folds.count_regions(*frame, corners)) for frame in zip(W, b, strict=True)]

    D, one_input = state.hidden[0], outcome.has_one_input
    if one_input:
        everywhere = _("On the whole line:")
        bound = _("The most for D = {lines} folds, 1 + D:", lines=D)
    else:
        everywhere = _("In the whole plane:")
        bound = _("The most for D = {lines} lines, 1 + D + D(D − 1)/2:", lines=D)
    counts = {
        _("Regions in this picture:"): counted(outcome.plane.corners),
        everywhere: counted(None),
        bound: [str(folds.most_regions(D, 1 if one_input else 2))],
    }
    straight = not state.data.extras
    scored = figures(run.training.at(frames), run.test.at(frames), run.task)
    caveat = _(
        "Only the first layer's folds are whole straight lines. Deeper folds bend at earlier "
        "ones, and inputs such as x² curve everything."
    )
    facts = column(
        timelines.handle([run], epochs, state.data.axes),
        *timelines.news([run]),
        Text(
            _(
                "Each ReLU of the first layer is off on one side of a straight line. The network "
                "can bend only at such a fold."
            )
        ),
        *(
            line(Text(words, "strong"), Text(count, "figure", answer=True))
            for words, count in counts.items()
            if straight
        ),
        Text(f"{caveat} {outcome.remarks()}", "note"),
        large=True,
    )
    plot = outcome.plot(networks, _("ReLU and its folds"), scored, 1, [lines] if straight else [])
    return row(plot, facts)


def surface_title(name: str, run: Timeline, epoch: int | None) -> str:
    """The other tabs' timeline chooses the epoch, and this tab has none to show it."""
    shown, last = run.epochs[run.index(epoch)], run.epochs[-1]
    return _("{name}, at epoch {epoch} of {last}", name=name, epoch=shown, last=last)


def stuck_neurons(state: ActivationsState, runs: Sequence[Timeline], held: str) -> Panel:
    epochs = timelines.shown_epochs(runs, state.epoch, held)
    task, panels = runs[0].task, []
    X = task.blank.features(thinned(task.training).X)
    for name, run in zip(COMPARED, runs, strict=True):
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
                words = ["✗" if bad else part for part, bad in zip(parts, stuck, strict=True)]
                marks.append(Label(at, words, answer=True, asks=True))
        found = numbers(sum(is_stuck(share, name).sum(axis=-1) for share in shares), 0)
        template = _("{count} of {all} dead") if name == "relu" else _("{count} of {all} saturated")
        said = filled(template, count=found, all=str(sum(state.hidden)))
        heading = Group(
            [Text(_(ACTIVATION_NAMES[name]), "strong"), Text(said, answer=True)], "heading"
        )
        summary = [f"{_(ACTIVATION_NAMES[name])}: {words}" for words in said]
        panels.append(column(heading, Plot(marks, summary=summary, height=0.8)))
    meaning = _(
        "Each neuron shows the share of training rows on which it is flat, and so learns nothing. "
        "✗ marks a ReLU that is off on every row, or a tanh or sigmoid that is flat on 90% of "
        "them."
    )
    controls = column(timelines.handle(runs, epochs), *timelines.news(runs))
    return column(row(*panels), row(controls, column(Text(meaning, "note"), grow=1.6)))
