"""The networks that follow a function: one for each N, worked out a slice at a time and kept."""

import math
import threading
from collections.abc import Iterator
from time import monotonic
from typing import Literal, NamedTuple

import numpy as np

from mlp import funahashi, norms
from mlp.approximation import approximate
from mlp.arrays import Matrix
from mlp.lessons.approximate_targets import Target
from mlp.lessons.cache import SHARED
from mlp.lessons.jobs import Job
from mlp.network import Network

SWEEP_SECONDS = 1  # roughly, as is a rival's training
RIVAL_EPOCHS, EPOCHS_A_STEP = 3000, 25
EVERY_N_UP_TO = 30
FILMED_SIZES = (*range(1, EVERY_N_UP_TO + 1), 35, 40, 45, 50, 60, 70, 80, 100, 125, 150, 200)
JUMP_PLACE = 0.6037  # as a share of K, between the points of both grids


class Experiment(NamedTuple):
    """The theorem's setting, unless one of its conditions is broken on purpose."""

    target: Target
    activation: str = "sigmoid"
    output: Literal["linear", "sigmoid"] = "linear"
    jump: float = 0  # the height of a step added to f

    def f(self, X: Matrix) -> Matrix:
        place = self.target.low + JUMP_PLACE * (self.target.high - self.target.low)
        return np.asarray(self.target(X) + self.jump * (X[:, :1] > place))

    @property
    def fits(self) -> "Fits":
        return SHARED.get(("fits", self), lambda: Fits(self))


class Fit(NamedTuple):
    network: Network
    errors: norms.Errors


class Fits:
    """`fits[N]` is there at once. `swept` holds the errors for N = 1, 2, … as far as it has got."""

    nbytes = 2**20

    def __init__(self, experiment: Experiment) -> None:
        experiment.target.require_finite()
        self.experiment = experiment
        X, dense = norms.grids(experiment.target.box)
        self.samples, self.dense = (X, experiment.f(X)), (dense, experiment.f(dense))
        self.low, self.high = float(self.dense[1].min()), float(self.dense[1].max())
        self.swept: list[norms.Errors] = []
        self._made: dict[int, Fit] = {}
        self._lock = threading.Lock()

    def __getitem__(self, neurons: int) -> Fit:
        if neurons not in self._made:
            is_linear = self.experiment.output == "linear"
            build = approximate if is_linear else funahashi.with_sigmoid_output
            network = build(*self.samples, neurons, self.experiment.activation)
            self._made[neurons] = Fit(network, norms.measure(network, *self.dense))
        return self._made[neurons]

    @property
    def scale(self) -> float:
        """The size of f's ups and downs, or 1 if it has none to speak of."""
        height = self.high - self.low
        return height if height > max(1e-9 * abs(self.high), 1e-100) else 1

    @property
    def charted(self) -> list[int]:
        """The N whose errors are known, among those that the error chart shows."""
        return sorted({*range(1, len(self.swept) + 1), *self._made.keys() & FILMED_SIZES})

    def try_next(self) -> None:
        """Work out one more N: for the chart if it lacks any, else the next of the sweep."""
        with self._lock:
            lacking = [N for N in FILMED_SIZES if N not in self._made]
            if lacking and len(self.swept) >= EVERY_N_UP_TO:
                self[lacking[0]]
            elif len(self.swept) < norms.MOST_NEURONS:
                self.swept.append(self[len(self.swept) + 1].errors)


class Search(NamedTuple):
    """Fill the error chart, and try every N until one meets ε. The larger ones are slow."""

    fits: Fits
    epsilon: float

    @property
    def progress(self) -> float:
        swept = self.fits.swept
        needed = norms.fewest_neurons(swept, self.epsilon) or norms.MOST_NEURONS
        charted = len(set(self.fits.charted) & set(FILMED_SIZES)) / len(FILMED_SIZES)
        return min(len(swept) / needed, charted)

    def advance(self, deadline: float = math.inf) -> "Search":
        while self.progress < 1 and monotonic() <= deadline:
            self.fits.try_next()
        return self


class Training(Job):
    """A network of the same size, trained on the same points."""

    def __init__(self, fits: Fits, neurons: int, seed: int) -> None:
        super().__init__()
        self._dense = fits.dense
        self._rival = funahashi.Rival(*fits.samples, neurons, fits.experiment.activation, seed)
        self.nbytes = self._rival.trainer.nbytes

    @classmethod
    def of(cls, experiment: Experiment, neurons: int, seed: int) -> "Training":
        key = ("rival", experiment, neurons, seed)
        return SHARED.get(key, lambda: cls(experiment.fits, neurons, seed))

    def steps(self) -> Iterator[None]:
        for done in range(EPOCHS_A_STEP, RIVAL_EPOCHS + 1, EPOCHS_A_STEP):
            self._rival.train(EPOCHS_A_STEP)
            self.progress = done / RIVAL_EPOCHS
            yield

    def so_far(self) -> tuple[int, Fit]:
        """The epochs done, and the network that they have made."""
        with self.lock:
            epochs, network = self._rival.trainer.epoch, self._rival.network
        return epochs, Fit(network, norms.measure(network, *self._dense))
