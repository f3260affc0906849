"""One layer as textbooks write it: a row of W per neuron, and column vectors."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mlp.activations import ACTIVATIONS
from mlp.arrays import Matrix, as_numbers
from mlp.errors import Problem, require_known
from mlp.network import Network


class Layer:
    """z = W x + b. After `forward`, `inputs` holds x and `outputs` holds the raw sums z."""

    def __init__(
        self,
        n_inputs: int,
        n_neurons: int,
        activation_function: str | Callable[[Matrix], Matrix],
        seed: int | None = None,
    ) -> None:
        if not callable(activation_function):
            require_known(activation_function, ACTIVATIONS, "activation_function")
            named = ACTIVATIONS[activation_function]
            activation_function = lambda z: named(np.transpose(z)).T  # noqa: E731
        drawn = Network.random([n_inputs, n_neurons], init="uniform", seed=seed)
        self.weights = drawn.weights[0].T  # (n_neurons, n_inputs)
        self.biases = drawn.biases[0].reshape(-1, 1)  # (n_neurons, 1)
        self.inputs: Matrix = np.zeros((n_inputs, 1))
        self.outputs: Matrix = np.zeros((n_neurons, 1))
        self.activation = activation_function

    def forward(self, inputs: ArrayLike) -> Matrix:
        """Return the layer's activations, (n_neurons, 1)."""
        x = as_numbers(inputs, "inputs").reshape(-1, 1)
        if len(x) != np.shape(self.weights)[1]:
            raise Problem(
                "This layer takes {expected} values, but it was given {found}.",
                expected=np.shape(self.weights)[1],
                found=len(x),
            )
        self.inputs = x
        self.outputs = self.weights @ x + np.reshape(self.biases, (-1, 1))
        return self.activation(self.outputs)

    def __repr__(self) -> str:
        return f"Layer({len(self.inputs)} inputs → {len(self.outputs)} neurons)"
