"""The perceptron rule: one step neuron learns from its mistakes, a point at a time."""

from dataclasses import dataclass

import numpy as np

from mlp.arrays import Array, Matrix
from mlp.network import Network


@dataclass(frozen=True)
class Turns:
    """Turn k looks at point k, going round and round the data."""

    parameters: Matrix  # the weights and then the bias, before each turn and after the last
    errors: Array  # target − output, at each turn
    points: int

    @property
    def ends_at(self) -> int | None:
        """The turn from which every point is right, so that nothing changes again."""
        mistakes = np.flatnonzero(self.errors)
        after_last = int(mistakes[-1]) + 1 if len(mistakes) else 0
        return after_last if len(self.errors) - after_last >= self.points else None

    @property
    def loop(self) -> tuple[int, int] | None:
        """Two turns, with mistakes between, that find the same weights at the same point.

        All that followed the first must then follow the second, for ever.
        """
        first_seen: dict[tuple[float, ...], int] = {}
        for turn, parameters in enumerate(self.parameters):
            earlier = first_seen.setdefault((turn % self.points, *parameters), turn)
            if self.errors[earlier:turn].any():
                return earlier, turn
        return None


def perceptron(parameters: Array) -> Network:
    return Network.from_parameters([parameters.shape[-1] - 1, 1], parameters, output="step")


def perceptron_rule(X: Matrix, y: Array, turns: int, rate: float = 1) -> Turns:
    """Start from zeros. The bias is one more weight, whose input is always 1."""
    visited, errors = [np.zeros(X.shape[1] + 1)], []
    for turn in range(turns):
        w, x, target = visited[-1], X[turn % len(X)], y[turn % len(X)]
        error = target - perceptron(w)(x).item()
        visited.append(w + rate * error * np.append(x, 1))
        errors.append(error)
    return Turns(np.array(visited), np.array(errors), len(X))
