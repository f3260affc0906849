"""What every page that trains shares: the timeline's handle, and the loss chart that follows it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.lessons.runs import Timeline
from mlp.lessons.scores import Score
from mlp.pictures.numbers import axis, number
from mlp.pictures.planes import pairs
from mlp.pictures.scene import Axis, Handle, Label, Line, Mark, Plot

EPOCH = "epoch"
LEAST_LOSS = 1e-4


class Curve(NamedTuple):
    name: str
    ink: str
    timeline: Timeline
    score: Score
    dashed: bool = False


def all_epochs(timelines: Sequence[Timeline]) -> Array:
    return np.unique(np.concatenate([timeline.epochs for timeline in timelines]))


def shown_epochs(timelines: Sequence[Timeline], epoch: int | None, held: str) -> Array:
    """The epoch of each frame: all of them while the timeline is held, else the current one."""
    epochs = all_epochs(timelines)
    if held == EPOCH:
        return epochs
    return epochs[-1:] if epoch is None else np.minimum([epoch], epochs[-1])


def frames(timeline: Timeline, epochs: Array) -> Array:
    """The run's moment at each epoch. A run that ended early stays at its end."""
    return np.maximum(np.searchsorted(timeline.epochs, epochs, side="right") - 1, 0)


def handle(timelines: Sequence[Timeline], epochs: Array, *view: object) -> Handle:
    """Scrubbing leaves its film true. `view` is whatever else, beside the runs, the film shows."""
    runs = [
        (id(run.task.cache), run.task.key, run.networks.parameters.tobytes()) for run in timelines
    ]
    reel = str(hash((*runs, *view)))
    return Handle(EPOCH, _("Epoch"), all_epochs(timelines), epochs, "timeline", digits=0, reel=reel)


def loss_chart(curves: Sequence[Curve], epochs: Array, height: float, title: str = "") -> Plot:
    """Losses on a log scale, with a cursor at each frame's epoch."""
    curves = [curve for curve in curves if not np.isnan(curve.score.loss).all()]
    logs = [np.log10(np.clip(curve.score.loss, LEAST_LOSS, 1e300)) for curve in curves]
    low = math.floor(min((np.nanmin(log) for log in logs), default=-1))
    high = max(max((np.nanmax(log) for log in logs), default=0), low + 1, 0) + 0.15
    powers = range(low, math.floor(high) + 1, math.ceil((high - low) / 3.5))
    y = Axis((low, high), "", [(power, f"{10.0**power:g}") for power in powers])
    last = max([1, *(curve.timeline.epochs[-1] for curve in curves)])

    marks: list[Mark] = [Line(pairs(epochs[:, np.newaxis], np.array([low, high])), "thin")]
    for curve, log in zip(curves, logs, strict=True):
        look = "dashed" if curve.dashed else "solid"
        marks.append(Line(pairs(curve.timeline.epochs, log), look, ink=curve.ink, answer=True))  # type: ignore[arg-type]
    named = [curve for curve in curves if curve.name]
    for place, curve in enumerate(named):
        at = (last * (place + 1.3) / (len(named) + 0.9), high)
        marks.append(
            Label(
                at, f"{'╌' if curve.dashed else '━'} {curve.name}", "below", gap=0.2, ink=curve.ink
            )
        )
    ends = ", ".join(f"{curve.name} {number(curve.score.loss[-1], 3)}" for curve in named)
    summary = _("Loss by epoch. At the end: {losses}.", losses=ends)
    return Plot(marks, axis((0, last), count=4), y, title=title, summary=summary, height=height)
