"""Runs worth seeing."""

from typing import Any

from mlp.errors import N_
from mlp.lessons.train.setups import Setup
from mlp.lessons.train.state import TrainState
from mlp.runs.data import Data
from mlp.runs.plans import Segment


def trained(
    data: Data, hidden: tuple[int, ...], activation: str = "tanh", **settings: Any
) -> TrainState:
    segment = Segment(**settings)
    setup = Setup().but(
        data=data, hidden=hidden, activations=(activation,) * len(hidden), segments=(segment,)
    )
    return TrainState(setup=setup, settings=segment)


def three_way(name: str = "circle", **options: Any) -> Data:
    """With a fifth of the rows for validation, and a fifth for testing."""
    return Data(validation=0.2, **options).named(name)


_few_and_noisy = Data(name="moons", rows=400, noise=0.5, validation=0.4, test=0.4, seed=1)
_overfitted = trained(_few_and_noisy, (16, 16), epochs=1000)
_scarce_circle = Data(rows=500, noise=0.5, validation=0.6, test=0.2)

PRESETS = {
    "spiral": (N_("The spiral"), TrainState()),
    "underfit": (N_("Underfitting"), trained(three_way(), (2,))),
    "overfit": (N_("Overfitting"), _overfitted),
    "cure": (
        N_("L2 penalty"),
        trained(_few_and_noisy, (16, 16), epochs=1000, l2=0.3).but(pinned=_overfitted.setup),
    ),
    "dropout": (
        N_("Dropout"),
        trained(_few_and_noisy, (16, 16), epochs=1000, dropout=0.3).but(pinned=_overfitted.setup),
    ),
    "sizes": (
        N_("Too small, too large"),
        trained(_scarce_circle, (3, 3), epochs=500).but(tab="curves"),
    ),
    "rows": (
        N_("More rows cure it"),
        trained(three_way(rows=2000, noise=0.3), (8, 8)).but(
            tab="curves", against="rows", place=20
        ),
    ),
    "diverge": (
        N_("Too high a rate"),
        trained(three_way("hills"), (8, 8), optimizer="sgd", rate=1),
    ),
    "extras": (N_("No hidden layer"), trained(three_way(extras=("x2", "y2")), ())),
    "classes": (
        N_("Five classes"),
        trained(three_way("spiral", rows=500, classes=5), (8, 8), epochs=500),
    ),
    "iris": (N_("Iris flowers"), trained(three_way("iris"), (3,), epochs=100)),
    "wave": (
        N_("One-input regression"),
        trained(three_way("wave", rows=100, noise=0.1), (6,), epochs=1000),
    ),
    "wieland": (
        N_("Wieland's two spirals"),
        trained(Data(name="two_spirals", test=0), (32, 32), epochs=1000),
    ),
    "untangle": (N_("Untangling"), trained(three_way(seed=1), (3,), epochs=1000).but(tab="space")),
    "restarts": (
        N_("XOR, from 100 starts"),
        trained(Data(name="xor_points", test=0), (2,), epochs=1000).but(
            tab="restarts", by_width=True
        ),
    ),
}
