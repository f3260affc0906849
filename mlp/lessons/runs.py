"""Carry out a plan in slices of time, and keep moments of it for the timeline."""

import math
import threading
import weakref
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from time import monotonic
from typing import NamedTuple

import numpy as np

from mlp.arrays import Array
from mlp.lessons.data import Task
from mlp.lessons.editing import applied
from mlp.lessons.plans import MOST_EPOCHS, Leg, Legs, estimated_seconds, total_epochs
from mlp.lessons.scores import Score, in_few_digits, scoring
from mlp.network import Network
from mlp.training import Checkpoint, Trainer, has_risen

MOST_FRAMES, FEWEST_FRAMES, PARAMETERS_A_FILM = 120, 8, 400_000
SCORED_TOGETHER_SECONDS = 0.05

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


class Moment(NamedTuple):
    checkpoint: Checkpoint
    parameters: Array
    training: Score
    test: Score


def pursue(plan: Plan, deadline: float = math.inf) -> Timeline:
    """Work until `deadline`, on the monotonic clock, and return the run as far as it has got."""
    legs = plan.legs or (Leg(epochs=0),)
    parameters, total = plan.start.parameters, total_epochs(legs)
    most_frames = _most_frames(parameters.size)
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


def _most_frames(parameters: int) -> int:
    return min(max(PARAMETERS_A_FILM // parameters, FEWEST_FRAMES), MOST_FRAMES)


def _frames(epochs: int, most: float, moment: int) -> list[int]:
    frames = KEPT_EPOCHS[: bisect_left(KEPT_EPOCHS, epochs)]
    while len(frames) > max(most, 1):
        frames = frames[::2]  # halving, so that a longer run wants only frames already kept
    return sorted({*frames, epochs, min(max(moment, 0), epochs)})


def _leg_run(plan: Plan, parameters: Array, leg: Leg, may_begin: bool) -> "_LegRun | None":
    start, task = plan.start, plan.task
    key = (task.key, *start.sizes, start.activations, parameters.tobytes(), leg.method(), plan.seed)
    if not may_begin and key not in task.cache:  # a run that waits its turn takes no memory
        return None
    return task.cache.get(
        key, lambda: _LegRun(task, start.with_parameters(parameters), leg, plan.seed)
    )


def trainer_for(task: Task, start: Network, leg: Leg, seed: int) -> Trainer:
    X, y = task.blank.examples(task.training)
    return Trainer(start, X, y, leg.optimizer, leg.rate, leg.batch or None, leg.l1, leg.l2, seed)


class _LegRun:
    """One trainer and the moments that it has passed. Any epoch is reached from the one before."""

    def __init__(self, task: Task, start: Network, leg: Leg, seed: int) -> None:
        self.trainer = trainer_for(task, start, leg, seed)
        self.examples = [task.blank.examples(rows) for rows in (task.training, task.test)]
        self.classes = len(task.training.labels)
        self.origin = self.trainer.checkpoint()
        self.moments: dict[int, Moment] = {}
        self.losses = array("d")
        self.diverged_at = 0
        self.job: Iterator[object] | None = None
        self.lock = threading.Lock()  # visitors with the same link share this run
        self.room = 2 * _most_frames(start.parameters.size)
        self.nbytes = (
            3 * task.nbytes + self.trainer.nbytes + self.room * (12 * start.parameters.size + 1000)
        ) + self.losses.itemsize * MOST_EPOCHS

    def advance(self, wanted: list[int], deadline: float) -> tuple[dict[int, Moment], bool]:
        """Return the wanted moments that are ready, and whether that is all of them."""
        with self.lock, np.errstate(all="ignore"):
            reached: dict[int, Moment] = {}
            for epoch in wanted:
                while (epoch := self._before_divergence(epoch)) not in self.moments:
                    if monotonic() > deadline:
                        return reached, False
                    if not self.job:  # through a proxy, or an abandoned run would keep itself alive
                        self.job = _LegRun._reach(
                            weakref.proxy(self), [epoch, *(e for e in wanted if e > epoch)]
                        )
                    if all(monotonic() <= deadline for _ in self.job):
                        self.job = None
                reached[epoch] = self.moments[epoch]
            if len(self.moments) > self.room:
                self.moments = dict(reached)
            return reached, True

    def _before_divergence(self, epoch: int) -> int:
        return min(epoch, self.diverged_at - 1) if self.diverged_at else epoch

    def _reach(self, epochs: list[int]) -> Iterator[object]:
        """Reach the first of these, and any more that come quickly, then score them as a stack."""
        trainer, start, checkpoints = self.trainer, monotonic(), []
        for epoch in (epoch for epoch in epochs if epoch not in self.moments):
            earlier = max((kept for kept in self.moments if kept < epoch), default=0)
            if trainer.diverged_at or not earlier <= trainer.epoch <= epoch:
                trainer.restore(self.moments[earlier].checkpoint if earlier else self.origin)
            for loss in trainer.work(epoch):
                if loss is not None and trainer.epoch > len(self.losses):  # the first time only
                    self.losses.append(float(loss))
                yield None
            if trainer.diverged_at:
                self.diverged_at = int(trainer.diverged_at)
                break
            checkpoints.append(trainer.checkpoint())
            if monotonic() - start > SCORED_TOGETHER_SECONDS:
                break
        if not checkpoints:
            return
        # Training rounds to 32 bits, so until it has begun the weights are the ones given.
        parameters = [
            kept.state[0] if kept.epoch else trainer.start.parameters for kept in checkpoints
        ]
        networks = in_few_digits(trainer.start.with_parameters(parameters), self.examples[0][0])
        training = yield from scoring(networks, *self.examples[0], self.classes)
        test = yield from scoring(networks, *self.examples[1], self.classes)
        for k, kept in enumerate(checkpoints):
            self.moments[kept.epoch] = Moment(kept, parameters[k], training.at(k), test.at(k))
