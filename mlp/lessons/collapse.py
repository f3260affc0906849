"""The collapse lesson: linear layers merge into one, and an activation stops them."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, model_validator

from mlp.arrays import Array, Matrix
from mlp.errors import N_, Problem
from mlp.lessons import editing
from mlp.lessons.data import Data
from mlp.lessons.editing import Edits, Parameters
from mlp.lessons.races import Entrant, Race
from mlp.lessons.typed import read_number, read_sizes
from mlp.model import Model
from mlp.network import Network
from mlp.sizes import count_params

MOST_LAYERS, MOST_WIDTH = 10, 8
OPENING = Network([[[1, 2], [-1, 1]], [[2, -1], [0, 1]]], [[1, 0], [0, 1]], "linear", "linear")
DEEP = (4, 4, 4)  # the hidden layers that are trained on XOR


class CollapseState(Race):
    PAGE = "collapse"
    VIEW = Race.VIEW | {"merged"}

    tab: Literal["merge", "rows", "bend", "train"] = "merge"
    sizes: Annotated[
        tuple[Annotated[int, Field(ge=1, le=MOST_WIDTH)], ...], Field(max_length=MOST_LAYERS + 1)
    ] = (2, 2, 2)
    weights: Parameters | None = None  # in place of drawn ones
    edits: Edits = ()
    merged: Annotated[int, Field(ge=1)] = 1  # how many merges have been made
    bend: Literal["tanh", "relu"] = "tanh"
    blend: Annotated[float, Field(ge=0, le=1)] = 0.6
    data: Data = Data(name="xor_clouds")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.sizes) < 3:
            raise Problem("Merging needs at least two layers, so three sizes, as in 2-2-2.")
        if self.weights is not None and len(self.weights) != count_params(self.sizes):
            raise Problem("These weights do not fit these sizes.")
        editing.check_edits(self.edits, count_params(self.sizes))
        return self

    @property
    def network(self) -> Network:
        """A few layers get small whole numbers. Many get tenths, so that products stay small."""
        drawn = Network.random(self.sizes, "linear", "linear", "uniform", self.seed)
        if self.weights is not None:
            parameters = np.array(self.weights)
        elif self.sizes == (2, 2, 2) and self.seed == 0:
            parameters = OPENING.parameters
        elif len(self.sizes) <= 4:
            parameters = (2.5 * drawn.parameters).round()
        else:
            parameters = (drawn.parameters * np.sqrt(3.5 / np.mean(self.sizes))).round(1)
        return drawn.with_parameters(editing.applied(parameters + 0.0, self.edits))

    @property
    def model(self) -> Model:
        return Model.plain(self.network)

    @property
    def X(self) -> Matrix:
        return np.random.default_rng(self.seed).normal(size=(5, self.sizes[0])).round(1)

    def typed(self, text: str) -> Self:
        sizes = read_sizes(text, MOST_LAYERS + 1, MOST_WIDTH)
        return (
            self if sizes == self.sizes else self.but(sizes=sizes, weights=None, edits=(), merged=1)
        )

    def with_network(self, network: Network) -> Self:
        if set(network.hidden) - {"linear"}:
            raise Problem("This page takes a network whose hidden layers are all linear.")
        return self.but(
            sizes=tuple(network.sizes),
            weights=tuple(network.parameters.tolist()),
            edits=(),
            merged=1,
        )

    def redrawn(self) -> Self:
        return self.reseeded().but(weights=None, edits=())

    def entrants(self) -> list[Entrant]:
        return [
            Entrant(hidden, name, self.seed)
            for hidden, name in (((), "linear"), (DEEP, "linear"), (DEEP, "tanh"))
        ]

    def act(self, name: str, value: Any) -> Self:
        if (index := editing.handle_index(name)) is not None:
            return self.but(edits=editing.with_edit(self.edits, index, read_number(value)))
        return super().act(name, value)

    def for_link(self) -> Self:
        return self.but(weights=None, edits=())


def blended(network: Network, X: Matrix, activation: str, blends: ArrayLike) -> Array:
    """Put (1 − t) z + t φ(z) between the layers, for each t. Return (blends, rows, outputs)."""
    t = np.reshape(blends, (-1, 1, 1))
    for W, b in zip(network.weights, network.biases, strict=True):
        [(z, a)] = Network([W], [b], output=activation).trace(X)
        X = (1 - t) * z + t * a
    return z


PRESETS = {
    "two": (N_("Two 2×2 matrices"), CollapseState()),
    "ten": (N_("Ten layers"), CollapseState(sizes=(2,) * 11, seed=1)),
    "narrow": (
        N_("2-1-2 flattens the plane"),
        CollapseState(sizes=(2, 1, 2), weights=(1, 1, 0, 2, -1, 0, 1), blend=0),
    ),
    "wide": (
        N_("2-3-2 does not"),
        CollapseState(
            sizes=(2, 3, 2), weights=(1, 0, 2, 1, 2, -1, 0, 1, 0, 1, 1, -1, 1, 1, 0, 0, 1), blend=0
        ),
    ),
}
