"""The train page's state: a run that can be rewound, edited and trained on."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from mlp.errors import Problem
from mlp.lessons import editing, plans
from mlp.lessons.architecture import stepped_sizes
from mlp.lessons.data import MOST_CLASSES, Data
from mlp.lessons.editing import Parameters
from mlp.lessons.plans import MOST_HIDDEN_LAYERS, MOST_NEURONS, Leg, Legs, Neurons
from mlp.lessons.restarts import Restarts
from mlp.lessons.runs import Plan
from mlp.lessons.state import LARGEST_WEIGHT, Initialiser, Recipe, Seed, State, Trainable, next_seed
from mlp.lessons.tasks import Task
from mlp.lessons.typed import read_number, read_sizes, read_whole
from mlp.model import EXTRAS
from mlp.network import Network
from mlp.sizes import count_params

RESTARTS = 100
RESTART_WIDTHS = (1, 2, 3, 4, 6, 8)
MOST_RESTART_PARAMETERS = 1500
OPENING_LEG = Leg(epochs=500)

Index = Annotated[int, Field(ge=0)]


class Setup(Recipe):
    """All that decides a run."""

    data: Data = Data(name="spiral", rows=500)
    hidden: tuple[Neurons, ...] = (8, 8)
    activations: tuple[Trainable, ...] = ("tanh", "tanh")
    init: Initialiser = "glorot"
    seed: Seed = 0
    weights: Parameters | None = None  # the initial ones, in place of random ones
    legs: Legs = (OPENING_LEG,)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.hidden) > MOST_HIDDEN_LAYERS:
            raise Problem("The most here is {most} hidden layers.", most=MOST_HIDDEN_LAYERS)
        if len(self.activations) != len(self.hidden):
            raise Problem("Each hidden layer needs one activation.")
        if self.weights is not None and len(self.weights) != count_params(self.sizes):
            raise Problem("These weights do not fit these sizes.")
        plans.check_legs(self.sizes, self.data.shape.rows, self.legs)
        return self

    @property
    def sizes(self) -> list[int]:
        return self.data.sizes(self.hidden)

    def plan(self, task: Task, moment: int | None = None) -> Plan:
        start = self.data.network(self.hidden, self.activations, self.init, self.seed)
        if self.weights is not None:
            start = start.with_parameters(self.weights)
        return Plan(task, start, self.legs, self.seed, moment)


class TrainState(State):
    PAGE = "train"
    VIEW = State.VIEW | {
        "epoch",
        "picked",
        "layer",
        "row",
        "turn",
        "show_test",
        "hard",
        "paint",
        "example",
    }

    tab: Literal["train", "weights", "scores", "space", "backprop", "restarts"] = "train"
    setup: Setup = Setup()
    settings: Leg = OPENING_LEG  # of the next training
    pinned: Setup | None = None
    epoch: plans.Epoch | None = None  # None is the end of the run

    show_test: bool = True
    hard: bool = False
    paint: Annotated[int, Field(ge=0, lt=MOST_CLASSES)] = 1  # the class of a point that is added
    picked: Index | None = None  # the parameter whose handle is shown
    layer: Index = 0  # in the hidden space and in backpropagation; 0 is the page's choice
    turn: Annotated[float, Field(ge=0, le=360)] = 30  # of a three-neuron hidden space, in degrees
    example: Literal["mazur", "own"] = "mazur"
    row: Index = 0  # that goes through backpropagation
    by_width: bool = False  # also restart with other numbers of neurons

    @property
    def data(self) -> Data:
        return self.setup.data

    def afresh(self, **changes: Any) -> Self:
        """Abandon the run, and make a new one with these changes and the current settings."""
        legs = (self.settings,) if plans.total_epochs(self.setup.legs) else ()
        setup = self.setup.but(**{"weights": None, "legs": legs} | changes)
        return self.but(setup=setup, epoch=None, picked=None)

    def with_data(self, data: Data) -> Self:
        if data.model_copy(update={"axes": self.data.axes}) == self.data:
            return self.but(setup=self.setup.but(data=data))  # only the view has changed
        own_gone = self.pinned is not None and self.pinned.data.table not in (None, data.table)
        return self.afresh(data=data).but(pinned=None if own_gone else self.pinned)

    def with_hidden(self, hidden: tuple[int, ...]) -> Self:
        if hidden == self.setup.hidden:
            return self
        names = self.setup.activations
        return self.afresh(
            hidden=hidden,
            activations=(names + (names[-1:] or ("tanh",)) * len(hidden))[: len(hidden)],
        )

    def typed(self, text: str) -> Self:
        return self.with_hidden(read_sizes(text, MOST_HIDDEN_LAYERS, MOST_NEURONS))

    def with_activation(self, name: str, layer: int = 0) -> Self:
        """Set one hidden layer's activation or, with layer 0, every one's."""
        names = tuple(
            name if layer in (0, k) else old for k, old in enumerate(self.setup.activations, 1)
        )
        return self.afresh(activations=names, weights=self.setup.weights)

    def reseeded(self) -> Self:
        return self.afresh(seed=next_seed(self.setup.seed))

    def starting_from(self, network: Network) -> Self:
        """Take these very weights as the initial ones, with no training yet."""
        hidden, weights = tuple(network.sizes[1:-1]), tuple(network.parameters.tolist())
        return self.afresh(hidden=hidden, activations=network.hidden, weights=weights, legs=()).but(
            tab="train"
        )

    def act(self, name: str, value: Any, reached: int | None = None) -> Self:
        """`reached` is the last epoch of a run that diverged, or that is still under way."""
        total = plans.total_epochs(self.setup.legs) if reached is None else reached
        now = total if self.epoch is None else min(self.epoch, total)
        past = plans.cut(self.setup.legs, now)
        if (index := editing.handle_index(name)) is not None:
            return self._with_legs(plans.edited(past, index, read_number(value)))
        match name:
            case "epoch":
                return self.but(epoch=None if read_whole(value) >= total else read_whole(value))
            case "step" if now < total:
                return self.act("epoch", now + 1, reached)
            case "step":
                return self._with_legs(plans.extended(past, self.settings.but(epochs=1)))
            case "train":
                return self._with_legs(plans.extended(past, self.settings))
            case "stop":
                return self._with_legs(plans.cut(self.setup.legs, total))
            case "reset":
                return self._with_legs(())
            case "lower":
                slower = self.settings.but(rate=float(f"{self.settings.rate / 10:.3g}"))
                return self.but(settings=slower)._with_legs((slower,))
            case "pin":
                return self.but(
                    pinned=None
                    if self.pinned
                    else self.setup.but(legs=plans.cut(self.setup.legs, total))
                )
            case "narrow":
                return self.with_hidden((*self.setup.hidden, 2))
            case "picked":
                return self.but(picked=read_whole(value))
            case "more" | "fewer" | "layers":
                return self.with_hidden(
                    stepped_sizes(tuple(self.setup.sizes), name, read_whole(value))[1:-1]
                )
        return self._act_on_data(name, value)

    def _act_on_data(self, name: str, value: Any) -> Self:
        data = self.data
        match name, value:
            case "data", str():
                return self.with_data(data.named(value))
            case "extra", str():
                chosen = set(data.extras) ^ {value}
                return self.with_data(
                    data.but(extras=tuple(extra for extra in EXTRAS if extra in chosen))
                )
            case "point", [x, y] if data.takes_clicks:
                label = min(self.paint, data.shape.classes - 1)
                return self.with_data(data.clicked(read_number(x), read_number(y), label))
        return super().act(name, value)

    def _with_legs(self, legs: Legs) -> Self:
        return self.but(setup=self.setup.but(legs=legs), epoch=None)

    def restarts(self, task: Task) -> tuple[list[Restarts], float]:
        """This network from a hundred seeds, then any other widths; and about how long all take."""
        setup, seeds = self.setup, range(self.setup.seed, self.setup.seed + RESTARTS)
        if count_params(setup.sizes) > MOST_RESTART_PARAMETERS:
            raise Problem(
                "A hundred restarts need a network of at most {most} parameters.",
                most=MOST_RESTART_PARAMETERS,
            )
        shapes = [(setup.hidden, setup.activations)]
        if self.by_width:
            shapes += [((width,), setup.activations[:1] or ("tanh",)) for width in RESTART_WIDTHS]
        rows, leg = len(task.training), self.settings.but(edits=())
        seconds = sum(
            plans.estimated_seconds(self.data.sizes(hidden), rows, (leg,), RESTARTS)
            for hidden, _ in shapes
        )
        plans.check_work(seconds, leg.epochs)
        return [
            Restarts.of(self.data, task, *shape, setup.init, leg, seeds) for shape in shapes
        ], seconds

    def opening(self, restarts: Restarts, member: int) -> Self:
        """Go on from the weights at which this member of the stack ended."""
        if (
            not 0 <= member < RESTARTS
            or np.abs(restarts.networks[member].parameters).max() > LARGEST_WEIGHT
        ):
            raise Problem("That start diverged, so its weights are too large to open.")
        return self.starting_from(restarts.networks[member])

    def for_link(self) -> Self:
        """Training from other weights would pass for the same run, so that goes too."""
        setup = self.setup.but(weights=None, legs=())
        return self.but(setup=setup, pinned=None, epoch=None, settings=self.settings.but(edits=()))
