"""The plainest way to follow a curve: cut K into equal strips, and give each strip a step."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from mlp.arrays import Matrix
from mlp.network import Network
from mlp.theory.funahashi import Terms

STEEPNESS = 30  # how far z runs across one strip


def staircases(f: Callable[[Matrix], Matrix], low: float, high: float) -> Iterator[Network]:
    """For N = 1, 2, …: in each strip, the sum has the height that f has at the strip's middle."""
    for strips in count(1):
        width = (high - low) / strips
        edges = low + width * np.arange(strips)
        heights = f((edges + width / 2)[:, np.newaxis])
        C = np.diff(heights, axis=0, prepend=0)  # each step climbs from the strip before
        W = np.full(strips, STEEPNESS / width)
        edges[0] -= 2 * width  # the first step is over before K begins
        yield Terms(C, W[:, np.newaxis], W * edges).network("sigmoid")
