"""The train page's main scene: data, network and result, from left to right."""

from dataclasses import replace
from functools import cache

from mlp.language import _
from mlp.lessons.train.frames import RunFrames
from mlp.lessons.train.neuron_maps import mapped_network
from mlp.lessons.train.state import TrainState
from mlp.lessons.train.words import data_name
from mlp.model import EXTRAS
from mlp.pictures.diagram import layer_buttons
from mlp.pictures.outcomes import MARKERS, Outcome, thinned
from mlp.pictures.scales import padded
from mlp.pictures.scene import Axis, Button, Group, Panel, Plot, Points, Text, column, line, row
from mlp.runs.data import NAMES, Data
from mlp.runs.plan_runs import Timeline


def main(state: TrainState, run: Timeline, pinned: Timeline | None, held: str) -> Panel:
    frames = RunFrames(state, run, pinned, held)
    diagram, output = mapped_network(
        frames.networks,
        frames.outcome,
        frames.picked,
        0.7 if frames.news() and run.progress == 1 else 0.78,
    )
    data = column(
        _thumbnails(state.data),
        _extras(state.data),
        frames.figures(),
        frames.losses(0.33),
        grow=0.66,
    )
    return row(
        data,
        column(frames.timeline(), _buttons(state, run), diagram, _footer(frames), grow=1.14),
        column(frames.result(output, can_draw=True), _pens(state), grow=1.13),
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
        Button(_("Pin"), "pin", pressed=state.shown_pin is not None),
        line(Text(" " + _("Layers"), "strong"), *layer_buttons()),
    )


def _footer(frames: RunFrames) -> Panel:
    """One line under the diagram, for whatever most needs saying."""
    run = frames.run
    if frames.picked is not None and run.progress == 1 and not run.diverged_at:
        return column(frames.editable.handle(frames.picked, look="slider"), *frames.news())
    hint = _("Click an edge or a bias dot to edit it.")
    if len(run.task.test) and frames.state.show_test:
        hint += " " + _("Hollow points are for testing.")
    return column(*frames.news() or [Text(frames.outcome.remarks() or hint, "note")])


def _pens(state: TrainState) -> Group:
    """A click on the picture changes nothing unless one of these is down."""
    data = state.data
    if state.pen == "off" or not data.takes_clicks:
        start = [Button("✎ " + _("Draw points"), "pen", "add", look="small")] * data.takes_clicks
        return Group([*start, *_planes(state)], "heading")
    painted = state.painted if state.pen == "add" else None
    classes = [
        Button(
            f"{MARKERS[k]} {k}", "paint", k, label=_("Add points of class {name}", name=k),
            look="small", ink=f"class{k}", pressed=k == painted,
        )
        for k in range(data.shape.classes)
    ]  # fmt: skip
    eraser = Button(_("Erase"), "pen", "erase", look="small", pressed=state.pen == "erase")
    done = Button("✓ " + _("Done"), "pen", "off", look="small")
    return Group([*classes, eraser, *_planes(state), done], "heading")


def _planes(state: TrainState) -> list[Button]:
    if state.aside.has_own_plane and state.data.name != "blank":
        return [Button(_("Your drawing"), "data", "blank", look="small")]
    return [Button(_("Empty plane"), "clear", look="small")]


def _thumbnails(data: Data) -> Group:
    tiles = []
    for name, words in NAMES.items():
        points, x, y = _thumbnail(name)
        button = Button("", "data", name, label=_(words), pressed=name == data.name)
        tiles.append(
            Plot([points, button], x, y, summary=_(words), height=0.085, square=True, fixed=name)
        )
    return Group(tiles, "tiles", title=data_name(data))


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
