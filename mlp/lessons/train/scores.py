"""How well the run does: its loss over time, and which rows it gets wrong."""

from dataclasses import replace

import numpy as np

from mlp.language import _
from mlp.lessons.train.frames import RunFrames
from mlp.lessons.train.state import TrainState
from mlp.pictures.data_names import class_names, target_name
from mlp.pictures.long_names import short
from mlp.pictures.numbers import numbers
from mlp.pictures.outcomes import MARKERS, TEST_INK, TRAINING_INK, plain_points, thinned
from mlp.pictures.scales import axis, padded
from mlp.pictures.scene import Line, Mark, Panel, Plot, Swatch, Tabular, Text, column, row
from mlp.pictures.strokes import pairs
from mlp.pictures.surveys import survey
from mlp.runs.plan_runs import Timeline
from mlp.runs.scores import Score

MOST_STACKED = 5  # classes; with more, two confusion matrices fit only side by side
MOST_GUESSES = 150  # points of each set, in a regression's picture


def scores(state: TrainState, run: Timeline, pinned: Timeline | None, held: str) -> Panel:
    frames, classes = RunFrames(state, run, pinned, held), len(run.task.training.labels)
    chart = frames.losses(0.92 if classes <= 3 else 0.7)
    over_time = [frames.clock(), *frames.news(), chart, *frames.early_stop()]
    table = column(frames.figures(), large=True)
    if not classes:
        return row(column(*over_time, grow=1.5), column(table, _guesses(frames)))
    titles = (_("Training rows"), _("Test rows") if run.task.is_two_way else _("Validation rows"))
    matrices = [
        _confusion(title, part, class_names(run.task))
        for title, part in zip(titles, frames.scores, strict=True)
        if part.confusion.any()
    ]
    how = Text(
        _("A row is a true class, and a column is the class that the network chose."), "note"
    )
    if classes <= 3:
        return row(column(*over_time, grow=1.4), column(table, *matrices, how, large=True))
    if classes <= MOST_STACKED:
        return row(column(*over_time, table, grow=1.5), column(*matrices, how, large=True))
    return row(
        column(*over_time, table),
        column(row(*map(column, matrices)), how, grow=2, large=classes <= 7),
    )


def _confusion(title: str, found: Score, names: list[str]) -> Tabular:
    few = len(names) <= 2

    def named(k: int, most: int) -> Text:
        return Text(
            f"{MARKERS[k]} {short(names[k], most)}" if most else MARKERS[k], ink=f"class{k}"
        )

    rows: list[list[Panel]] = [[Text(""), *(named(k, 10 * few) for k in range(len(names)))]]
    for true in range(len(names)):
        counts = [
            Text(
                numbers(found.confusion[:, true, chosen], 0),
                "strong" if chosen == true else "plain",
                answer=True,
            )
            for chosen in range(len(names))
        ]
        rows.append([named(true, 16 if len(names) <= MOST_STACKED else 8), *counts])
    return Tabular(rows, title=title)


def _guesses(frames: RunFrames) -> Plot:
    """A regression has no classes to confuse, so each answer is set against its target."""
    task, name = frames.run.task, short(target_name(frames.run.task))
    span = padded(task.training.y, 0.15)
    marks: list[Mark] = [Line(pairs(np.array(span), np.array(span)), "thin")]
    legend = []
    keys = (
        Swatch(_("training"), "point", TRAINING_INK),
        Swatch(task.held_out_name, "hollow", TEST_INK),
    )
    for rows, key in zip((thinned(rows, MOST_GUESSES) for rows in task.shown), keys, strict=True):
        if len(rows):
            outputs = survey(frames.networks, task.blank.features(rows.X))[0].a
            at = pairs(rows.y, task.blank.target_scaling.undo(outputs)[..., 0])
            marks.append(replace(plain_points(at, key.look == "hollow"), answer=True))
            legend.append(key)
    return Plot(
        marks,
        axis(span, _("true {name}", name=name)),
        axis(span, _("the network's answer")),
        title=_("Answers against the truth"),
        legend=[*legend, Swatch(_("exactly right"), "thin")],
        summary=_("A point for each row. The nearer the diagonal, the better its answer."),
        height=0.78,
        square=True,
    )
