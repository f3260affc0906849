"""Networks with known weights, from courses and books."""

import numpy as np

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
