"""Build one hidden layer that follows a function, with no training.

Spread the neurons over the inputs. The output is then linear in the output weights C, so least
squares finds them. With one input, move the neurons towards the error and solve again.
"""

from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mlp.activations import HIDDEN
from mlp.arrays import Matrix, Vector, as_numbers
from mlp.errors import Problem, require_at_least, require_known
from mlp.network import Network

ROUNDS = 3  # layouts tried, of which the best is kept
CLOSE_ENOUGH = 2e-5  # as a share of y's half-range: no further layout is tried
LEAST_PENALTY = 1e-11
PENALTY_PER_ERROR = 0.01
LARGEST_C = 8  # in half-ranges of y, so that a term can be drawn beside the function


class Placement(NamedTuple):
    """How a neuron sits in its own cell of the input's range."""

    steepness: float  # how much z grows across the cell
    position: float  # where in the cell z is 0: at its start (0) or in its middle (0.5)
    overhang: int  # cells past the two ends together, without which a smooth fit frays there


PLACEMENTS = {
    "sigmoid": Placement(1.4, 0.5, 2),
    "tanh": Placement(0.7, 0.5, 2),  # tanh z = 2 sigmoid(2z) − 1
    "step": Placement(1, 0.5, 0),
    "relu": Placement(1, 0, 0),
    "leaky_relu": Placement(1, 0, 0),
}


class Fit(NamedTuple):
    """constant + φ(X @ W + b) @ C, and how far it is from each row's target."""

    W: Matrix
    b: Vector
    C: Matrix
    constant: Vector
    misses: Vector


def approximate(
    X: ArrayLike, y: ArrayLike, neurons: int = 20, activation: str = "sigmoid"
) -> Network:
    """Return f̃(x) = Σ Cᵢ φ(Wᵢ x − θᵢ), close to y at the rows of X.

    X is (rows,) or (rows, inputs), and y is (rows,) or (rows, outputs). The formula has no output
    bias, so the last neuron has W = 0 and supplies the constant term.
    """
    require_known(activation, HIDDEN, "activation")
    require_at_least(1, neurons, "neurons", Integral)
    X, Y = as_samples(X, y)
    X, x_middle, x_radius = to_unit_range(X)
    Y, y_middle, y_radius = to_unit_range(Y)
    varies = np.ptp(X, axis=0) > 0

    if activation == "linear":
        W, b, C = _share_best_line(X, Y * y_radius + y_middle, neurons)
    else:
        W, b = np.zeros((X.shape[1], neurons)), np.ones(neurons)
        C, constant = np.zeros((neurons, Y.shape[1])), Y.mean(axis=0)
        if neurons > 1 and varies.any():
            method = _fit_curve if varies.sum() == 1 else _fit_surface
            fit = method(X[:, varies], Y, neurons - 1, activation)
            W[varies, :-1], b[:-1], C[:-1], constant = fit.W, fit.b, fit.C * y_radius, fit.constant
        C[-1] = (constant * y_radius + y_middle) / HIDDEN[activation](b[-1])

    W = W / x_radius[:, np.newaxis]  # back to the units of X
    return Network([W, C], [b - x_middle @ W, np.zeros(Y.shape[1])], activation, "linear")


def as_samples(X: ArrayLike, y: ArrayLike) -> tuple[Matrix, Matrix]:
    """Return X as (rows, inputs) and y as (rows, outputs). A flat list is one column."""
    X, y = as_numbers(X, "X"), as_numbers(y, "y")
    for name, values in (("X", X), ("y", y)):
        if values.ndim not in (1, 2) or values.size == 0:
            raise Problem(
                "{name} has shape {found}, but it must be (rows,) or (rows, columns), not empty.",
                name=name,
                found=values.shape,
            )
    if len(X) != len(y):
        raise Problem("X has {rows} rows, but y has {found}.", rows=len(X), found=len(y))
    return X.reshape(len(X), -1), y.reshape(len(y), -1)


def to_unit_range(columns: Matrix) -> tuple[Matrix, Vector, Vector]:
    """Return the columns moved onto [−1, 1], and the middle and radius that each one had."""
    low, high = columns.min(axis=0) / 2, columns.max(axis=0) / 2
    middle, radius = high + low, np.where(high > low, high - low, 1)
    return (columns - middle) / radius, middle, radius


def _share_best_line(X: Matrix, Y: Matrix, neurons: int) -> tuple[Matrix, Vector, Matrix]:
    """Return W, b and C for linear neurons. Their sum is a line, so extra ones only share it."""
    line = np.linalg.lstsq(np.column_stack([X, np.ones(len(X))]), Y)[0]  # (inputs + 1, outputs)
    Wb = line[:, np.arange(neurons) % Y.shape[1]]
    return Wb[:-1], Wb[-1], np.linalg.lstsq(Wb, line)[0]


