"""What the layer sizes alone tell: shapes and counts. Nothing here allocates a weight."""

from collections.abc import Sequence
from itertools import pairwise
from numbers import Integral

from mlp.errors import Problem


def weight_shapes(sizes: Sequence[int]) -> list[tuple[int, int]]:
    """Return (inputs, neurons) for each layer. The input layer has no weights."""
    if len(sizes) < 2:
        raise Problem("A network needs at least two sizes, its inputs and its outputs, as in 2-1.")
    for layer, size in enumerate(sizes):
        if not isinstance(size, Integral) or size < 1:
            raise Problem(
                "Layer {layer} has size {size}, but a size must be a whole number, 1 or more.",
                layer=layer,
                size=size,
            )
    return list(pairwise(int(size) for size in sizes))


def count_params(sizes: Sequence[int]) -> int:
    """Return how many weights and biases a network of these sizes has."""
    return sum(inputs * neurons + neurons for inputs, neurons in weight_shapes(sizes))


def outputs_for(classes: int) -> int:
    """Two classes need one output, because the second probability is 1 minus the first."""
    return 1 if classes <= 2 else classes
