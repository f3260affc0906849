"""The likeliest curve through a few rows, or near them if they are noisy: a Gaussian process."""

from collections.abc import Callable
from itertools import product

import numpy as np

from mlp.arrays import Matrix, Vector

# How alike two values of f are, r lengths apart. The curves go from very smooth to cornered.
KERNELS: tuple[Callable[[Matrix], Matrix], ...] = (
    lambda r: np.exp(-(r**2) / 2),
    lambda r: 1 / (1 + r**2),
    lambda r: (1 + r) * np.exp(-r),
)
LENGTHS = 12
NOISES = np.geomspace(1e-12, 10, 27)  # variances, as shares of f's; the first stands for none
ODDS_OF_NO_NOISE = 20  # against each of the others, since most rows given here are exact


def likeliest_curve(x: Vector, Y: Matrix, places: Vector) -> Matrix:
    """Average the curves of every kernel and length, each weighed by how well it explains Y.

    x and the places are in [−1, 1], and Y is (rows, outputs). Each output has its own curve.
    """
    return np.column_stack([y.mean() + _curve(x, y - y.mean(), places) for y in Y.T])


def _curve(x: Vector, y: Vector, places: Vector) -> Vector:
    if not y.any():
        return np.zeros_like(places)
    size = np.abs(y).max()
    among, towards = np.abs(x[:, np.newaxis] - x), np.abs(places[:, np.newaxis] - x)
    curves, log_odds = [], []
    for kernel, length in product(KERNELS, np.geomspace(1 / len(x), 4, LENGTHS)):
        # Along the eigenvectors the parts of y are independent, and noise adds to each variance.
        variances, directions = np.linalg.eigh(kernel(among / length) + 1)  # 1: an unknown mean
        parts, variances = y / size @ directions, variances.clip(0) + NOISES[:, np.newaxis]
        misfit = len(x) * np.log((parts**2 / variances).sum(axis=1))
        by_noise = -(misfit + np.log(variances).sum(axis=1)) / 2
        by_noise[0] += np.log(ODDS_OF_NO_NOISE)
        shares = directions @ (parts / variances[by_noise.argmax()])
        curves.append((kernel(towards / length) + 1) @ shares)
        log_odds.append(by_noise.max())
    return np.asarray(
        size * np.average(curves, axis=0, weights=np.exp(log_odds - np.max(log_odds)))
    )
