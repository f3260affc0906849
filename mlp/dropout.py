"""Dropout: in training, each row goes through a network that lacks some hidden neurons.

A hidden layer's outputs are multiplied by a mask. It holds 0 for a dropped neuron, and
1 / (1 − share) for a kept one, so that on average the next layer gets what it would without
dropout. That is why a prediction needs no mask, and no correction.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from mlp.arrays import Matrix, as_numbers
from mlp.errors import Problem, require_at_least, require_list


class Dropout:
    """The masks of one epoch. A row's masks depend only on its place in the epoch, so a pause
    changes nothing, and every member of a stack gets the same."""

    def __init__(
        self, sizes: Sequence[int], share: float, seed: int, epoch: int, dtype: DTypeLike = float
    ) -> None:
        self.share, self.boost = share, np.array(1 / (1 - share), dtype)
        self.edges = list(accumulate(sizes[1:-1], initial=0))  # where each hidden layer begins
        self.rng = np.random.default_rng([seed, epoch, 1])  # the 1 sets it apart from the shuffle

    def masks(self, rows: int) -> list[Matrix]:
        """For the epoch's next rows: each hidden layer's mask, (rows, neurons)."""
        is_kept = self.rng.random((rows, self.edges[-1]), np.float32) >= self.share
        mask = is_kept * self.boost
        return [mask[:, first:end] for first, end in pairwise(self.edges)]


def check_share(share: float) -> None:
    require_at_least(0, share, "dropout", Real)
    if share >= 1:
        raise Problem("dropout is {found}, but it must be below 1.", found=share)


def check_masks(masks: Sequence[ArrayLike], sizes: Sequence[int], rows: int) -> list[Matrix]:
    require_list(masks, "masks")
    checked = [as_numbers(mask, "masks") for mask in masks]
    found, expected = [mask.shape for mask in checked], [(rows, size) for size in sizes[1:-1]]
    if found != expected:
        raise Problem(
            "The masks have the shapes {found}, but the hidden layers need {expected}.",
            found=found,
            expected=expected,
        )
    return checked
