"""Where hidden neurons may start, for inputs in [−1, 1].

Neurons are the columns of one matrix Wb, (inputs + 1, neurons): the weights, then the bias.
"""

from typing import NamedTuple

import numpy as np

from mlp.arrays import Array, Matrix, Vector


class Placement(NamedTuple):
    """How a neuron sits in its own cell of the input's range."""

    steepness: float  # how much z grows across the cell
    position: float  # where in the cell z is 0: at its start (0) or in its middle (0.5)
    is_smooth: bool  # a steeper one has another shape, and not only another size


PLACEMENTS = {
    "sigmoid": Placement(1.4, 0.5, True),
    "tanh": Placement(0.7, 0.5, True),  # tanh z = 2 sigmoid(2z) − 1
    "step": Placement(1, 0.5, False),
    "relu": Placement(1, 0, False),
    "leaky_relu": Placement(1, 0, False),
}
NARROWEST_CELL = 0.007


def flat(inputs: int) -> Matrix:
    """One neuron with W = 0, whose term is a constant."""
    return np.append(np.zeros(inputs), 1)[:, np.newaxis]


def with_flat(Wb: Matrix) -> Matrix:
    return np.hstack([flat(len(Wb) - 1), Wb])


def steepest(X: Matrix, activation: str) -> float:
    """The longest W allowed. A neuron that turned between two rows could do anything there."""
    as_a_grid = len(X) ** (1 / X.shape[1])
    along_a_side = 0.0
    for x in X.T:  # an input with few values has wider gaps
        along_a_side = max(along_a_side, min(as_a_grid, len(np.unique(x))))
        if along_a_side == as_a_grid:
            break
    spacing = 2 / along_a_side
    return float(PLACEMENTS[activation].steepness / max(0.7 * spacing, NARROWEST_CELL))


def through(places: Matrix, most: float, activation: str, rng: np.random.Generator) -> Matrix:
    """A neuron that turns at each place, in any direction: the first gently, the last steeply."""
    W = rng.normal(size=places.T.shape)
    lengths = np.geomspace(1, most, len(places)) if PLACEMENTS[activation].is_smooth else 4
    W *= lengths / np.linalg.norm(W, axis=0)
    return np.vstack([W, -(W * places.T).sum(axis=0)])


def evenly(X: Matrix, neurons: int, activation: str) -> Matrix:
    """Lay a line of neurons along each of several directions, each neuron in an equal cell."""
    placement, inputs = PLACEMENTS[activation], X.shape[1]
    directions = _directions(inputs, neurons)
    Wb = np.empty((inputs + 1, neurons))
    for first, direction in enumerate(directions):
        line = Wb[:, first :: len(directions)]
        w, line[-1] = _one_in_each(_equal_cells(X @ direction, line.shape[1], placement), placement)
        line[:-1] = np.outer(direction, w)
    return Wb


def crowded(x: Vector, misses: Vector, neurons: int, activation: str) -> Matrix:
    """With one input, shrink the cells in which an even layout left the largest misses."""
    edges = _equal_cells(x, neurons, PLACEMENTS[activation])
    worst: Vector = np.zeros(neurons)
    np.maximum.at(worst, np.searchsorted(edges[1:-1], x), misses)
    worst = np.convolve(np.pad(worst, 1, "edge"), [1, 2, 1], "valid")  # neighbours share the blame
    need = np.sqrt(worst / (worst.max() or 1) + 0.01)  # a cell with no error still keeps a little
    total = np.concatenate([[0], np.cumsum(need)])
    edges = np.interp(np.linspace(0, total[-1], len(edges)), total, edges)
    return np.array(_one_in_each(edges, PLACEMENTS[activation]))


def _equal_cells(along: Vector, cells: int, placement: Placement) -> Vector:
    """A smooth fit frays at the ends, so where there are cells to spare, one lies past each."""
    margin = np.ptp(along) / cells if placement.is_smooth and cells > 12 else 0
    return np.linspace(along.min() - margin, along.max() + margin, cells + 1)


def _one_in_each(edges: Vector, placement: Placement) -> tuple[Vector, Vector]:
    """Return the weight and bias of one neuron for each cell."""
    widths = np.diff(edges)
    w = placement.steepness / np.maximum(widths, NARROWEST_CELL)
    return w, -w * (edges[:-1] + placement.position * widths)


def no_steeper(Wb: Array, most: float) -> Array:
    """Flatten each neuron whose W is too long. It still turns at the same place."""
    lengths = np.linalg.norm(Wb[..., :-1, :], axis=-2, keepdims=True)
    return np.asarray(Wb / np.maximum(1, lengths / most))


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
