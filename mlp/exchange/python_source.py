"""A model's values as Python source. A name is only ever written as a string literal."""

import textwrap
from collections.abc import Iterable

import numpy as np

from mlp.arrays import Array, Vector
from mlp.exchange.network_limits import require_one_network
from mlp.model import EXTRAS, Model, Scaling

LINE_WIDTH = 100


def names(model: Model) -> str:
    lines = [f"INPUTS = {_strings(model.inputs)}  # the columns of X, in this order"]
    lines.append(f"TARGET = {str(model.target)!r}")
    if model.labels:
        lines.append(f"LABELS = {_strings(model.labels)}")
    return "\n".join(lines)


def scalings(model: Model) -> str:
    """Define MEAN, SPREAD, TARGET_MEAN and TARGET_SPREAD, leaving out any that do nothing."""
    lines = []
    if rescales(model.scaling):
        lines.append("# The network is fed (value - MEAN) / SPREAD, column by column.")
        lines.append(assign("MEAN", model.scaling.mean))
        lines.append(assign("SPREAD", model.scaling.spread))
    if rescales(model.target_scaling):
        lines.append("# output * TARGET_SPREAD + TARGET_MEAN is in the target's own units.")
        lines.append(assign("TARGET_MEAN", model.target_scaling.mean))
        lines.append(assign("TARGET_SPREAD", model.target_scaling.spread))
    return "\n".join(lines)


def rescales(scaling: Scaling) -> bool:
    return bool(np.any(scaling.mean != 0) or np.any(scaling.spread != 1))


def weights(model: Model) -> str:
    """Define W1, b1, W2, b2 and so on."""
    network = model.network
    require_one_network(network)
    return "\n\n".join(
        f"# Layer {layer}: W{layer} is (inputs, neurons) = {W.shape}\n"
        f"{assign(f'W{layer}', W)}\n{assign(f'b{layer}', b)}"
        for layer, (W, b) in enumerate(zip(network.weights, network.biases, strict=True), 1)
    )


def add_extras(model: Model) -> str:
    """Define add_extras(X), if the model has extra inputs."""
    if not model.extras:
        return ""
    columns = ", ".join(EXTRAS[name].code for name in model.extras)
    return (
        "def add_extras(X):\n"
        '    """Append the inputs that are worked out from the raw ones."""\n'
        "    X = np.asarray(X, dtype=float)\n"
        f"    x, y = X[:, 0], X[:, {min(1, len(model.inputs) - 1)}]\n"
        f"    return np.column_stack([X, {columns}])"
    )


def example_row(model: Model) -> str:
    """Define an X to try: one row, with each input at its mean."""
    return assign("X", model.scaling.mean[np.newaxis, : len(model.inputs)])


def joined(*blocks: str) -> str:
    return "\n\n\n".join(block for block in blocks if block)


def _strings(texts: Iterable[str]) -> str:
    return repr([str(text) for text in texts])  # repr escapes quotes and line breaks


def assign(name: str, values: Array) -> str:
    one_line = f"{name} = np.array({values.tolist()})"  # a Python float prints every digit it needs
    if len(one_line) <= LINE_WIDTH and (values.ndim == 1 or len(values) == 1):
        return one_line
    if values.ndim == 1:
        body = _wrapped(values, "    ", "    ")
    else:
        body = "\n".join(_wrapped(row, "    [", "     ") + "]," for row in values)
    return f"{name} = np.array([\n{body}\n])"


def _wrapped(row: Vector, first: str, later: str) -> str:
    numbers = ", ".join(map(repr, row.tolist()))
    return textwrap.fill(
        numbers,
        LINE_WIDTH - len("],"),
        initial_indent=first,
        subsequent_indent=later,
        break_on_hyphens=False,
    )
