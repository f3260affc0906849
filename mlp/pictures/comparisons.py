"""Runs side by side: a boundary and figures for each, over one timeline and one loss chart."""

from collections.abc import Sequence

from mlp.language import _
from mlp.pictures import timelines
from mlp.pictures.outcomes import Outcome, figures
from mlp.pictures.palette import series_ink
from mlp.pictures.scene import Group, Panel, Text, column, row
from mlp.runs.comparisons import Comparison
from mlp.runs.plan_runs import Timeline


def side_by_side(
    state: Comparison, names: Sequence[str], runs: Sequence[Timeline], held: str
) -> Panel:
    epochs = timelines.shown_epochs(runs, state.epoch, held)
    outcome = Outcome(runs[0].task, state.data.axes, len(epochs))
    panels, curves = [], []
    for number, (name, run) in enumerate(zip(names, runs, strict=True)):
        frames, ink = timelines.frames(run, epochs), series_ink(number)
        scored = figures(run.training.at(frames), run.test.at(frames), run.task)
        plot = outcome.plot(
            run.networks[frames], "", [f"{name}: {words}" for words in scored], 0.72
        )
        heading = Group([Text(name, "strong", ink=ink), Text(scored, answer=True)], "heading")
        panels.append(column(heading, plot))
        curves.append(timelines.Curve(name, ink, run, run.training, timelines.LOOKS[number]))
    controls = column(
        timelines.handle(runs, epochs, state.data.axes),
        *timelines.news(runs),
        Text(
            " ".join(
                [
                    _("The chart shows the training loss. Hollow points are for testing."),
                    outcome.remarks(),
                ]
            ),
            "note",
        ),
    )
    chart = timelines.loss_chart(curves, epochs, 0.19)
    return column(row(*panels), row(controls, column(chart, grow=1.6)))
