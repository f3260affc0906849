"""The train page's main scenes: data, network and result; the weights; and the scores."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.lessons import editing
from mlp.lessons.data import NAMES, Data
from mlp.lessons.runs import Timeline
from mlp.lessons.scores import Score, score
from mlp.lessons.train import TrainState
from mlp.model import EXTRAS
from mlp.network import Network, Signals
from mlp.pictures import timelines
from mlp.pictures.diagram import layer_buttons
from mlp.pictures.matrices import Editable
from mlp.pictures.neuron_maps import mapped_network
from mlp.pictures.numbers import number, numbers, padded, percents
from mlp.pictures.outcomes import MARKERS, Outcome, figures, short, thinned
from mlp.pictures.planes import survey
from mlp.pictures.scene import (
    Axis,
    Button,
    Group,
    Panel,
    Plot,
    Points,
    Table,
    Text,
    column,
    line,
    row,
)
from mlp.pictures.timelines import Curve
from mlp.sizes import count_params, parameter_place

MOST_SCORING = 2e7  # values passed to score a weight's film; past it, figures wait for the release
CURVES = {"training": "class4", "test": "class2"}


@dataclass(frozen=True)
class Frames:
    """What the page shows while one handle is held: the timeline, a weight, or none."""

    state: TrainState
    run: Timeline
    pinned: Timeline | None
    held: str

    @cached_property
    def epochs(self) -> Array:
        return timelines.shown_epochs([self.run], self.state.epoch, self.held)

    @cached_property
    def editable(self) -> Editable:
        moments = self.run.networks if self.held == timelines.EPOCH else None
        return Editable(self.run.moment(self.state.epoch)[0], self.held, moments=moments)

    @property
    def holds_weight(self) -> bool:
        return editing.handle_index(self.held) is not None

    @cached_property
    def networks(self) -> Network:
        return (
            self.editable.frames()
            if self.holds_weight
            else self.run.networks[timelines.frames(self.run, self.epochs)]
        )

    @cached_property
    def scores(self) -> tuple[Score, Score]:
        """On the training rows, and on the test rows."""
        run, task, networks = self.run, self.run.task, self.networks
        if not self.holds_weight:
            frames = timelines.frames(run, self.epochs)
            return run.training.at(frames), run.test.at(frames)
        classes = len(task.training.labels)
        if (
            networks.stack[0] * (len(task.training) + len(task.test)) * sum(networks.sizes)
            > MOST_SCORING
        ):
            return Score.stacked([], classes), Score.stacked([], classes)
        training, test = (
            score(networks, *task.blank.examples(rows), classes)
            for rows in (task.training, task.test)
        )
        return training, test

    @cached_property
    def outcome(self) -> Outcome:
        few = count_params(self.networks.sizes) > 20_000  # a fine grid would be slow
        return Outcome(self.run.task, self.state.data.axes, self.networks.stack[0], 41 * few)

    @property
    def picked(self) -> int | None:
        picked = self.state.picked
        return picked if picked is not None and picked < count_params(self.networks.sizes) else None

    def timeline(self) -> Panel:
        view = self.state.model_copy(update={"epoch": None, "settings": None})
        return timelines.handle([self.run], self.epochs, view, self.pinned and self.pinned.progress)

    def result(self, output: Signals | None = None, grow: float = 1) -> Plot:
        state, outcome = self.state, self.outcome
        output = survey(self.networks, outcome.grid)[0] if output is None else output
        return Plot(
            [*outcome.answer(output, state.hard), *outcome.data(state.show_test), *outcome.legend()],
            outcome.plane.x, outcome.plane.y, title=_("What the network answers"),
            summary=figures(*self.scores, self.run.task), height=0.98, square=True, main=True, grow=grow,
            action="point" if state.data.takes_clicks else "",
        )  # fmt: skip

    def figures(self) -> Table:
        rows: list[list[Panel]] = [
            [
                Text(""),
                Text(_("Training"), ink=CURVES["training"]),
                Text(_("Test"), ink=CURVES["test"]),
            ]
        ]
        shown = [(_("Loss"), _("Accuracy"), self.scores)]
        if self.pinned:
            end = np.array([-1])
            shown.append(
                (
                    _("Pinned loss"),
                    _("Pinned"),
                    (self.pinned.training.at(end), self.pinned.test.at(end)),
                )
            )
        for loss, accuracy, scores in shown:
            has_classes = scores[0].confusion.size > 0
            if scores is self.scores or not has_classes:
                rows.append(
                    [Text(loss), *(Text(numbers(part.loss, 3), answer=True) for part in scores)]
                )
            if has_classes:
                rows.append(
                    [
                        Text(accuracy),
                        *(Text(percents(part.accuracy), "strong", answer=True) for part in scores),
                    ]
                )
        return Table(rows)

    def losses(self, height: float) -> Panel:
        run, pinned = self.run, self.pinned
        curves = [
            Curve(_("training"), CURVES["training"], run, run.training),
            Curve(_("test"), CURVES["test"], run, run.test, "dashed"),
        ]
        if pinned:
            curves += [
                Curve("", CURVES["training"], pinned, pinned.training, "thin"),
                Curve(_("pinned"), CURVES["test"], pinned, pinned.test, "thin"),
            ]
        return timelines.loss_chart(curves, self.epochs, height)


def main(state: TrainState, run: Timeline, pinned: Timeline | None, held: str) -> Panel:
    frames = Frames(state, run, pinned, held)
    diagram, output = mapped_network(
        frames.networks,
        frames.outcome,
        frames.picked,
        0.7 if timelines.news([run]) and run.progress == 1 else 0.78,
    )
    data = column(
        _thumbnails(state.data),
        _extras(state.data),
        frames.figures(),
        frames.losses(0.33),
        grow=0.6,
    )
    return row(
        data,
        column(frames.timeline(), _buttons(state, run), diagram, _footer(frames), grow=1.2),
        frames.result(output, 1.13),
    )


def _buttons(state: TrainState, run: Timeline) -> Group:
    going = (
        Button(_("Stop"), "stop", look="primary")
        if run.progress < 1
        else Button(
            _("Train {epochs} epochs", epochs=state.settings.epochs), "train", look="primary"
        )
    )
    return line(
        going,
        Button("+1", "step", label="+1: " + _("One epoch")),
        Button(_("Reset"), "reset"),
        Button(_("Pin"), "pin", pressed=state.pinned is not None),
        line(Text(" " + _("Layers"), "strong"), *layer_buttons()),
    )


def _footer(frames: Frames) -> Panel:
    """One line under the diagram, for whatever most needs saying."""
    state, run = frames.state, frames.run
    if frames.picked is not None and run.progress == 1 and not run.diverged_at:
        return frames.editable.handle(frames.picked, look="slider")
    if news := timelines.news([run]):
        return line(
            *news,
            *([Button(_("Try a tenth of the rate"), "lower")] if run.progress == 1 else []),
        )
    trained = [leg for leg in state.setup.legs if leg.epochs]
    if trained and trained[-1].method() != state.settings.method():
        return Text(
            _("The new settings apply when you press Train. Reset first to start over."), "strong"
        )
    return Text(
        frames.outcome.remarks()
        or _("Click an edge or a bias dot to edit it. Hollow points are for testing."),
        "note",
    )


def _thumbnails(data: Data) -> Group:
    tiles = []
    for name, words in NAMES.items():
        points, x, y = _thumbnail(name)
        button = Button("", "data", name, label=_(words), pressed=name == data.name)
        tiles.append(Plot([points, button], x, y, summary=_(words), height=0.085, square=True))
    return Group(
        tiles, "tiles", title=_(NAMES[data.name]) if data.name in NAMES else _("Your table")
    )


@cache
def _thumbnail(name: str) -> tuple[Points, Axis, Axis]:
    data = Data(rows=200, test=0).named(name)
    outcome = Outcome(data.task(), data.axes)
    rows = thinned(outcome.task.training, 200)
    points = replace(outcome.points(rows, size=1.2 if len(rows) < 20 else 0.36), look="dot")
    x, y = (
        Axis(padded(axis.span, 0.12 if len(rows) < 20 else 0.02))
        for axis in (outcome.plane.x, outcome.plane.y)
    )
    return points, x, y


def _extras(data: Data) -> Group:
    names = {name: extra.label.format(x="x", y="y") for name, extra in EXTRAS.items()}
    wanted = [
        name for name in names if data.shape.inputs > 1 or "y" not in name or name in data.extras
    ]
    buttons = [
        Button(
            names[name],
            "extra",
            name,
            label=_("Extra input {name}", name=names[name]),
            pressed=name in data.extras,
            look="small",
        )
        for name in wanted
    ]
    return line(*buttons)


def weights(state: TrainState, run: Timeline, pinned: Timeline | None, held: str) -> Panel:
    """One layer's W and b, all editable, beside what they make."""
    frames = Frames(state, run, pinned, held)
    sizes, model = frames.networks.sizes, run.task.blank
    layer, source, neuron = parameter_place(sizes, frames.picked or 0)
    editable = frames.editable
    scaling = [
        Text(
            f"{short(name)}′ = ({short(name)} {number(-mean, 3, signed=True)}) / {number(spread, 3)}",
            "code",
        )
        for name, mean, spread in list(
            zip(model.feature_names, model.scaling.mean, model.scaling.spread, strict=True)
        )[:7]
    ]
    left = column(
        frames.timeline(),
        line(
            editable.W(
                layer,
                f"W{layer} {(sizes[layer - 1], sizes[layer])}",
                around=(min(source, sizes[layer - 1] - 1), neuron),
            ),
            editable.b(layer, f"b{layer} ({sizes[layer]},)", around=neuron),
        ),
        column(
            *scaling, title=_("First, each input is scaled by the training rows' mean and spread")
        ),
        grow=1.6,
        large=sizes[layer - 1] <= 8 and len(scaling) <= 4,
    )
    return row(left, frames.result())


