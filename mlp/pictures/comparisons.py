"""Runs side by side: a boundary and figures for each, over one timeline and one loss chart."""

from collections.abc import Sequence
from dataclasses import replace

from mlp.language import _
from mlp.pictures import timelines
from mlp.pictures.outcomes import Outcome, figures
from mlp.pictures.palette import series_ink
from mlp.pictures.scene import Group, Panel, Text, column, row
from mlp.runs.comparisons import Comparison
from mlp.runs.plan_runs import Timeline

# More height than there is: the planes stop at their width, and the chart takes what they leave.
PLANE, CHART = 1.15, 0.29


def side_by_side(
    state: Comparison, names: Sequence[str], runs: Sequence[Timeline], held: str
) -> Panel:
    epochs = timelines.shown_epochs(runs, state.epoch, held)
    outcome = Outcome(runs[0].task, state.data.axes, len(epochs))
    panels, curves = [], []
    for number, (name, run) in enumerate(zip(names, runs, strict=True)):
        frames, ink = timelines.frames(run, epochs), series_ink(number)
        scored = figures(run.training.at(frames), run.test.at(frames), run.task)
        summary = [f"{name}: {words}" for words in scored]
        saved_as = _("{name}: what the network answers", name=name)
        plot = outcome.plot(run.networks[frames], "", summary, PLANE, name=saved_as)
        heading = Group([Text(name, "strong", ink=ink), Text(scored, answer=True)], "heading")
        panels.append(column(heading, replace(plot, bare=True)))
        curves.append(timelines.Curve(name, ink, run, run.training, timelines.LOOKS[number]))
    meaning = [
        _("Each epoch of training nudges the weights to lower the loss: how wrong a network is."),
        _("A percentage counts right answers, and no colour means unsure.")
        if runs[0].task.training.labels
        else "",
        _("Hollow test points are never trained on.") if len(runs[0].task.test) else "",
        outcome.remarks(),
    ]
    controls = column(
        timelines.handle(runs, epochs, state.data.axes),
        *(timelines.news(runs) or [Text(" ".join(filter(None, meaning)), "note")]),
    )
    chart = timelines.loss_chart(curves, epochs, CHART, name=_("Training loss by epoch"))
    return column(row(*panels), row(controls, column(chart)))
