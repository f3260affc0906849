"""From courses and books: networks with known weights, and one course's Layer class."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mlp.activations import ACTIVATIONS
from mlp.arrays import Matrix, as_numbers
from mlp.errors import Problem, require_known
from mlp.network import Network

MAZUR_INPUT, MAZUR_TARGET, MAZUR_RATE = (0.05, 0.10), (0.01, 0.99), 0.5


def xor_from_gates(activation: str = "tanh") -> Network:
    """XOR as AND of OR and NAND."""
    W1, b1 = np.array([[1, -1], [1, -1]]), np.array([-0.5, 1.5])  # columns: OR, NAND
    if activation == "tanh":  # its neurons give −1 or 1, where the others give 0 or 1
        return Network([3 * W1, [[4], [4]]], [3 * b1, [-4]], "tanh", "sigmoid")
    steepness = 6 if activation == "sigmoid" else 1
    weights = [steepness * W1, steepness * np.array([[1], [1]])]
    return Network(weights, [steepness * b1, [steepness * -1.5]], activation, activation)


def goodfellow_xor() -> Network:
    """Goodfellow, Bengio and Courville, Deep Learning, section 6.1."""
    return Network([[[1, 1], [1, 1]], [[1], [-2]]], [[0, -1], [0]], "relu", "linear")


def mazur() -> Network:
    """Matt Mazur, A Step by Step Backpropagation Example."""
    weights = [[[0.15, 0.25], [0.20, 0.30]], [[0.40, 0.50], [0.45, 0.55]]]
    return Network(weights, [[0.35, 0.35], [0.60, 0.60]], "sigmoid", "sigmoid")


def printed_2_3_1() -> Network:
    """Weights from N(0, 1) that one course prints with a row per neuron. It prints no biases."""
    W1 = np.array([[0.35452913, 1.30599676], [-1.32388753, 0.84053059], [-1.34443344, -1.26416169]])
    W2 = np.array([[-0.21518588, -0.43982342, -0.21412566]])
    return Network([W1.T, W2.T], [np.zeros(3), np.zeros(1)], "sigmoid", "sigmoid")


class Layer:
    """z = W x + b, with a row of W per neuron, and column vectors.

    After `forward`, `inputs` holds x and `outputs` holds the raw sums z.
    """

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
