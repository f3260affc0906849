"""The short programs that pages show beside a network. Each prints the numbers on the page."""

from collections.abc import Sequence

import numpy as np

from mlp.arrays import Array, Matrix
from mlp.exchange.python_source import assign
from mlp.exchange.scikit_learn import OUR_NAMES
from mlp.exchange.scripts import FORMULAS
from mlp.network import Network

DIGITS = 4

LAYER = """class Layer:
    def __init__(self, n_inputs, n_neurons, activation):
        self.weights = np.zeros((n_neurons, n_inputs))
        self.biases = np.zeros((n_neurons, 1))
        self.activation = activation

    def forward(self, inputs):
        x = np.reshape(inputs, (-1, 1))  # a column
        self.outputs = self.weights @ x + self.biases
        return self.activation(self.outputs)"""


def numpy_code(network: Network, X: Matrix, by_rows: bool) -> str:
    """`by_rows` gives W a row per neuron, and so X a column per example."""
    loop = "\n".join([
        "A = X",
        f"for W, b, activation in [{_listed('(W{k}, b{k}, {name})', network)}]:",
        f"    A = activation({'W @ A' if by_rows else 'A @ W'} + b)",
        f"print(A.round({DIGITS}))",
    ])  # fmt: skip
    arrays = [assign("X", X.T if by_rows else X)]
    for k, (W, b) in enumerate(zip(network.weights, network.biases, strict=True), 1):
        arrays += [
            assign(f"W{k}", W.T if by_rows else W),
            assign(f"b{k}", b[:, np.newaxis] if by_rows else b),
        ]
    return "\n\n".join(
        ["import numpy as np", *_functions(network, by_rows), "\n".join(arrays), loop]
    )


def layer_code(network: Network, X: Matrix) -> str:
    """Layer objects always have a row per neuron, and take one example at a time."""
    blocks = ["import numpy as np", LAYER, *_functions(network, by_rows=True)]
    for k, (W, b, name) in enumerate(
        zip(network.weights, network.biases, network.activations, strict=True), 1
    ):
        made = f"layer{k} = Layer({W.shape[0]}, {W.shape[1]}, {name})"
        blocks.append(
            "\n".join(
                [
                    made,
                    assign(f"layer{k}.weights", W.T),
                    assign(f"layer{k}.biases", b[:, np.newaxis]),
                ]
            )
        )
    loop = "\n".join([
        assign("X", X),
        "for x in X:",
        f"    for layer in [{_listed('layer{k}', network)}]:",
        "        x = layer.forward(x)  # (n_neurons, 1)",
        f"    print(x.ravel().round({DIGITS}))",
    ])  # fmt: skip
    return "\n\n".join([*blocks, loop])


def classifier_code(sizes: Sequence[int], activations: Sequence[str]) -> str:
    """Have scikit-learn build these sizes, and print the shapes that it chose."""
    hidden, classes = set(activations[:-1]), max(sizes[-1], 2)
    theirs = [name for name, ours in OUR_NAMES.items() if {ours} == hidden]
    activation = f', activation="{theirs[0]}"' if theirs else ""
    return "\n".join([
        "import numpy as np",
        "from sklearn.neural_network import MLPClassifier",
        "",
        f"X = np.zeros(({classes}, {sizes[0]}))  # (rows, features)",
        f"y = np.arange({classes})  # one row of each class",
        f"model = MLPClassifier(hidden_layer_sizes={tuple(sizes[1:-1])}{activation})",
        "model.fit(X, y)",
        "print([W.shape for W in model.coefs_])",
        "print([b.shape for b in model.intercepts_])",
    ])  # fmt: skip


def printed(outputs: Array, one_by_one: bool = False) -> str:
    """What the code above prints for these outputs."""
    rounded = outputs.round(DIGITS)
    return "\n".join(map(str, rounded)) if one_by_one else str(rounded)


def _functions(network: Network, by_rows: bool) -> list[str]:
    formulas = [
        f"def {name}(z):\n    {FORMULAS[name]}" for name in dict.fromkeys(network.activations)
    ]
    return [formula.replace("axis=1", "axis=0") for formula in formulas] if by_rows else formulas


def _listed(template: str, network: Network) -> str:
    return ", ".join(
        template.format(k=k, name=name) for k, name in enumerate(network.activations, 1)
    )
