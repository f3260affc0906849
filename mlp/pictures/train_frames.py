"""What the train page's scenes share: the networks and scores of each frame, and their panels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.lessons import editing
from mlp.lessons.runs import Timeline
from mlp.lessons.scores import Score, score
from mlp.lessons.train import TrainState
from mlp.network import Network, Signals
from mlp.pictures import timelines
from mlp.pictures.matrices import Editable
from mlp.pictures.numbers import numbers, percents
from mlp.pictures.outcomes import Outcome, figures
from mlp.pictures.scene import Panel, Plot, Table, Text
from mlp.pictures.surveys import survey
from mlp.pictures.timelines import Curve
from mlp.sizes import count_params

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
            [
                *outcome.answer(output, state.hard),
                *outcome.data(state.show_test),
                *outcome.legend(),
            ],
            outcome.plane.x,
            outcome.plane.y,
            title=_("What the network answers"),
            summary=figures(*self.scores, self.run.task),
            height=0.98,
            square=True,
            main=True,
            grow=grow,
            action="point" if state.data.takes_clicks else "",
        )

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
