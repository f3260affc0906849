"""Carry out a plan in slices of time, and keep moments of it for the timeline."""

import math
from array import array
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate
from time import monotonic

import numpy as np

from mlp.arrays import Array
from mlp.lessons.editing import applied
from mlp.lessons.leg_runs import LegRun, Moment, most_frames_for
from mlp.lessons.plans import MOST_EPOCHS, Leg, Legs, estimated_seconds, total_epochs
from mlp.lessons.scores import Score
from mlp.lessons.tasks import Task
from mlp.network import Network
from mlp.training import has_risen

# Most happens early, so the gaps between kept epochs grow: 1 apart, then 2, 5, 10, 20 …
_GAPS = [gap * 10**power for power in range(4) for gap in (1, 2, 5)]
KEPT_EPOCHS = sorted({n for gap in _GAPS for n in range(0, 20 * gap + 1, gap) if n <= MOST_EPOCHS})


@dataclass(frozen=True, eq=False)
class Plan:
    task: Task
    start: Network
    legs: Legs
    seed: int = 0
    moment: int | None = None  # an epoch that the timeline must hold

    @property
    def seconds(self) -> float:
        return estimated_seconds(self.start.sizes, len(self.task.training), self.legs)


@dataclass(frozen=True, eq=False)
class Timeline:
    """Moments of a run. Each array, and the network's stack, has one entry for each."""

    task: Task
    epochs: Array
    networks: Network
    training: Score
    test: Score
    progress: float  # 1 when there is nothing left to do
    diverged_at: int  # 0 if it did not
    losses: Array  # not one a moment but one an epoch, as in mlp.train
    under_way: object = None  # held here, so that the cache cannot lose it between two slices
    waiting: bool = False  # for its turn on a busy server

    def index(self, epoch: int | None) -> int:
        """The frame at this epoch, else the last."""
        last = len(self.epochs) - 1
        return last if epoch is None else min(int(np.searchsorted(self.epochs, epoch)), last)

    def moment(self, epoch: int | None) -> Network:
        """A stack of one: the network at this epoch."""
        return self.networks[np.array([self.index(epoch)])]

    @property
    def worsened(self) -> bool:
        return bool(has_risen(self.training.loss[0], self.training.loss[-1]))


def pursue(plan: Plan, deadline: float = math.inf) -> Timeline:
    """Work until `deadline`, on the monotonic clock, and return the run as far as it has got."""
    legs = plan.legs or (Leg(epochs=0),)
    parameters, total = plan.start.parameters, total_epochs(legs)
    most_frames = most_frames_for(parameters.size)
    moments: dict[int, Moment] = {}
    progress, diverged_at, losses, under_way = 1.0, 0, array("d"), None
    for leg, first in zip(legs, accumulate((leg.epochs for leg in legs), initial=0), strict=False):
        parameters = applied(parameters, leg.edits)
        run = _leg_run(plan, parameters, leg, may_begin=monotonic() <= deadline)
        if run is None:
            progress = min(first / max(total, 1), 0.99)
            break
        wanted = _frames(leg.epochs, most_frames / len(legs), (plan.moment or 0) - first)
        reached, finished = run.advance(wanted, deadline)
        moments |= {first + epoch: moment for epoch, moment in reached.items()}
        losses += run.losses[: leg.epochs]
        if not finished:
            under_way = run
            progress = min((first + min(run.trainer.epoch, leg.epochs)) / max(total, 1), 0.99)
            break
        if 0 < run.diverged_at <= leg.epochs:
            diverged_at = first + run.diverged_at
            break
        parameters = reached[leg.epochs].parameters

    kept, classes = list(moments.values()), len(plan.task.training.labels)
    return Timeline(
        plan.task,
        np.array(list(moments) or [0]),
        plan.start.with_parameters([moment.parameters for moment in kept] or [parameters]),
        Score.stacked([moment.training for moment in kept], classes),
        Score.stacked([moment.test for moment in kept], classes),
        progress,
        diverged_at,
        np.asarray(losses),
        under_way,
    )


def _frames(epochs: int, most: float, moment: int) -> list[int]:
    frames = KEPT_EPOCHS[: bisect_left(KEPT_EPOCHS, epochs)]
    while len(frames) > max(most, 1):
        frames = frames[::2]  # halving, so that a longer run wants only frames already kept
    return sorted({*frames, epochs, min(max(moment, 0), epochs)})


def _leg_run(plan: Plan, parameters: Array, leg: Leg, may_begin: bool) -> LegRun | None:
    start, task = plan.start, plan.task
    key = (task.key, *start.sizes, start.activations, parameters.tobytes(), leg.method(), plan.seed)
    if not may_begin and key not in task.cache:  # a run that waits its turn takes no memory
        return None
    return task.cache.get(
        key, lambda: LegRun(task, start.with_parameters(parameters), leg, plan.seed)
    )
