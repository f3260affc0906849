"""One leg of training, which can pause, and go to any of its epochs."""

import threading
import weakref
from array import array
from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

import numpy as np

from mlp.arrays import Array
from mlp.lessons.plans import MOST_EPOCHS, Leg
from mlp.lessons.scores import Score, in_few_digits, scoring
from mlp.lessons.tasks import Task
from mlp.network import Network
from mlp.trainer import Checkpoint, Trainer

MOST_FRAMES, FEWEST_FRAMES, PARAMETERS_A_FILM = 120, 8, 400_000
SCORED_TOGETHER_SECONDS = 0.05


class Moment(NamedTuple):
    checkpoint: Checkpoint
    parameters: Array
    training: Score
    test: Score


def most_frames_for(parameters: int) -> int:
    return min(max(PARAMETERS_A_FILM // parameters, FEWEST_FRAMES), MOST_FRAMES)


def trainer_for(task: Task, start: Network, leg: Leg, seed: int) -> Trainer:
    X, y = task.blank.examples(task.training)
    return Trainer(start, X, y, leg.optimizer, leg.rate, leg.batch or None, leg.l1, leg.l2, seed)


class LegRun:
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
        self.room = 2 * most_frames_for(start.parameters.size)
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
                        self.job = LegRun._reach(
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
