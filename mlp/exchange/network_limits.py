"""The largest network that a file or a paste may hold. Each page has its own, smaller, limits."""

from mlp.errors import Problem
from mlp.network import Network

MAX_LAYERS = 11  # ten hidden layers and the output layer
MAX_PARAMETERS = 250_000


def require_within_limits(layers: int, parameters: int) -> None:
    if layers > MAX_LAYERS:
        raise Problem(
            "This network has {found} layers, but the limit is {limit}.",
            found=layers,
            limit=MAX_LAYERS,
        )
    if parameters > MAX_PARAMETERS:
        raise too_many_parameters()


def too_many_parameters() -> Problem:
    return Problem(
        "This holds more numbers than the limit of {limit} weights and biases.",
        limit=MAX_PARAMETERS,
    )


def require_one_network(network: Network) -> None:
    if network.stack:
        raise Problem(
            "This is a stack of {members} networks, so choose one of them to export.",
            members=network.stack[0],
        )
