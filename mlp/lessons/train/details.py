"""The train page's weights and scores, in numbers."""

from mlp.language import _
from mlp.lessons.train.frames import RunFrames
from mlp.lessons.train.state import TrainState
from mlp.pictures.long_names import short
from mlp.pictures.numbers import number, numbers
from mlp.pictures.outcomes import MARKERS
from mlp.pictures.scene import Panel, Tabular, Text, column, line, row
from mlp.runs.plan_runs import Timeline
from mlp.runs.scores import Score
from mlp.sizes import parameter_place


def weights(state: TrainState, run: Timeline, pinned: Timeline | None, held: str) -> Panel:
    """One layer's W and b, all editable, beside what they make."""
    frames = RunFrames(state, run, pinned, held)
    sizes, model = frames.networks.sizes, run.task.blank
    layer, source, neuron = parameter_place(sizes, frames.picked or 0)
    editable = frames.editable
    scaling = [
        Text(
            f"{short(name)}′ = ({short(name)} {number(-mean, 3, True)}) / {number(spread, 3)}",
            "code",
        )
        for name, mean, spread in list(
            zip(model.feature_names, model.scaling.mean, model.scaling.spread, strict=True)
        )[:7]
    ]
    how = _("First, each input is scaled by the training rows' mean and spread")
    if state.data.name == "blank":
        how = _("First, each input is scaled to suit the plane")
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
        column(*scaling, title=how),
        grow=1.6,
        large=sizes[layer - 1] <= 8 and len(scaling) <= 4,
    )
    return row(left, frames.result())


def scores(state: TrainState, run: Timeline, pinned: Timeline | None, held: str) -> Panel:
    frames = RunFrames(state, run, pinned, held)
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
        frames.timeline(), frames.losses(0.52), frames.figures(), *frames.news(), large=True
    )
    return row(left, column(line(*matrices), Text(about, "note"), large=len(labels) <= 4))


def _confusion(title: str, found: Score, labels: tuple[str, ...]) -> Tabular:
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
    return Tabular(rows, title=title)
