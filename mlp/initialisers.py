"""Ways to choose a layer's first weights, (inputs, neurons), and biases, (neurons,)."""

from collections.abc import Callable

import numpy as np

from mlp.arrays import Matrix, Vector


def uniform(rng: np.random.Generator, inputs: int, neurons: int) -> tuple[Matrix, Vector]:
    return rng.uniform(-1, 1, (inputs, neurons)), rng.uniform(-1, 1, neurons)


def normal(rng: np.random.Generator, inputs: int, neurons: int) -> tuple[Matrix, Vector]:
    return rng.normal(size=(inputs, neurons)), rng.normal(size=neurons)


def glorot(rng: np.random.Generator, inputs: int, neurons: int) -> tuple[Matrix, Vector]:
    """Keep the spread of values about level from layer to layer, as scikit-learn does."""
    limit = np.sqrt(6 / (inputs + neurons))
    W, b = uniform(rng, inputs, neurons)
    return limit * W, limit * b


def he(rng: np.random.Generator, inputs: int, neurons: int) -> tuple[Matrix, Vector]:
    """The same aim for ReLU, which silences half of what it gets."""
    return rng.normal(0, np.sqrt(2 / inputs), (inputs, neurons)), np.zeros(neurons)


def zeros(rng: np.random.Generator, inputs: int, neurons: int) -> tuple[Matrix, Vector]:
    return np.zeros((inputs, neurons)), np.zeros(neurons)


INITIALISERS: dict[str, Callable[[np.random.Generator, int, int], tuple[Matrix, Vector]]] = {
    initialiser.__name__: initialiser for initialiser in (uniform, normal, glorot, he, zeros)
}