def _fit_curve(X: Matrix, Y: Matrix, neurons: int, activation: str) -> Fit:
    """Give each neuron an equal cell of the one input, then shrink the cells that fit worst."""
    placement, x = PLACEMENTS[activation], X[:, 0]
    # A neuron that turns between two rows could do anything there, and overshoots at a jump.
    spacing = float(np.median(np.diff(np.unique(x))))
    narrowest = max(spacing, min(4 * spacing, 0.1), 0.6 / neurons)
    edges = _equal_cells(-1, 1, neurons, placement)
    fits = []
    for _ in range(ROUNDS):
        w, b = _neurons_in(edges, narrowest, placement)
        fits.append(_solve(X, Y, w[np.newaxis], b, activation))
        if fits[-1].misses.max() < CLOSE_ENOUGH:
            break
        edges = _crowd_towards_error(edges, x, fits[-1].misses, 0.7 * narrowest)
    return min(fits, key=_shortfall)


def _fit_surface(X: Matrix, Y: Matrix, neurons: int, activation: str) -> Fit:
    """Lay a line of neurons along each of several directions, and try a few steepnesses."""
    placement, inputs = PLACEMENTS[activation], X.shape[1]
    directions = _directions(inputs, neurons)
    W, b = np.empty((inputs, neurons)), np.empty(neurons)
    for first, direction in enumerate(directions):
        line, along = slice(first, None, len(directions)), X @ direction
        # Cells past the ends would take too many of each line's few neurons.
        edges = _equal_cells(along.min(), along.max(), len(b[line]), placement._replace(overhang=0))
        w, b[line] = _neurons_in(edges, 0.01, placement)
        W[:, line] = np.outer(direction, w)
    gains = (0.5, 1, 2) if activation in ("sigmoid", "tanh") else (1,)  # the rest keep their shape
    return min((_solve(X, Y, gain * W, gain * b, activation) for gain in gains), key=_shortfall)


def _directions(inputs: int, neurons: int) -> Matrix:
    """Return unit vectors, (directions, inputs), with the axes among them."""
    wanted = 1.2 * neurons ** (1 - 1 / inputs)  # in a plane, about as many lines as neurons on each
    count = min(neurons, inputs * max(1, int(wanted / inputs + 0.75)))
    if inputs == 2:
        angles = np.pi * np.arange(count) / count
        return np.column_stack([np.cos(angles), np.sin(angles)]).round(12)  # cos 90° becomes 0
    drawn = np.random.default_rng(0).normal(size=(count, inputs))
    vectors = np.vstack([np.eye(inputs), drawn])[:count]
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _equal_cells(low: float, high: float, cells: int, placement: Placement) -> Vector:
    margin = (high - low) / cells * placement.overhang / 2
    return np.linspace(low - margin, high + margin, cells + 1)


def _neurons_in(edges: Vector, narrowest: float, placement: Placement) -> tuple[Vector, Vector]:
    """Return the weight and bias of one neuron for each cell."""
    widths = np.diff(edges)
    w = placement.steepness / np.maximum(widths, narrowest)
    return w, -w * (edges[:-1] + placement.position * widths)


def _crowd_towards_error(edges: Vector, x: Vector, misses: Vector, narrowest: float) -> Vector:
    """Return as many cells as before, narrower where the error was larger."""
    worst: Vector = np.zeros(len(edges) - 1)
    np.maximum.at(worst, np.searchsorted(edges[1:-1], x), misses)
    worst = np.convolve(np.pad(worst, 1, "edge"), [1, 2, 1], "valid")  # neighbours share the blame
    need = np.sqrt(worst / worst.max() + 0.01)  # a cell with no error still keeps a little
    room = np.diff(edges) / narrowest  # how many new cells each old one can hold
    for _ in range(4):  # what a full cell turns away is shared out again
        need = np.minimum(need / need.mean(), room)
    total = np.concatenate([[0], np.cumsum(need)])
    return np.asarray(np.interp(np.linspace(0, total[-1], len(edges)), total, edges))


def _solve(X: Matrix, Y: Matrix, W: Matrix, b: Vector, activation: str) -> Fit:
    """Find C by least squares, with a penalty on its size."""
    H = HIDDEN[activation](np.dot(X, W) + b)  # (rows, neurons)
    H_mean, Y_mean = H.mean(axis=0), Y.mean(axis=0)
    H -= H_mean  # the constant takes care of the means, and pays no penalty
    Y = Y - Y_mean
    HH, HY, identity = H.T @ H / len(H), H.T @ Y / len(H), np.eye(len(b))

    # Left alone, least squares buys a slight gain with huge terms that cancel. So solve once to
    # learn how much error must remain, and again with a penalty in proportion to it.
    least = LEAST_PENALTY * max(1, HH.max())
    C = np.linalg.solve(HH + least * identity, HY)
    penalty = PENALTY_PER_ERROR * np.mean((H @ C - Y) ** 2) / (np.mean(Y**2) or 1)
    if penalty > least:
        C = np.linalg.solve(HH + penalty * identity, HY)
    while np.abs(C).max() > LARGEST_C:
        penalty = 3 * max(penalty, least)
        C = np.linalg.solve(HH + penalty * identity, HY)
    return Fit(W, b, C, Y_mean - H_mean @ C, np.abs(H @ C - Y).max(axis=1))


def _shortfall(fit: Fit) -> float:
    """Weigh the mean error with the largest, because at a jump no layout improves the largest."""
    return float(fit.misses.max() * fit.misses.mean())
