"""What the train page's scenes share: the networks and scores of each frame, and their panels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlp.arrays import Array
from mlp.errors import N_
from mlp.language import _
from mlp.lessons.train.state import TrainState
from mlp.lessons.train.words import data_name, differences
from mlp.network import Network, Signals
from mlp.pictures import timelines
from mlp.pictures.matrices import Editable
from mlp.pictures.numbers import numbers, percents
from mlp.pictures.outcomes import Outcome, figures
from mlp.pictures.scene import Button, Panel, Plot, Tabular, Text, column, line
from mlp.pictures.surveys import survey
from mlp.pictures.timelines import Curve
from mlp.runs.plan_runs import Timeline
from mlp.runs.scores import Score, score
from mlp.sizes import count_params
from mlp.states import editing
from mlp.states.typed import write_sizes

MOST_SCORING = 2e7  # values passed to score a weight's film; past it, figures wait for the release
CURVES = {"training": "class4", "test": "class2"}
PINNED_ACCURACY = N_("Pinned: accuracy of {sizes} on {data}, at epoch {epoch}.")
PINNED_LOSS = N_("Pinned: loss of {sizes} on {data}, at epoch {epoch}.")
COLUMNS = {N_("Training"): CURVES["training"], N_("Test"): CURVES["test"]}


@dataclass(frozen=True)
class RunFrames:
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
        view = self.state.model_copy(update={"epoch": None, "aside": None})
        return timelines.handle([self.run], self.epochs, view, self.pinned and self.pinned.progress)

    def news(self) -> list[Panel]:
        """Say how far the run has got, that it went wrong, or that the settings are newer."""
        run, used = self.run, self.state.waiting_settings
        if news := timelines.news([run]):
            cure = [Button(_("Try a tenth of the rate"), "lower")] * (run.progress == 1)
            return [line(*news, *cure)]
        if used is None:
            return []
        said = _("This run still has {settings}.", settings=differences(used, self.state.settings))
        return [line(Text(said, "strong"), Button(_("Train again from the start"), "again"))]

    def result(self, output: Signals | None = None, can_draw: bool = False) -> Plot:
        state, outcome = self.state, self.outcome
        output = survey(self.networks, outcome.grid)[0] if output is None else output
        draws = can_draw and state.pen != "off" and state.data.takes_clicks
        pens = {"add": _("Click to add a point"), "erase": _("Click a point to erase it")}
        return Plot(
            [
                *(outcome.answer(output, state.hard) if len(self.run.task.training) else []),
                *outcome.data(state.show_test),
            ],
            outcome.plane.x,
            outcome.plane.y,
            title=pens[state.pen] if draws else _("What the network answers"),
            legend=outcome.legend(state.show_test),
            shows_legend=outcome.needs_legend,
            summary=figures(*self.scores, self.run.task),
            height=0.98,
            square=True,
            main=True,
            action="point" if draws else "",
        )

    def figures(self) -> Panel:
        rows: list[list[Panel]] = [
            [Text(""), *(Text(_(name), ink=ink) for name, ink in COLUMNS.items())],
            _figures(_("Loss"), self.scores, by_accuracy=False),
        ]
        if has_classes := bool(self.run.task.training.labels):
            rows.append(_figures(_("Accuracy"), self.scores, by_accuracy=True))
        if not (self.pinned and (pin := self.state.shown_pin)):
            return Tabular(rows)
        end = np.array([-1])
        scores = self.pinned.training.at(end), self.pinned.test.at(end)
        about = _(
            PINNED_ACCURACY if has_classes else PINNED_LOSS,
            data=data_name(pin.data),
            sizes=write_sizes(pin.sizes),
            epoch=self.pinned.epochs[-1],
        )
        rows.append(_figures(_("Pinned"), scores, has_classes))
        return column(Tabular(rows), Text(about, "note"))

    def losses(self, height: float) -> Panel:
        run, pinned = self.run, self.pinned
        curves = [
            Curve(_("training"), CURVES["training"], run, run.training),
            Curve(_("test"), CURVES["test"], run, run.test, "dashed"),
        ]
        if pinned:
            curves[:0] = [  # underneath
                Curve(_("pinned training"), "faint", pinned, pinned.training),
                Curve(_("pinned test"), "faint", pinned, pinned.test, "dashed"),
            ]
        return timelines.loss_chart(curves, self.epochs, height)


def _figures(name: str, scores: tuple[Score, Score], by_accuracy: bool) -> list[Panel]:
    if by_accuracy:
        return [Text(name), *(Text(percents(s.accuracy), "strong", answer=True) for s in scores)]
    return [Text(name), *(Text(numbers(s.loss, 3), answer=True) for s in scores)]