def scores(state: TrainState, run: Timeline, pinned: Timeline | None, held: str) -> Panel:
    frames = Frames(state, run, pinned, held)
    labels = run.task.training.labels
    titles = (_("Training rows"), _("Test rows"))
    matrices = [
        _confusion(title, part, labels)
        for title, part in zip(titles, frames.scores, strict=True)
        if part.confusion.any()
    ]
    about = (
        _("Each row is a true class, and each column is the class that the network chose.")
        if labels
        else _("The loss is half the mean squared error, of the target scaled to a spread of 1.")
    )
    left = column(
        frames.timeline(), frames.losses(0.52), frames.figures(), *timelines.news([run]), large=True
    )
    return row(left, column(line(*matrices), Text(about, "note"), large=len(labels) <= 4))


def _confusion(title: str, found: Score, labels: tuple[str, ...]) -> Table:
    marks = [Text(MARKERS[k], ink=f"class{k}") for k in range(len(labels))]
    rows: list[list[Panel]] = [[Text(""), *marks]]
    for true, name in enumerate(labels):
        counts = [
            Text(
                numbers(found.confusion[:, true, chosen], 0),
                "strong" if chosen == true else "plain",
                answer=True,
            )
            for chosen in range(len(labels))
        ]
        rows.append([Text(f"{MARKERS[true]} {short(name, 14)}", ink=f"class{true}"), *counts])
    return Table(rows, title=title)
