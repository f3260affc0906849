"""What the layer sizes alone tell: shapes and counts. Nothing here allocates a weight."""

from collections.abc import Sequence
from itertools import pairwise
from numbers import Integral

from mlp.errors import Problem, require_list


def weight_shapes(sizes: Sequence[int]) -> list[tuple[int, int]]:
    """Return (inputs, neurons) for each layer. The input layer has no weights."""
    require_list(sizes, "sizes")
    sizes = list(sizes)
    if len(sizes) < 2:
        raise Problem("A network needs at least two sizes, its inputs and its outputs, as in 2-1.")
    for layer, size in enumerate(sizes):
        if not isinstance(size, Integral) or size < 1:
            raise Problem(
                "Layer {layer} has size {size}, but a size must be a whole number, 1 or more.",
                layer=layer,
                size=repr(size) if isinstance(size, str) else size,
            )
    return list(pairwise(int(size) for size in sizes))


def count_params(sizes: Sequence[int]) -> int:
    """Return how many weights and biases a network of these sizes has."""
    return sum(inputs * neurons + neurons for inputs, neurons in weight_shapes(sizes))


def parameter_index(sizes: Sequence[int], layer: int, source: int, neuron: int) -> int:
    """Where a weight lies among the flat parameters. The source after the last is the bias."""
    before = sum((sizes[k - 1] + 1) * sizes[k] for k in range(1, layer))
    return before + source * sizes[layer] + neuron


def parameter_place(sizes: Sequence[int], index: int) -> tuple[int, int, int]:
    """The layer (from 1), source and neuron of a flat parameter."""
    for layer, (inputs, neurons) in enumerate(weight_shapes(sizes), 1):
        if 0 <= index < (inputs + 1) * neurons:
            return layer, *divmod(index, neurons)
        index -= (inputs + 1) * neurons
    raise Problem("This network has no such weight.")


def outputs_for(classes: int) -> int:
    """Two classes need one output, because the second probability is 1 minus the first."""
    return 1 if classes <= 2 else classes
