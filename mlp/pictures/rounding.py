"""Rounding that survives a check by hand.

A number that someone chose is never rounded. One that was trained or worked out gets two decimals,
or as many more as it takes for the sums that use it to come out as shown.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mlp.activations import ACTIVATIONS
from mlp.arrays import Array
from mlp.network import Network, Signals

CHOSEN_DIGITS = 10  # a number with more was trained, or is a fraction such as 1/3
FEWEST_DECIMALS, MOST_DECIMALS = 2, 12
MOST_TERMS = 8  # a longer sum is not written out, so it cannot be checked


def rounded(values: ArrayLike, decimals: ArrayLike) -> Array:
    """As on paper, a half goes away from 0. `decimals` is one count, or one for each frame."""
    values, counts = np.asarray(values), np.asarray(decimals)
    scale = 10.0 ** counts.reshape(counts.shape + (1,) * (values.ndim - counts.ndim))
    return np.asarray(np.trunc(values * scale + np.copysign(0.5 + 1e-7, values)) / scale)


def is_chosen(values: ArrayLike) -> Array:
    """Whether each number is short enough to have been typed or dragged."""
    size = np.abs(values)
    with np.errstate(all="ignore"):
        digits = size * 10 ** (CHOSEN_DIGITS - 1 - np.floor(np.log10(size)))
        return np.asarray((size == 0) | (np.abs(digits - np.rint(digits)) <= 1e-15 * digits))


def as_shown(values: Array, decimals: ArrayLike) -> Array:
    """Weights or inputs as the screen has them."""
    chosen = is_chosen(values)
    return values if chosen.all() else np.where(chosen, values, rounded(values, decimals))


def agrees(shown: Array, exact: Array, decimals: ArrayLike) -> Array:
    """For each frame, whether the two are the same to so many decimals. Overflow is past help."""
    gaps = np.abs(shown - exact) - 1e-13 * np.abs(exact)
    widest = gaps.reshape(len(gaps), -1).max(axis=1)
    return np.asarray(~(widest * 10.0 ** np.asarray(decimals) > 0.5 + 1e-6))


def fewest_decimals(suffice: Callable[[int], Array]) -> Array:
    """For each frame, the first count of decimals at which `suffice` is true of it."""
    found = np.array([MOST_DECIMALS])
    for decimals in range(FEWEST_DECIMALS, MOST_DECIMALS):
        found = np.where(suffice(decimals), np.minimum(found, decimals), found)
        if found.max() < MOST_DECIMALS:
            break
    return found


def worked_by_hand(
    networks: Network, X: Array, shows_z: bool = True, output_decimals: ArrayLike = FEWEST_DECIMALS
) -> tuple[Array, list[Signals]]:
    """Pass X through a stack as on paper, each step from the rounded numbers before it.

    Return each frame's count of decimals, and the signals. The count is the fewest that keeps
    every shown value right to two decimals, and the outputs to `output_decimals`.
    """

    def work(decimals: ArrayLike) -> list[Signals]:
        signals: list[Signals] = []
        given = as_shown(X if X.ndim == 3 else X[np.newaxis], decimals)
        layers = zip(networks.weights, networks.biases, networks.activations, exact, strict=True)
        for W, b, activation, (z, _) in layers:
            if W.shape[-2] <= MOST_TERMS:
                z = given @ as_shown(W, decimals) + as_shown(b, decimals)[:, np.newaxis]
            z = rounded(z, decimals) if shows_z else z
            a = ACTIVATIONS[activation](z)
            given = rounded(a, decimals if len(signals) < len(exact) - 1 else output_decimals)
            signals.append(Signals(z, given))
        return signals

    def suffice(decimals: int) -> Array:
        signals = work(decimals)
        right = agrees(signals[-1].a, exact[-1].a, output_decimals)
        for shown, true in zip(signals, exact, strict=True):
            right = right & agrees(shown.a, true.a, FEWEST_DECIMALS)
            if shows_z:
                right = right & agrees(shown.z, true.z, FEWEST_DECIMALS)
        return right

    with np.errstate(all="ignore"):
        exact = networks.trace(X)
        decimals = fewest_decimals(suffice)
        return decimals, work(decimals)
