"""All that decides a run, in a form that a state can hold and a link can carry."""

from typing import Self

from pydantic import model_validator

from mlp.errors import Problem
from mlp.runs import plans
from mlp.runs.data import Data
from mlp.runs.plan_runs import Plan
from mlp.runs.plans import MOST_HIDDEN_LAYERS, Neurons, Segments
from mlp.runs.tasks import Task
from mlp.sizes import count_params
from mlp.states.base import Initialiser, Recipe, Seed, Trainable
from mlp.states.editing import Parameters


class RunRecipe(Recipe):
    data: Data = Data()
    hidden: tuple[Neurons, ...] = (8, 8)
    activations: tuple[Trainable, ...] = ("tanh", "tanh")
    init: Initialiser = "glorot"
    seed: Seed = 0
    weights: Parameters | None = None  # the initial ones, in place of random ones
    segments: Segments = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.hidden) > MOST_HIDDEN_LAYERS:
            raise Problem("The most here is {most} hidden layers.", most=MOST_HIDDEN_LAYERS)
        if len(self.activations) != len(self.hidden):
            raise Problem("Each hidden layer needs one activation.")
        if self.weights is not None and len(self.weights) != count_params(self.sizes):
            raise Problem("These weights do not fit these sizes.")
        plans.check_segments(self.sizes, self.data.shape.rows, self.segments)
        return self

    @property
    def sizes(self) -> list[int]:
        return self.data.sizes(self.hidden)

    def plan(self, task: Task, moment: int | None = None) -> Plan:
        start = self.data.network(self.hidden, self.activations, self.init, self.seed)
        if self.weights is not None:
            start = start.with_parameters(self.weights)
        return Plan(task, start, self.segments, self.seed, moment)
