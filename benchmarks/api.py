"""Each public function, on a small input and a large one."""

from collections.abc import Callable

import numpy as np
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import mlp
from benchmarks.timing import Timing, best_seconds, print_slowest_first
from mlp.exchange.links import read_link, write_link
from mlp.exchange.loss_table import loss_table
from mlp.exchange.network_files import read_network, write_network
from mlp.exchange.pasted import read_matrices
from mlp.exchange.scikit_learn import from_sklearn, sklearn_script
from mlp.exchange.scripts import numpy_notebook, numpy_script
from mlp.exchange.tables import load_table
from mlp.lessons.approximate.formulas import Formula
from mlp.lessons.architecture.state import ArchitectureState

# sizes, rows, neurons of a fit, inputs of a truth table
SCALES = {"small": ([2, 5, 1], 150, 12, 3), "large": ([40, 120, 120, 90, 1], 30_000, 170, 10)}


def calls(sizes: list[int], rows: int, neurons: int, bits: int) -> dict[str, Callable[[], object]]:
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=(rows, sizes[0])), rng.integers(2, size=rows)
    net, linear = mlp.Network.random(sizes), mlp.Network.random(sizes, "linear")
    model, layer = mlp.Model.plain(net, labels=("no", "yes")), mlp.Layer(sizes[0], sizes[1], "tanh")
    state = ArchitectureState().with_network(net)
    fitted = MLPClassifier(sizes[1:-1]).partial_fit(X[:2], [0, 1], classes=[0, 1])
    link, file = write_link(state), write_network(model)
    with np.printoptions(threshold=10**6):
        printed = f"{net.weights}\n{net.biases}"
    table = "\n".join(",".join(map(str, row)) for row in X.round(3).tolist()).encode()
    return {
        "Network.random": lambda: mlp.Network.random(sizes),
        "net(X)": lambda: net(X),
        "net.trace": lambda: net.trace(X),
        "count_params": lambda: mlp.count_params(sizes),
        "collapse": lambda: mlp.collapse(linear),
        "Layer.forward": lambda: layer.forward(X[0]),
        "backpropagate": lambda: mlp.backpropagate(net, X, y),
        "train, one epoch": lambda: mlp.train(net, X, y, 1),
        "datasets.make": lambda: mlp.datasets.make("spiral", rows),
        "approximate": lambda: mlp.approximate(X[:, 0], np.cos(3 * X[:, 0]), neurons),
        "from_truth_table": lambda: mlp.from_truth_table(y[: 2**bits]),
        "a formula, read and evaluated": lambda: Formula.read("2x sin(3x) + |x|^1.5")(X[:, :1]),
        "load_table": lambda: load_table(table),
        "numpy_script": lambda: numpy_script(model),
        "numpy_notebook": lambda: numpy_notebook(model),
        "sklearn_script": lambda: sklearn_script(model),
        "from_sklearn": lambda: from_sklearn(fitted),
        "loss_table": lambda: loss_table({"training": X[:20_000, 0]}),
        "write_network": lambda: write_network(model),
        "read_network": lambda: read_network(file),
        "read_matrices": lambda: read_matrices(printed),
        "write_link": lambda: write_link(state),
        "read_link": lambda: read_link(ArchitectureState, link),
    }


def main() -> None:
    with threadpool_limits(1):
        timings = [
            Timing(1000 * best_seconds(call), f"{name} ({scale})")
            for scale, inputs in SCALES.items()
            for name, call in calls(*inputs).items()
        ]
    print_slowest_first("The Python API", timings)


if __name__ == "__main__":
    main()
