"""Train a network from start to end, and tell how it went."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from mlp.arrays import Array, Matrix, as_seed
from mlp.descent import OPTIMIZERS
from mlp.errors import Problem, require_at_least, require_known
from mlp.gradients import Backpropagation, columns_and_ones, derivative_of
from mlp.losses import check_examples, mean_loss, require_reachable, squared_error
from mlp.network import Network, split_layers

BLOCK_VALUES = 64_000  # a large batch goes through in blocks of rows that fit the processor's cache
STACK_VALUES = 1_000_000  # and that keep a stack's memory small

Batch = list[tuple[Matrix, Matrix]]  # blocks of (inputs and ones, targets), a column per row


@dataclass(frozen=True)
class Checkpoint:
    """All that a trainer needs to go on from the end of an epoch."""

    epoch: int
    state: Array  # the parameters, then the optimizer's memory
    diverged_at: Array


class Trainer:
    """Training that can pause between any two blocks of rows, and go back to a checkpoint."""

    def __init__(
        self,
        network: Network,
        X: ArrayLike,
        y: ArrayLike,
        optimizer: str = "adam",
        rate: float = 0.03,
        batch_size: int | None = None,
        l1: float = 0.0,
        l2: float = 0.0,
        seed: int | None = 0,
        loss: str | None = None,
        dtype: DTypeLike = np.float32,
    ) -> None:
        X, Y, loss_sum = check_examples(network, X, y, loss)
        for name in network.activations:
            derivative_of(name)
        require_known(optimizer, OPTIMIZERS, "optimizer")
        if loss_sum is squared_error:  # it can be measured for any targets, but not trained away
            require_reachable(Y, network.output)
        require_known(_name_of(dtype), ("float32", "float64"), "dtype")
        for name, value in {"rate": rate, "l1": l1, "l2": l2}.items():
            require_at_least(0, value, name, Real)
        batch_size = len(X) if batch_size is None else batch_size
        require_at_least(1, batch_size, "batch_size", Integral)

        self.start, self.loss_sum = network, loss_sum
        self.l1, self.l2, self.seed = float(l1), float(l2), as_seed(seed)
        self.x, self.y = columns_and_ones(_narrowed(X, "X", dtype)), _narrowed(Y.T, "y", dtype)
        self.rows, self.batch_size = len(X), min(batch_size, len(X))
        values = min(BLOCK_VALUES, STACK_VALUES // math.prod(network.stack))
        self.block_size = max(128, values // max(network.sizes))
        self.whole = list(self._batches(self.x, self.y)) if self.batch_size == self.rows else None
        self.passes: dict[int, Backpropagation] = {}  # one for each number of rows in a block

        self.epoch = 0
        self.diverged_at = np.zeros(network.stack, int)
        self.state = np.zeros((3, *network.parameters.shape), dtype)
        self.parameters = self.state[0]
        self.parameters[...] = network.parameters
        self.gradient = np.empty_like(self.parameters)
        self.step = OPTIMIZERS[optimizer](
            self.parameters, self.gradient, self.state[1:], float(rate)
        )
        self.is_weight = np.ones(self.parameters.shape[-1], dtype)
        for Wb in split_layers(self.is_weight, network.sizes):
            Wb[-1] = 0

    @property
    def network(self) -> Network:
        """The network as it stands."""
        untouched = (self.epoch == 0) | (self.diverged_at == 1)  # spare these any rounding
        return self.start.with_parameters(
            np.where(untouched[..., np.newaxis], self.start.parameters, self.parameters)
        )

    @property
    def nbytes(self) -> int:
        """About the most memory that it holds at any time."""
        values = (
            4
            * min(self.block_size, self.batch_size)
            * sum(self.start.sizes)
            * self.diverged_at.size
        )
        return (
            3 * (self.x.nbytes + self.y.nbytes + self.state.nbytes) + values * self.state.itemsize
        )

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.epoch, self.state.copy(), self.diverged_at.copy())

    def restore(self, checkpoint: Checkpoint) -> None:
        self.epoch, self.diverged_at = checkpoint.epoch, checkpoint.diverged_at.copy()
        self.state[...] = checkpoint.state

    def work(self, until: int) -> Iterator[Array | None]:
        """Train up to epoch `until`. Yield each epoch's loss, and None between blocks of rows."""
        parameters, gradient, before = self.parameters, self.gradient, self.parameters.copy()
        whole, flat = self.whole, parameters.ravel()
        steps = self.epoch * math.ceil(self.rows / self.batch_size)
        nothing = np.zeros(self.start.stack, parameters.dtype)[()]
        troubled, last_loss = bool(self.diverged_at.any()), nothing
        while self.epoch < until and not (troubled and self.diverged_at.all()):
            before[...] = parameters
            total: Array = nothing
            for rows, blocks in whole or self._shuffled_batches():
                if len(blocks) == 1:
                    total = total + self._pass(*blocks[0])
                else:
                    summed = np.zeros_like(gradient)
                    for block in blocks:
                        total = total + self._pass(*block)
                        summed += gradient
                        yield None
                    gradient[...] = summed
                if self.l1 or self.l2:
                    total = total + self._penalise()
                gradient /= rows
                steps += 1
                self.step(steps)
                if whole is None:
                    yield None
            self.epoch += 1
            loss = total / self.rows
            size = flat.dot(flat) + (loss.sum() if loss.ndim else loss)
            if troubled or not math.isfinite(size):  # one quick look at everything together
                troubled = True
                loss = np.where(self._hold_diverged(before, loss), last_loss, loss)
                if self.diverged_at.all():
                    return
            last_loss = loss
            yield loss

    def _pass(self, x: Matrix, y: Matrix) -> Array:
        rows = y.shape[1]
        if rows not in self.passes:
            self.passes[rows] = Backpropagation(
                self.start, self.parameters, self.gradient, self.loss_sum, rows
            )
        return self.passes[rows](x, y)

    def _penalise(self) -> Array:
        """Add the penalties' slope to the gradient, and return the penalties."""
        weights = self.parameters * self.is_weight
        slope_l1, slope_l2 = self.l1 * np.sign(weights), self.l2 * weights
        self.gradient += slope_l1 + slope_l2
        return np.asarray(np.vecdot(slope_l1 + slope_l2 / 2, weights))  # l1 Σ|w| + ½ l2 Σw²

    def _hold_diverged(self, before: Array, loss: Array) -> Array:
        """Put members that have overflowed back to their last finite weights, and return which."""
        overflowed = ~np.isfinite(np.vecdot(self.parameters, self.parameters) + loss)
        self.diverged_at[overflowed & (self.diverged_at == 0)] = self.epoch
        held = np.asarray(self.diverged_at > 0)
        np.copyto(self.parameters, before, where=held[..., np.newaxis])
        return held

    def _shuffled_batches(self) -> Iterator[tuple[int, Batch]]:
        # Seeded by the epoch too, so that going on from a checkpoint meets the same batches.
        order = np.random.default_rng([self.seed, self.epoch]).permutation(self.rows)
        return self._batches(self.x.take(order, axis=1), self.y.take(order, axis=1))

    def _batches(self, x: Matrix, y: Matrix) -> Iterator[tuple[int, Batch]]:
        for start in range(0, self.rows, self.batch_size):
            end = min(start + self.batch_size, self.rows)
            blocks = []
            for first in range(start, end, self.block_size):
                block = slice(first, min(first + self.block_size, end))
                blocks.append((x[:, block].copy(), y[:, block].copy()))
            yield end - start, blocks


def _name_of(dtype: DTypeLike) -> object:
    try:
        return np.dtype(dtype).name
    except TypeError:
        return dtype


def _narrowed(values: Matrix, name: str, dtype: DTypeLike) -> Matrix:
    try:
        with np.errstate(over="raise"):
            return values.astype(dtype, order="C")
    except FloatingPointError:
        raise Problem("{name} holds a number that is too large to train on.", name=name) from None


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
