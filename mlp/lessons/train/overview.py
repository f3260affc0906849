"""The train page's main scene: data, network and result, from left to right."""

from dataclasses import replace
from functools import cache

from mlp.language import _
from mlp.lessons.train.frames import RunFrames
from mlp.lessons.train.neuron_maps import mapped_network
from mlp.lessons.train.state import TrainState
from mlp.pictures.diagram import layer_buttons
from mlp.pictures.outcomes import MARKERS, Outcome, thinned
from mlp.pictures.scales import padded
from mlp.pictures.scene import Axis, Button, Group, Panel, Plot, Points, Text, column, row
from mlp.runs.data import NAMES, Data
from mlp.runs.plan_runs import Timeline


def main(state: TrainState, run: Timeline, pinned: Timeline | None, held: str) -> Panel:
    frames = RunFrames(state, run, pinned, held)
    diagram, output = mapped_network(frames.networks, frames.outcome, frames.picked, 0.62)
    layers = [replace(button, look="small") for button in layer_buttons()]
    network = column(
        Group([Text(_("Network"), "strong"), Text(_("Hidden layers"), "note"), *layers], "heading"),
        diagram,
        grow=5.4,
    )
    progress = row(column(frames.losses(0.3), grow=1.25), column(*_remarks(frames)))
    result = frames.result(output, can_draw=True)
    return row(
        column(frames.clock(), row(_thumbnails(state.data), network), progress, grow=1.42),
        column(result, *_pens(state), frames.score()),
    )


def _remarks(frames: RunFrames) -> list[Panel]:
    """Beside the loss chart: its figures, and whatever most needs saying."""
    run, news = frames.run, frames.news()
    figures = [frames.score(by_loss=True)] * bool(run.task.training.labels) + frames.pin()
    if frames.picked is not None and run.progress == 1 and not run.diverged_at:
        return [*figures, frames.editable.handle(frames.picked, look="slider"), *news]
    hint = _(
        "Each small square maps one neuron's output: point at it to enlarge it. Click a line or "
        "a dot to edit that weight or bias."
    )
    notes = [Text(note, "note") for note in (frames.outcome.remarks(), hint) if note]
    return [*figures, *(news or notes[: 1 if frames.pinned else 2])]


def _pens(state: TrainState) -> list[Panel]:
    """A click on the picture changes nothing unless one of these is down."""
    data = state.data
    if state.pen == "off" or not data.takes_clicks:
        start = Button("✎ " + _("Draw points"), "pen", "add", look="small")
        return [Group([start], "heading")] if data.name == "blank" else []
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
    return [Group([*classes, eraser, done], "heading")]


def _thumbnails(data: Data) -> Group:
    tiles = []
    for name, words in NAMES.items():
        points, x, y = _thumbnail(name)
        button = Button("", "data", name, label=_(words), pressed=name == data.name)
        tiles.append(
            Plot([points, button], x, y, summary=_(words), height=0.085, square=True, fixed=name)
        )
    return Group(tiles, "tiles", title=_("Data"))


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
