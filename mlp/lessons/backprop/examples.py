"""The networks that go through a whole step: two to edit, and one that Train has sent."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from mlp import examples
from mlp.errors import Problem
from mlp.network import Network
from mlp.runs.plans import Epoch, Rate
from mlp.runs.run_recipes import RunRecipe
from mlp.sizes import count_params
from mlp.states.base import Recipe, Trainable
from mlp.states.editing import Parameters
from mlp.states.typed import read_number

MOST_SIZES, WIDEST = 5, 4  # so that every matrix can be shown whole

Size = Annotated[int, Field(ge=1, le=WIDEST)]
Input = Annotated[float, Field(ge=-100, le=100)]
Target = Annotated[float, Field(ge=0, le=1)]


class Example(Recipe):
    """A small network with sigmoid outputs, and one row for it to learn from."""

    sizes: Annotated[tuple[Size, ...], Field(min_length=2, max_length=MOST_SIZES)] = (2, 2, 1)
    activation: Trainable = "sigmoid"
    weights: Parameters = (0.5, -1, 1.5, 0.5, 0, 0.5, 2, -1.5, 0.5)
    x: tuple[Input, ...] = (1, 0.5)
    y: tuple[Target, ...] = (0,)
    rate: Rate = 0.5

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.weights) != count_params(self.sizes):
            raise Problem("These weights do not fit these sizes.")
        for given, needed in ((self.x, self.sizes[0]), (self.y, self.sizes[-1])):
            if len(given) != needed:
                raise Problem("Give {count} of these, with spaces between them.", count=needed)
        return self

    @property
    def network(self) -> Network:
        return Network.from_parameters(self.sizes, self.weights, self.activation, "sigmoid")

    def resized(self, sizes: tuple[int, ...]) -> Self:
        if sizes == self.sizes:
            return self
        weights = Network.random(sizes, init="uniform").parameters.round(1) + 0.0
        x, y = np.resize(self.x, sizes[0]), np.resize(self.y, sizes[-1])
        return self.but(sizes=sizes, weights=weights.tolist(), x=x.tolist(), y=y.tolist())

    def with_row(self, field: str, text: str) -> Self:
        """Read the inputs or the targets. A comma within a number is a decimal mark."""
        parts = text.replace(";", " ").split()
        return self.but(**{field: [read_number(part.removesuffix(",")) for part in parts]})


MAZUR = Example(
    sizes=(2, 2, 2),
    weights=tuple(examples.mazur().parameters.tolist()),
    x=examples.MAZUR_INPUT,
    y=examples.MAZUR_TARGET,
    rate=examples.MAZUR_RATE,
)


class Sent(Recipe):
    """A moment of a run on Train. It is a recipe, so no row of a visitor's table is in a link."""

    run: RunRecipe = RunRecipe()
    epoch: Epoch | None = None  # None is the end of the run
    rate: Rate = 0.03
    row: Annotated[int, Field(ge=0)] = 0  # of the training rows
