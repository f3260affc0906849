"""Move hidden neurons to where they fit better, by the method of Levenberg and Marquardt.

The output is linear in C, so least squares finds the best C after every move of W and b.
"""

from typing import NamedTuple

import numpy as np

from mlp.activations import Activation
from mlp.arrays import Array, Matrix
from mlp.theory.layouts import no_steeper

# Left alone, least squares buys a slight gain with huge terms that cancel. So C pays a penalty,
# in proportion to the error that remains.
PENALTY_PER_ERROR, LEAST_PENALTY = 0.003, 1e-14
LARGEST_C = 8  # so that a term can be drawn beside the function
SETTLED = 0.005  # a step that takes a smaller share off the cost is the last


def penalty(error: float | Array) -> Array:
    """What each C² costs, given the mean square of the misses."""
    return np.asarray(PENALTY_PER_ERROR * error + LEAST_PENALTY)


def penalised(HH: Array, error: float | Array) -> Array:
    """HᵀH / rows with the penalty added. Large neurons raise it, or rounding would swallow it."""
    least = LEAST_PENALTY * HH.max(axis=(-2, -1), keepdims=True, initial=0)
    return np.asarray(HH + np.maximum(penalty(error), least) * np.eye(HH.shape[-1]))


class Trial(NamedTuple):
    """A stack of hidden layers, each with its best C."""

    Wb: Array  # (stack, inputs + 1, neurons)
    H: Array  # (stack, rows, neurons)
    HH: Array  # (stack, neurons, neurons), with the penalty
    C: Array  # (stack, neurons, outputs)
    misses: Array  # (stack, rows, outputs)
    error: Array  # (stack, 1, 1): the misses' mean square
    cost: Array  # (stack, 1, 1): the error, raised by the size of C


def tune(
    starts: Array,
    X1: Matrix,
    Y: Matrix,
    phi: Activation,
    *,
    error: float,
    steps: int,
    steepest: float,
    pinned: int,
) -> Matrix:
    """Tune a stack of starts together, and return the best Wb.

    X1 is the inputs with a column of ones, and `error` is about what the starts leave. The first
    `pinned` neurons stay where they are.
    """

    def attempt(Wb: Array, expected: float | Array) -> Trial:
        H = phi(X1 @ Wb)
        HH = penalised(H.mT @ H / len(Y), expected)
        C = np.linalg.solve(HH, H.mT @ Y / len(Y))
        misses = Y - H @ C
        error = _sum_of_squares(misses) / len(Y)
        excess = np.maximum(np.abs(C) - 0.9 * LARGEST_C, 0)
        size = PENALTY_PER_ERROR * _sum_of_squares(C) + 20 * _sum_of_squares(excess)
        cost = error * np.exp(np.minimum(size, 100))
        return Trial(Wb, H, HH, C, misses, error, cost)

    now = attempt(starts, error)
    damping = np.full_like(now.cost, 0.03)
    for _ in range(steps):
        moved = now.Wb + _step(now, X1, phi, damping, pinned)
        new = attempt(no_steeper(moved, steepest), now.error)
        gain = (now.cost - new.cost) / (now.cost + LEAST_PENALTY)
        now = Trial(*(np.where(gain > 0, a, b) for a, b in zip(new, now, strict=True)))
        damping *= np.where(gain > 0, 1 / 4, 8)  # bolder after a success
        if (np.abs(gain) < SETTLED).all():
            break
    return np.asarray(now.Wb[now.cost.argmin()])


def _step(now: Trial, X1: Matrix, phi: Activation, damping: Array, pinned: int) -> Array:
    """Solve (JᵀJ + damping) step = Jᵀ misses, where J is how the output moves with Wb."""
    stack, width, neurons = now.Wb.shape
    slopes = phi.slope(X1 @ now.Wb)
    slopes[..., :pinned] = 0
    # J is D times C: D is how a neuron moves with each of its numbers, and C weighs the neuron.
    D = np.concatenate([x[:, np.newaxis] * slopes for x in X1.T], axis=-1)
    C = np.tile(now.C, (1, width, 1))
    HD = now.H.mT @ D / len(X1)
    DD = D.mT @ D / len(X1) - HD.mT @ np.linalg.solve(now.HH, HD)  # less what a new C would undo
    downhill = ((D.mT @ now.misses) * C).sum(axis=-1, keepdims=True) / len(X1)
    reach = np.tile(1 + (now.Wb[:, :-1] ** 2).sum(axis=1, keepdims=True), width)  # steep: further
    JJ = DD * (C @ C.mT)
    least = LEAST_PENALTY * JJ.max(axis=(1, 2), keepdims=True, initial=1e-4)
    JJ += (damping * now.error / reach + least) * np.eye(width * neurons)
    return np.linalg.solve(JJ, downhill).reshape(stack, width, neurons)


def _sum_of_squares(stack: Array) -> Array:
    return np.asarray(np.square(stack).sum(axis=(1, 2), keepdims=True))
