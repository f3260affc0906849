"""A whole multilayer perceptron, as a textbook writes it. It needs NumPy and nothing else.

A network is a list of layers, and a layer is (W, b, activation). W is (inputs, neurons) and b is
(neurons,). The inputs X and the targets Y have a row for each example. In each layer, Z holds the
neurons' weighted sums and A their outputs, both (rows, neurons).
"""

import numpy as np

# 1. Activations


def linear(z):
    return z


def step(z):
    return np.where(z > 0, 1.0, 0.0)


def sigmoid(z):
    with np.errstate(over="ignore"):  # 1 / infinity is 0
        return 1 / (1 + np.exp(-z))


def tanh(z):
    return np.tanh(z)


def relu(z):
    return np.maximum(z, 0)


def leaky_relu(z):
    return np.maximum(z, 0.01 * z)


def softmax(z):
    powers = np.exp(z - z.max(axis=1, keepdims=True))  # the shift avoids overflow
    return powers / powers.sum(axis=1, keepdims=True)


DERIVATIVES = {  # step has none to learn from: it is flat on both sides
    linear: lambda z: 1,
    sigmoid: lambda z: sigmoid(z) * (1 - sigmoid(z)),
    tanh: lambda z: 1 - tanh(z) ** 2,
    relu: lambda z: np.where(z > 0, 1, 0),
    leaky_relu: lambda z: np.where(z > 0, 1, 0.01),
}


# 2. The forward pass


def forward(layers, X):
    A = X
    for W, b, activation in layers:
        A = activation(A @ W + b)
    return A


# 3. Losses: how far the outputs A are from the targets Y, on average over the rows


def squared_error(A, Y):
    return np.sum((A - Y) ** 2 / 2) / len(Y)


def cross_entropy(A, Y):
    """For a softmax output. Each row of Y has a 1 for its class, and 0 for the others."""
    return -np.sum(Y * np.log(A + 1e-30)) / len(Y)  # the tiny number avoids log 0


def binary_cross_entropy(A, Y):
    """For a sigmoid output. A is the probability of yes, and 1 − A of no."""
    return cross_entropy(A, Y) + cross_entropy(1 - A, 1 - Y)


# 4. Backpropagation: the chain rule, from the last layer to the first


def chain_rule(activation, Z, dA):
    """Turn dA = ∂loss/∂A into the layer's error terms, delta = ∂loss/∂Z."""
    if activation is softmax:  # each of its outputs depends on every sum in the row
        A = softmax(Z)
        return A * (dA - np.sum(dA * A, axis=1, keepdims=True))
    return dA * DERIVATIVES[activation](Z)


def backpropagate(layers, X, Y, loss):
    """Return (∂loss/∂W, ∂loss/∂b) for each layer, shaped like its W and b."""
    A, Z = [X], []  # layer k takes A[k], sums it to Z[k], and gives A[k + 1]
    for W, b, activation in layers:  # the forward pass again, keeping every value
        Z.append(A[-1] @ W + b)
        A.append(activation(Z[-1]))

    dA, gradients = A[-1] - Y, []  # the derivative of (A − Y)² / 2
    for k in reversed(range(len(layers))):
        W, b, activation = layers[k]
        if k == len(layers) - 1 and loss in (cross_entropy, binary_cross_entropy):
            delta = A[-1] - Y  # the derivatives of this loss and its activation cancel, to this
        else:
            delta = chain_rule(activation, Z[k], dA)
        dW = A[k].T @ delta / len(X)  # a weight's input times its neuron's delta, on average
        db = delta.mean(axis=0)  # a bias is a weight whose input is always 1
        gradients.insert(0, (dW, db))
        dA = delta @ W.T  # the error goes back to the layer before, along the same weights
    return gradients


# 5. Optimizers: how much to change one W or b. `memory` is a dict that lasts from step to step.


def sgd(gradient, rate, memory):
    return -rate * gradient


def momentum(gradient, rate, memory, beta=0.9):
    memory["velocity"] = beta * memory.get("velocity", 0) - rate * gradient
    return memory["velocity"]


def adam(gradient, rate, memory, beta1=0.9, beta2=0.999, epsilon=1e-8):
    t = memory.get("t", 0) + 1  # the number of this step
    m = beta1 * memory.get("m", 0) + (1 - beta1) * gradient  # a running mean of the gradient
    v = beta2 * memory.get("v", 0) + (1 - beta2) * gradient**2  # and of its square
    memory.update(t=t, m=m, v=v)
    m_hat, v_hat = m / (1 - beta1**t), v / (1 - beta2**t)  # make up for their start at 0
    return -rate * m_hat / (np.sqrt(v_hat) + epsilon)


# 6. Training: a step for each batch of rows, and every row once in each epoch


def train(layers, X, Y, loss, optimizer, rate, epochs, batch_size, seed=0):
    """Change each W and b in place. They must be arrays of floats."""
    memories = [({}, {}) for _ in layers]
    for epoch in range(epochs):
        shuffled = np.random.default_rng([seed, epoch]).permutation(len(X))
        for start in range(0, len(X), batch_size):
            batch = shuffled[start : start + batch_size]
            gradients = backpropagate(layers, X[batch], Y[batch], loss)
            for k, (W, b, _) in enumerate(layers):
                (dW, db), (W_memory, b_memory) = gradients[k], memories[k]
                W += optimizer(dW, rate, W_memory)
                b += optimizer(db, rate, b_memory)


# Pages show these functions, and exported scripts hold them, word for word: so they have no types.
# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"
