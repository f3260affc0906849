"""Why activations matter: without them, any number of layers is one layer."""

from collections.abc import Iterator

import numpy as np

from mlp.arrays import Matrix, Vector
from mlp.errors import Problem
from mlp.network import Network


def collapse(network: Network) -> tuple[Matrix, Vector]:
    """Return the one layer that does what a stack of linear layers does."""
    *_, whole = merges(network)
    return whole


def merges(network: Network) -> Iterator[tuple[Matrix, Vector]]:
    """Yield the one layer that stands for the first 1, 2, 3, … layers."""
    for layer, name in enumerate(network.hidden, 1):
        if name != "linear":
            raise Problem(
                "Layer {layer} uses {name}, but only linear layers collapse into one.",
                layer=layer,
                name=name,
            )
    W, b = network.weights[0].copy(), network.biases[0].copy()
    yield W, b
    for W_next, b_next in zip(network.weights[1:], network.biases[1:], strict=True):
        W, b = W @ W_next, np.vecmat(b, W_next) + b_next  # (X @ W + b) @ W_next + b_next
        yield W, b
