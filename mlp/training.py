"""Train a network from start to end, and tell how it went. trainer.py has the loop."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from mlp.arrays import Array
from mlp.errors import require_at_least
from mlp.losses import mean_loss
from mlp.network import Network
from mlp.trainer import Trainer


@dataclass(frozen=True)
class Run:
    """The end of training. For a stack, every field has a leading stack axis."""

    network: Network
    loss: Array  # one an epoch, with any penalty, measured as the epoch's rows went through
    diverged_at: Array  # the epoch, from 1, in which the numbers overflowed; 0 if they never did
    start: Network
    measure: Callable[[Network], Array] = field(repr=False)  # a network's loss on the training rows

    @property
    def diverged(self) -> Array:
        return self.diverged_at > 0

    @property
    def worsened(self) -> Array:
        """Whether the loss ended above where it began, which points to too high a rate."""
        return has_risen(self.measure(self.start), self.measure(self.network))


def has_risen(first_loss: ArrayLike, last_loss: ArrayLike) -> Array:
    """Compare two losses, leaving room for rounding."""
    return np.greater(last_loss, np.multiply(first_loss, 1 + 1e-5))


def train(
    network: Network,
    X: ArrayLike,
    y: ArrayLike,
    epochs: int = 1000,
    optimizer: str = "adam",
    rate: float = 0.03,
    batch_size: int | None = None,
    l2: float = 0.0,
    seed: int | None = 0,
    *,
    l1: float = 0.0,
    loss: str | None = None,
    dtype: DTypeLike = np.float32,
) -> Run:
    """Train a copy of the network, or of every member of a stack. `seed` shuffles the batches.

    y is (rows,) labels or (rows, outputs). Penalties apply to weights, not biases, and are
    divided by the batch's rows, so `l2` is scikit-learn's `alpha`. A network whose numbers
    overflow keeps its last finite weights: alone, its losses end there; in a stack, its last
    loss is repeated.
    """
    require_at_least(0, epochs, "epochs", Integral)
    trainer = Trainer(network, X, y, optimizer, rate, batch_size, l1, l2, seed, loss, dtype)
    with np.errstate(all="ignore"):  # the trainer looks for overflow itself
        losses = [done for done in trainer.work(epochs) if done is not None]
    history = np.array(losses, dtype=float).reshape(-1, *network.stack).T
    measure = partial(mean_loss, X=np.array(X), y=np.array(y), loss=loss)
    return Run(trainer.network, history, trainer.diverged_at[()], network, measure)
