"""What the pages call the core's choices."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from mlp.errors import N_
from mlp.language import _
from mlp.notation import tex

K = TypeVar("K")

ACTIVATION_NAMES = {
    "tanh": "tanh",
    "relu": "ReLU",
    "sigmoid": N_("sigmoid"),
    "leaky_relu": N_("leaky ReLU"),
    "linear": N_("linear"),
    "step": N_("step"),
    "softmax": "softmax",
}
FORMULA_NAMES = ACTIVATION_NAMES | {"sigmoid": tex("σ"), "linear": ""}  # never translated
INITIALISER_NAMES = {
    "glorot": "Glorot",
    "he": "He",
    "uniform": N_("uniform, −1 to 1"),
    "normal": N_("normal, N(0, 1)"),
    "zeros": N_("all zeros"),
}
LOSS_NAMES = {"cross_entropy": N_("cross-entropy"), "squared_error": N_("squared error")}
OPTIMIZER_NAMES = {"adam": "Adam", "sgd": "SGD", "momentum": N_("momentum")}


def translated(names: Mapping[K, str], only: Iterable[K] | None = None) -> dict[K, str]:
    return {key: _(names[key]) for key in (names if only is None else only)}
