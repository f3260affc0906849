"""Several networks trained side by side on the same data, on one timeline."""

from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from mlp.lessons.data import Data
from mlp.lessons.plans import MOST_EPOCHS, Epoch, Leg, Rate, check_work, estimated_seconds
from mlp.lessons.runs import Plan
from mlp.lessons.state import Seed, State, next_seed
from mlp.lessons.tasks import Task
from mlp.lessons.typed import read_whole


class Entrant(NamedTuple):
    hidden: tuple[int, ...]
    activation: str
    seed: int


class Race(State):
    VIEW = State.VIEW | {"epoch"}

    data: Data = Data()
    rate: Rate = 0.03
    epochs: Annotated[int, Field(ge=1, le=MOST_EPOCHS)] = 300
    seed: Seed = 0
    epoch: Epoch | None = None  # None is the end of the run

    @model_validator(mode="after")
    def _check_work(self) -> Self:
        rows, legs = self.data.shape.rows, (self.leg,)
        seconds = (
            estimated_seconds(self.data.sizes(one.hidden), rows, legs) for one in self.entrants()
        )
        check_work(sum(seconds), self.epochs)
        return self

    def entrants(self) -> list[Entrant]:
        raise NotImplementedError

    @property
    def leg(self) -> Leg:
        return Leg(epochs=self.epochs, rate=self.rate)

    def plans(self, task: Task, entrants: list[Entrant]) -> list[Plan]:
        """Entrants with the same sizes and seed start from the very same weights."""
        return [
            Plan(
                task,
                self.data.network(hidden, activation, "glorot", seed),
                (self.leg,),
                seed,
                self.epoch,
            )
            for hidden, activation, seed in entrants
        ]

    def with_data(self, data: Data) -> Self:
        return self.but(data=data, epoch=None)

    def reseeded(self) -> Self:
        return self.but(seed=next_seed(self.seed), epoch=None)

    def act(self, name: str, value: Any) -> Self:
        if name == "epoch":
            epoch = read_whole(value)
            return self.but(epoch=None if epoch >= self.epochs else epoch)
        return super().act(name, value)
