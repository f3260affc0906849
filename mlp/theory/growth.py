"""Grow one hidden layer a neuron at a time, for inputs in [−1, 1] and outputs of that size."""

from collections.abc import Iterator
from itertools import count, product
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from mlp.activations import HIDDEN
from mlp.arrays import Matrix
from mlp.theory import layouts
from mlp.theory.tuning import LARGEST_C, penalised, penalty, tune

# Where each neuron sits matters most while there are few, and tuning costs least then. So up to
# FEW neurons get several starts, up to SEVERAL are tuned at every N, and more only now and then.
FEW, SEVERAL = 8, 20
LAID_OUT_AFRESH = (10, 12, 14, 17, 20, 25, 30, 35, 40, 50, 60, 80, 100, 125, 150, 200)
MOST_NUMBERS_TUNED = 150  # a step's time grows with the cube of this
CANDIDATES = 24  # for each start
CLOSE_ENOUGH = 2e-7**2  # a mean square
ERROR = attrgetter("error")


class Solution(NamedTuple):
    """Hidden neurons, and the C that suits them."""

    Wb: Matrix  # (inputs + 1, neurons)
    H: Matrix  # (rows, neurons)
    HH: Matrix  # HᵀH / rows
    C: Matrix  # (neurons, outputs)
    misses: Matrix  # (rows, outputs)

    @property
    def error(self) -> float:
        """The mean square of the misses."""
        return float(np.vdot(self.misses, self.misses)) / len(self.misses)


class Growth:
    """Yields a solution for N = 1, 2, …, until one is close enough.

    With `flat_first`, the first neuron keeps W = 0, so that any constant can be added to its term.
    """

    def __init__(self, X: Matrix, Y: Matrix, activation: str, flat_first: bool) -> None:
        self.X, self.X1, self.Y = X, np.column_stack([X, np.ones(len(X))]), Y
        self.activation, self.phi = activation, HIDDEN[activation]
        self.flat, self.pinned = layouts.flat(X.shape[1]), int(flat_first)
        self.steepest = layouts.steepest(X, activation)
        self.rng = np.random.default_rng(0)

    def __iter__(self) -> Iterator[Solution]:
        now = self._solve(self.flat[:, : self.pinned])
        if self.pinned:
            yield now
        for N in count(self.pinned + 1):
            if N > 1 and now.error < CLOSE_ENOUGH:
                return
            is_afresh = 1 < N <= FEW or N in LAID_OUT_AFRESH
            starts = self._with_one_more(now, 3 if N <= FEW else 1)
            if N <= FEW and not self.pinned:
                starts = [min(starts, key=ERROR), *self._lent_a_constant(starts)]
            if is_afresh:
                starts += self._laid_out(N)
            steps = 10 if N <= FEW else 6 if N <= SEVERAL or is_afresh else 0
            now = self._tuned(starts, steps, self.pinned)
            yield now

    def _with_one_more(self, now: Solution, starts: int) -> list[Solution]:
        """Try neurons that turn where the misses are large, and take the best of each steepness."""
        blame = np.cumsum(np.square(now.misses).sum(axis=1))
        places = self.X[np.searchsorted(blame, blame[-1] * self.rng.random(CANDIDATES * starts))]
        places = places + self.rng.uniform(-1, 1, places.shape) / self.steepest  # between rows
        Wb = layouts.through(places, self.steepest, self.activation, self.rng)
        Wb[:, :1] = self.flat
        H = self.phi(self.X1 @ Wb)
        shared, own = now.H.T @ H / len(H), np.square(H).mean(axis=0)
        # A neuron helps as far as it follows the misses, with a part that the others lack.
        novel = own - (shared * np.linalg.solve(penalised(now.HH, now.error), shared)).sum(axis=0)
        gains = np.square(H.T @ now.misses).sum(axis=1) / (novel.clip(0) + penalty(now.error))
        return [
            self._with_best_C(
                np.column_stack([now.Wb, Wb[:, k]]),
                np.column_stack([now.H, H[:, k]]),
                np.block([[now.HH, shared[:, [k]]], [shared[:, k], own[k]]]),
                now.error,
            )
            for k in gains.reshape(starts, -1).argmax(axis=1) + CANDIDATES * np.arange(starts)
        ]

    def _laid_out(self, N: int) -> list[Solution]:
        """Start again from regular layouts, in case the early neurons were a poor choice."""
        even = layouts.evenly(self.X, N - 1, self.activation)
        starts = [self._with_constant(even)]
        if self.X.shape[1] == 1 and N > FEW:
            x, misses = self.X[:, 0], np.abs(starts[0].misses).max(axis=1)
            starts.append(self._with_constant(layouts.crowded(x, misses, N - 1, self.activation)))
        elif layouts.PLACEMENTS[self.activation].is_smooth:
            starts.append(self._with_constant(even * (2.5 if N <= FEW else 0.5)))
        return starts

    def _lent_a_constant(self, starts: list[Solution]) -> list[Solution]:
        """Tune with a constant for free, and then do without it.

        σ(−z) = 1 − σ(z), so a sigmoid that is turned round gives the same step and a constant.
        Tuning never turns one round, so try the ways whose constants come nearest.
        """
        N = len(starts[0].C)
        even = layouts.evenly(self.X, N, self.activation)
        options = [1.5 * even, 3 * even, *(start.Wb for start in starts)]
        lent = self._tuned([self._with_constant(Wb) for Wb in options], steps=10, pinned=1)
        if self.activation != "sigmoid":
            return [self._solve(lent.Wb[:, 1:])]
        turned = np.array(list(product((0, 1), repeat=N)))
        lacking = np.square(lent.C[0] * self.phi(1.0) + turned @ lent.C[1:]).sum(axis=1)
        nearest = turned[lacking.argsort()[:2]]
        return [self._solve(lent.Wb[:, 1:] * (1 - 2 * way)) for way in nearest]

    def _with_constant(self, Wb: Matrix) -> Solution:
        return self._solve(np.hstack([self.flat, layouts.no_steeper(Wb, self.steepest)]))

    def _tuned(self, starts: list[Solution], steps: int, pinned: int) -> Solution:
        """The best that comes of these starts. A sample of the rows is enough to steer by."""
        best = min(starts, key=ERROR)
        if not steps or self.phi.chain is None or best.Wb.size > MOST_NUMBERS_TUNED:
            return best
        wanted = min(len(self.X), max(128 * self.X.shape[1], 8 * best.Wb.size))
        rows = np.linspace(0, len(self.X) - 1, wanted).round().astype(int)
        Wb = tune(
            np.array([start.Wb for start in starts]), self.X1[rows], self.Y[rows], self.phi,
            error=best.error, steps=steps, steepest=self.steepest, pinned=pinned,
        )  # fmt: skip
        return min(best, self._solve(Wb), key=ERROR)

    def _solve(self, Wb: Matrix) -> Solution:
        """Solve once to learn how much error must remain, and again with a penalty to match."""
        H = self.phi(self.X1 @ Wb)
        HH = H.T @ H / len(H)
        return self._with_best_C(Wb, H, HH, self._with_best_C(Wb, H, HH, 0).error)

    def _with_best_C(self, Wb: Matrix, H: Matrix, HH: Matrix, error: float) -> Solution:
        HY = H.T @ self.Y / len(H)
        while np.abs(C := np.linalg.solve(penalised(HH, error), HY)).max(initial=0) > LARGEST_C:
            error = max(5 * error, 1e-11)
        return Solution(Wb, H, HH, C, self.Y - H @ C)
