"""Three runs that differ in one setting, and in nothing else."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field

from mlp.lessons.train.setups import Setup
from mlp.runs import plans
from mlp.runs.plans import MOST_HIDDEN_LAYERS, Neurons, Optimizer, Penalty, Rate, Segment, Share
from mlp.states.base import Recipe

Varied = Literal["rate", "optimizer", "hidden", "l2", "dropout"]
Sizes = Annotated[tuple[Neurons, ...], Field(max_length=MOST_HIDDEN_LAYERS)]


class Contestants(Recipe):
    """The three values of each setting that can be varied."""

    rate: tuple[Rate, Rate, Rate] = (0.001, 0.03, 1)
    optimizer: tuple[Optimizer, Optimizer, Optimizer] = ("sgd", "momentum", "adam")
    hidden: tuple[Sizes, Sizes, Sizes] = ((2,), (4, 4), (16, 16))
    l2: tuple[Penalty, Penalty, Penalty] = (0, 0.3, 3)
    dropout: tuple[Share, Share, Share] = (0, 0.2, 0.5)

    def of(self, varied: Varied) -> list[Any]:
        return list(getattr(self, varied))

    def with_value(self, varied: Varied, place: int, value: object) -> Self:
        values = self.of(varied)
        values[place] = value
        return self.but(**{varied: values})

    def setups(self, varied: Varied, own: Setup, settings: Segment) -> list[Setup]:
        """Each starts as the page's run does. All are cut short if the work limit needs it."""
        entries = [
            (value, settings)
            if varied == "hidden"
            else (own.hidden, settings.but(**{varied: value}))
            for value in self.of(varied)
        ]
        seconds = sum(
            plans.estimated_seconds(own.data.sizes(hidden), own.data.shape.rows, (segment,))
            for hidden, segment in entries
        )
        epochs = plans.affordable(settings.epochs, seconds)
        return [restarted(own, hidden, one.but(epochs=epochs)) for hidden, one in entries]


def restarted(own: Setup, hidden: tuple[int, ...], segment: Segment) -> Setup:
    """A new run of one segment. Initial weights made by hand are kept wherever they still fit."""
    segment = segment.but(edits=())
    if hidden == own.hidden:
        return own.but(segments=plans.extended(plans.cut(own.segments, 0), segment))
    activations = own.activations_for(hidden)
    return own.but(hidden=hidden, activations=activations, weights=None, segments=(segment,))
