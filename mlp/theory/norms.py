"""How far an approximation is from its function: measured on a grid, not proved."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mlp.arrays import Array, Matrix
from mlp.network import Network

MOST_NEURONS = 200
# Points along each axis, by the number of inputs. Most of the dense ones are new to the fit.
FIT_POINTS = {1: 801, 2: 33}
DENSE_POINTS = {1: 2401, 2: 65}
GOLDEN_RATIO = (1 + 5**0.5) / 2

Box = Sequence[tuple[float, float]]  # K: (low, high) for each input


class Errors(NamedTuple):
    """One number each, or one for each member of a stack.

    L1 and L2 are averages over K, so all three are in the units of f and l1 ≤ l2 ≤ maximum.
    """

    maximum: Array
    l1: Array
    l2: Array


def grid(box: Box, points: int, uneven: bool = False) -> Matrix:
    """Return rows that fill the box, (points ** inputs, inputs). The first input changes fastest.

    A wave can be 0 at every point of an even grid. In an uneven one, every second point is moved
    by a share of the spacing that never repeats, so no wave can keep step with it.
    """
    moves = np.zeros(points)
    if uneven:
        moves[1:-1:2] = 0.8 * (np.arange(1, points - 1, 2) ** 2 * GOLDEN_RATIO % 1 - 0.5)
    sides = (np.linspace(*side, points) + moves * np.ptp(side) / (points - 1) for side in box)
    return np.column_stack([axis.ravel() for axis in np.meshgrid(*sides)])


def grids(box: Box) -> tuple[Matrix, Matrix]:
    """Return the rows to fit on, and the denser rows to measure on."""
    fit, dense = FIT_POINTS[len(box)], DENSE_POINTS[len(box)]
    return grid(box, fit, uneven=True), grid(box, dense, uneven=True)


def distances(network: Network, X: Matrix, Y: Matrix) -> Array:
    """Return |f̃ − f| at each row. With several outputs, it is the distance between two points."""
    return np.asarray(np.hypot.reduce(network(X) - Y.reshape(len(X), -1), axis=-1, initial=0))


def measure(network: Network, X: Matrix, Y: Matrix) -> Errors:
    apart = distances(network, X, Y)
    l2 = np.hypot.reduce(apart, axis=-1) / np.sqrt(len(X))  # hypot adds squares without overflow
    return Errors(apart.max(axis=-1), apart.mean(axis=-1), l2)


def score(network: Network, X: Matrix, Y: Matrix) -> Array:
    """Return 100 for a perfect fit, down to 0 for one whose L2 error is that of f̃ = 0, or worse."""
    silent = network.with_parameters(np.zeros_like(network.parameters))
    error, at_zero = measure(network, X, Y).l2, measure(silent, X, Y).l2
    worst = np.maximum(error, at_zero)
    return np.asarray(100 * (1 - error / np.where(worst > 0, worst, 1)))


def fewest_neurons(errors: Iterable[Errors], epsilon: float) -> int | None:
    """Given the errors for N = 1, 2, …, return the first N that is within ε, if any is.

    One more neuron can raise the maximum while it lowers L2, so no N may be skipped.
    """
    return next((N for N, error in enumerate(errors, 1) if error.maximum <= epsilon), None)
