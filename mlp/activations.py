"""Each activation function beside its derivative.

Both work in place, because training calls them thousands of times a second. A derivative is
written in terms of the output `a`, which the forward pass has already worked out.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlp.arrays import Array

LEAK = 0.01

# NumPy converts a Python number on every call. These are converted already, and exact in any width.
ZERO, ONE, TWO = (np.array(number, np.float32) for number in (0, 1, 2))


@dataclass(frozen=True)
class Activation:
    """`apply(z, a)` writes φ(z) into a. `chain(a, delta)` multiplies delta by φ′ and may spoil a.

    The two take a column per data row: (neurons, rows).
    """

    name: str
    apply: Callable[[Array, Array], object]
    chain: Callable[[Array, Array], None] | None
    limits: tuple[float, float] = (-np.inf, np.inf)

    def __call__(self, z: ArrayLike) -> Array:
        """Return φ(z) for z of shape (..., neurons)."""
        z = np.asarray(z)
        rows = np.array(z, dtype=np.result_type(z, 1.0), ndmin=2, copy=None)
        a = np.empty_like(rows)
        with np.errstate(over="ignore"):  # e^1000 is infinite, and 1 / ∞ is the right answer
            self.apply(rows.mT, a.mT)
        return a.reshape(z.shape)

    def slope(self, z: ArrayLike) -> Array:
        """Return φ′(z), for an activation that treats each neuron alone."""
        a = self(z)
        if self.chain is None:
            return np.zeros_like(a)
        slope = np.ones_like(a)
        self.chain(a, slope)
        return slope


def linear(z: Array, a: Array) -> None:
    a[...] = z


def chain_linear(a: Array, delta: Array) -> None:
    """φ′ = 1, so delta passes unchanged."""


def step(z: Array, a: Array) -> None:
    np.greater(z, ZERO, out=a)  # a neuron is on when z > 0, so step(0) = 0


def sigmoid(z: Array, a: Array) -> None:
    np.exp(np.negative(z, a), a)
    a += ONE
    np.divide(ONE, a, a)  # 1 / (1 + e^−z)


def chain_sigmoid(a: Array, delta: Array) -> None:
    delta *= a
    delta *= np.subtract(ONE, a, a)  # φ′ = a (1 − a)


def tanh(z: Array, a: Array) -> None:
    if a.size < 4096 or a.dtype != np.float32:
        np.tanh(z, a)
    else:  # 2 / (1 + e^−2z) − 1 is the same function, and a third faster on many 32-bit numbers
        np.exp(np.multiply(z, -TWO, a), a)
        a += ONE
        np.subtract(np.divide(TWO, a, a), ONE, a)


def chain_tanh(a: Array, delta: Array) -> None:
    delta *= np.subtract(ONE, np.square(a, a), a)  # φ′ = 1 − a²


def relu(z: Array, a: Array) -> None:
    np.maximum(z, np.zeros(z.shape[-1], z.dtype), out=a)  # a row of zeros is faster than one 0


def chain_relu(a: Array, delta: Array) -> None:
    delta *= a > ZERO  # φ′ = 1 where the neuron is on, else 0


def leaky_relu(z: Array, a: Array) -> None:
    np.maximum(z, LEAK * z, out=a)


def chain_leaky_relu(a: Array, delta: Array) -> None:
    delta *= np.maximum(np.sign(a, a), LEAK, out=a)  # φ′ = 1 where the neuron is on, else the leak


def softmax(z: Array, a: Array) -> None:
    np.subtract(z, z.max(axis=-2, keepdims=True), a)  # the same result, and no power above e^0
    np.exp(a, a)
    a /= a.sum(axis=-2, keepdims=True)


def chain_softmax(a: Array, delta: Array) -> None:
    delta -= (a * delta).sum(axis=-2, keepdims=True)  # every output depends on every z
    delta *= a


HIDDEN = {
    activation.name: activation
    for activation in (
        Activation("linear", linear, chain_linear),
        Activation("step", step, None, (0, 1)),
        Activation("sigmoid", sigmoid, chain_sigmoid, (0, 1)),
        Activation("tanh", tanh, chain_tanh, (-1, 1)),
        Activation("relu", relu, chain_relu, (0, np.inf)),
        Activation("leaky_relu", leaky_relu, chain_leaky_relu),
    )
}
ACTIVATIONS = HIDDEN | {"softmax": Activation("softmax", softmax, chain_softmax, (0, 1))}
