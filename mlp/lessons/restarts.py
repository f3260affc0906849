"""Many starts of one network, trained as a single stack: representable is not findable."""

import math
import threading
import weakref
from collections.abc import Iterator
from time import monotonic

import numpy as np

from mlp.arrays import Array
from mlp.lessons.data import Data, Task
from mlp.lessons.plans import Leg
from mlp.lessons.runs import trainer_for
from mlp.lessons.scores import Score, scoring
from mlp.network import Network

SOLVED = 0.95  # of the training rows right or, in a regression, of their variance explained


class Restarts:
    """`networks` and `score` are set once `progress` is 1."""

    networks: Network
    score: Score

    def __init__(self, task: Task, starts: Network, leg: Leg, seeds: range) -> None:
        self.task, self.seeds, self.progress = task, seeds, 0.0
        self._job = Restarts._work(weakref.proxy(self), starts, leg)  # with no cycle to collect
        self._lock = threading.Lock()
        values = (
            starts.parameters.size * 20
            + len(seeds) * sum(starts.sizes) * min(len(task.training), 2000) * 2
        )
        self.nbytes = 4 * values + 3 * task.nbytes

    @classmethod
    def of(
        cls, data: Data, task: Task, hidden: tuple[int, ...], activations: str | tuple[str, ...],
        init: str, leg: Leg, seeds: range,
    ) -> "Restarts":  # fmt: skip
        key = ("restarts", task.key, hidden, activations, init, leg, seeds)
        return task.cache.get(
            key, lambda: cls(task, data.network(hidden, activations, init, seeds), leg, seeds)
        )

    def advance(self, deadline: float = math.inf) -> "Restarts":
        with self._lock, np.errstate(all="ignore"):
            while self.progress < 1 and monotonic() <= deadline:
                next(self._job, None)
        return self

    @property
    def merit(self) -> Array:
        """Each member's training accuracy, or the share of the variance that it explains."""
        if self.task.training.labels:
            return self.score.accuracy
        unexplained = 2 * np.nan_to_num(self.score.loss, nan=1)  # the targets have variance 1
        return np.asarray(np.clip(1 - unexplained, 0, 1))

    @property
    def solved(self) -> Array:
        return self.merit >= SOLVED

    def _work(self, starts: Network, leg: Leg) -> Iterator[None]:
        trainer = trainer_for(self.task, starts, leg, self.seeds[0])
        for _ in trainer.work(leg.epochs):
            self.progress = 0.99 * trainer.epoch / leg.epochs
            yield
        self.networks, rows = trainer.network, self.task.training
        self.score = yield from scoring(
            self.networks, *self.task.blank.examples(rows), len(rows.labels)
        )
        self.progress = 1
