"""A network with what surrounds it: extra inputs and scaling before, names and units after."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mlp.arrays import Array, Matrix, Vector, as_numbers
from mlp.datasets import Dataset
from mlp.errors import Problem
from mlp.network import Network


class Extra(NamedTuple):
    """An input worked out from the first two, x and y."""

    label: str
    code: str
    compute: Callable[[Array, Array], Array]


EXTRAS = {
    "x2": Extra("{x}²", "x**2", lambda x, y: x**2),
    "y2": Extra("{y}²", "y**2", lambda x, y: y**2),
    "xy": Extra("{x}·{y}", "x * y", lambda x, y: x * y),
    "sin_x": Extra("sin {x}", "np.sin(x)", lambda x, y: np.sin(x)),
    "sin_y": Extra("sin {y}", "np.sin(y)", lambda x, y: np.sin(y)),
}


def with_extras(X: Matrix, extras: Sequence[str]) -> Matrix:
    """Append the extra inputs as columns. With only one input, y is x."""
    x, y = X[:, 0], X[:, min(1, X.shape[1] - 1)]
    return np.column_stack([X, *(EXTRAS[name].compute(x, y) for name in extras)])


@dataclass(frozen=True, eq=False)
class Scaling:
    """(value − mean) / spread, column by column."""

    mean: Vector
    spread: Vector

    @classmethod
    def fit(cls, columns: Matrix) -> "Scaling":
        varies = np.ptp(columns, axis=0) > 0
        return cls(columns.mean(axis=0), np.where(varies, columns.std(axis=0), 1.0))

    @classmethod
    def none(cls, columns: int) -> "Scaling":
        return cls(np.zeros(columns), np.ones(columns))

    def apply(self, values: Matrix) -> Matrix:
        return np.asarray((values - self.mean) / self.spread)

    def undo(self, scaled: Matrix) -> Matrix:
        return np.asarray(scaled * self.spread + self.mean)


@dataclass(frozen=True, eq=False)
class Model:
    """Predicts from raw values. With `labels` it is a classifier; without, it gives numbers."""

    network: Network
    inputs: tuple[str, ...]  # the raw columns' names, in order
    extras: tuple[str, ...]  # keys of EXTRAS
    scaling: Scaling  # of the raw columns followed by the extras
    labels: tuple[str, ...]
    target: str
    target_scaling: Scaling  # of the outputs; a classifier's changes nothing

    @classmethod
    def plain(
        cls, network: Network, inputs: Sequence[str] = (), labels: Sequence[str] = ()
    ) -> "Model":
        """Wrap a network that takes and gives raw values."""
        width, outputs = network.sizes[0], network.sizes[-1]
        names = tuple(inputs) or tuple(f"x{i}" for i in range(width))
        return cls(
            network, names, (), Scaling.none(width), tuple(labels), "y", Scaling.none(outputs)
        )

    @classmethod
    def for_data(cls, network: Network, training: Dataset, extras: Sequence[str] = ()) -> "Model":
        """Fit the scaling to the training rows only, so that test rows stay unseen."""
        scaling = Scaling.fit(with_extras(training.X, extras))
        outputs = Scaling.none(network.sizes[-1])
        if not training.labels:
            outputs = Scaling.fit(training.y[:, np.newaxis])
        return cls(
            network,
            training.inputs,
            tuple(extras),
            scaling,
            training.labels,
            training.target,
            outputs,
        )

    @property
    def feature_names(self) -> list[str]:
        x, y = self.inputs[0], self.inputs[:2][-1]
        return [*self.inputs, *(EXTRAS[name].label.format(x=x, y=y) for name in self.extras)]

    def features(self, X: ArrayLike) -> Matrix:
        """Return what the network is fed for these raw rows."""
        X = np.atleast_2d(as_numbers(X, "X"))
        if X.shape[1:] != (len(self.inputs),):
            raise Problem(
                "This model takes {expected} values, but each row of X has {found}.",
                expected=len(self.inputs),
                found=X.shape[-1],
            )
        return self.scaling.apply(with_extras(X, self.extras))

    def examples(self, data: Dataset) -> tuple[Matrix, Array]:
        """Return X and y as the network is trained on them."""
        y = data.y if self.labels else self.target_scaling.apply(data.y[:, np.newaxis])
        return self.features(data.X), y

    def __call__(self, X: ArrayLike) -> Matrix:
        """Return probabilities, or numbers in the target's own units: (rows, outputs)."""
        return self.target_scaling.undo(self.network(self.features(X)))

    def predict(self, X: ArrayLike) -> Array:
        """Return each row's label or, with no labels, its outputs."""
        outputs = self(X)
        return np.array(self.labels)[decide(outputs)] if self.labels else outputs


def decide(outputs: Matrix) -> Array:
    """Return each row's class: the largest output or, with one output, whether it passes 0.5."""
    if outputs.shape[-1] == 1:
        return (outputs[..., 0] > 0.5).astype(int)
    return np.asarray(outputs.argmax(axis=-1))
