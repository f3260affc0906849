"""The XOR lesson: a 2-2-1 network, or one neuron alone, whose every parameter can be set."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, model_validator

from mlp import datasets, examples
from mlp.activations import ACTIVATIONS
from mlp.arrays import Array, Vector
from mlp.errors import N_, Problem
from mlp.gradients import derivative_of
from mlp.lessons import editing, gates, lines
from mlp.lessons.cache import SHARED
from mlp.lessons.plans import Leg
from mlp.lessons.runs import Plan, pursue
from mlp.lessons.state import LARGEST_WEIGHT, Hidden, Recipe, State, Weight
from mlp.lessons.tasks import Task
from mlp.lessons.typed import read_number, read_whole
from mlp.model import Model
from mlp.network import Network

DESCENT = Leg(epochs=1000)

# Each neuron's two weights and its bias, and the flat order in which a Network holds them.
NEURONS = {"N0": ("w00", "w10", "b0"), "N1": ("w01", "w11", "b1"), "S": ("w20", "w21", "b2")}
ORDER = ("w00", "w01", "w10", "w11", "b0", "b1", "w20", "w21", "b2")
LONE_NEURON = {"S": ("w0", "w1", "b")}
OWN_NAMES = {9: N_("Your own 2-2-1"), 3: N_("Your own one neuron")}  # by the count of parameters

Gate = Annotated[int, Field(ge=0, le=15)]
Sharpness = Annotated[float, Field(ge=0.1, le=100)]


class OwnNetwork(Recipe):
    """A visitor's own network, put aside while a preset is on show."""

    parameters: Annotated[tuple[Weight, ...], Field(max_length=9)]
    hidden: Hidden
    output: Hidden
    gate: Gate
    sharpness: Sharpness


class XorState(State):
    PAGE = "xor"
    VIEW = State.VIEW | {"point", "epoch"}

    tab: Literal["explore", "matrices", "descent"] = "explore"
    parameters: Annotated[tuple[Weight, ...], Field(max_length=9)] = tuple(
        examples.xor_from_gates().parameters.tolist()
    )
    hidden: Hidden = "tanh"
    output: Hidden = "sigmoid"
    gate: Gate = gates.XOR
    sharpness: Sharpness = 1  # what the weights have been scaled by
    point: Annotated[int, Field(ge=0, le=3)] = 1  # the row whose sums are shown
    epoch: Annotated[int, Field(ge=0, le=DESCENT.epochs)] = DESCENT.epochs
    aside: Annotated[tuple[OwnNetwork, ...], Field(max_length=2)] = ()  # one of each size

    @model_validator(mode="after")
    def _check(self) -> Self:
        if {len(self.parameters), *(len(one.parameters) for one in self.aside)} - {3, 9}:
            raise Problem("This page takes a 2-2-1 network or one neuron with two inputs.")
        return self

    @property
    def neurons(self) -> dict[str, tuple[str, str, str]]:
        return NEURONS if len(self.parameters) == 9 else LONE_NEURON

    @property
    def names(self) -> tuple[str, ...]:
        return ORDER if len(self.parameters) == 9 else LONE_NEURON["S"]

    @property
    def network(self) -> Network:
        return self.networks(np.array(self.parameters))

    def networks(self, parameters: Array) -> Network:
        sizes = [2, 2, 1] if len(self.parameters) == 9 else [2, 1]
        return Network.from_parameters(sizes, parameters, self.hidden, self.output)

    def with_network(self, network: Network) -> Self:
        hidden = network.hidden[0] if network.hidden else self.hidden
        parameters = tuple(network.parameters.tolist())
        return self.but(parameters=parameters, hidden=hidden, output=network.output, sharpness=1)

    def starts(self) -> dict[str, tuple[str, "XorState"]]:
        """The presets, and then the visitor's own networks."""
        return PRESETS | {
            f"own {count}": (OWN_NAMES[count], XorState(**dict(own)))
            for count, own in self._own_networks().items()
        }

    def replaced_by(self, preset: Self) -> Self:
        return super().replaced_by(preset).but(aside=tuple(self._own_networks().values()))

    def _own_networks(self) -> dict[int, OwnNetwork]:
        """The latest of each size, with the one on show unless it is a preset."""
        networks = {len(own.parameters): own for own in self.aside}
        if all(self.parameters != preset.parameters for name, preset in PRESETS.values()):
            fields = {name: getattr(self, name) for name in OwnNetwork.model_fields}
            networks[len(self.parameters)] = OwnNetwork(**fields)
        return networks

    @property
    def score(self) -> int:
        return int((gates.marks(self.network(datasets.CORNERS)[:, 0], self.gate) == 1).sum())

    def indexes(self, neuron: str) -> list[int]:
        return [self.names.index(name) for name in self.neurons[neuron]]

    def line(self, neuron: str) -> tuple[Vector, float, Vector]:
        """The line on which a neuron turns on: its w, its b, and the centre of its plane."""
        w0, w1, b = (self.parameters[index] for index in self.indexes(neuron))
        low, high = self.span(neuron)
        return np.array([w0, w1]), b - self.threshold(neuron), np.full(2, (low + high) / 2)

    def threshold(self, neuron: str) -> float:
        """The z at which a neuron's line lies: 0, or for the output, where it gives 0.5."""
        if neuron != "S" or self.output in ("sigmoid", "step"):
            return 0
        return float(np.arctanh(0.5)) if self.output == "tanh" else 0.5

    def span(self, neuron: str) -> tuple[float, float]:
        """The range of a neuron's two inputs."""
        if neuron != "S" or len(self.parameters) == 3:
            return 0, 1
        limits = ACTIVATIONS[self.hidden].limits
        if np.isfinite(limits).all():
            return limits
        H = self.network.trace(datasets.CORNERS)[0].a
        return min(np.floor(H.min()), 0), max(np.ceil(H.max()), 1)

    def swept(self, handle: str, values: ArrayLike) -> Array:
        """The parameters with one handle at each of these values: (values, parameters)."""
        values = np.atleast_1d(values)
        parameters = np.tile(self.parameters, (len(values), 1))
        move, _, neuron = handle.partition(" ")
        if handle in self.names:
            parameters[:, self.names.index(handle)] = values
        elif handle == "sharpness":
            parameters = parameters * values[:, np.newaxis] / self.sharpness
            short = parameters.round(10)  # 0.1 × 3 is 0.3, but a third stays a third
            parameters = np.where(np.isclose(short, parameters, 1e-14, 0), short, parameters)
        elif move in ("slide", "turn") and neuron in self.neurons:
            moved = (lines.slid if move == "slide" else lines.turned)(*self.line(neuron), values)
            parameters[:, self.indexes(neuron)] = moved + np.array([0, 0, self.threshold(neuron)])
        else:
            raise Problem("This network has no such weight.")
        return parameters

    def act(self, name: str, value: Any) -> Self:
        if name in ("point", "epoch"):
            return self.but(**{name: read_whole(value)})
        if name == "keep":
            timeline = pursue(self.descent())
            kept = _shortened(timeline.networks[timeline.index(self.epoch)], self.gate)
            return self.with_network(kept).but(tab="explore", epoch=DESCENT.epochs)
        if (index := editing.handle_index(name)) is not None and index < len(self.names):
            name = self.names[index]
        number = read_number(value)
        sharpness = self.but(sharpness=number).sharpness if name == "sharpness" else self.sharpness
        with np.errstate(all="ignore"):
            parameters = self.swept(name, number)[0]
        return self.but(parameters=tuple(parameters.tolist()), sharpness=sharpness)

    def descending(self) -> Self:
        self.descent()  # refuses a network that has no gradient
        return self.but(tab="descent", epoch=DESCENT.epochs)

    def descent(self) -> Plan:
        """Gradient descent on the four rows, from the weights as they stand."""
        for name in self.network.activations:
            derivative_of(name)
        rows = datasets.Dataset(datasets.CORNERS, gates.outputs_of(self.gate), inputs=("x0", "x1"))
        extent = np.array([[0, 0], [1, 1]])
        task = Task(("gate", self.gate), rows, rows.take(slice(0)), self.model, extent, SHARED)
        return Plan(task, self.network, (DESCENT,), moment=self.epoch)

    @property
    def model(self) -> Model:
        return Model.plain(self.network, labels=("0", "1"))


class StartState(XorState):
    """One neuron alone, which starts a little way short of AND."""

    PAGE = "start"

    parameters: Annotated[tuple[Weight, ...], Field(max_length=3)] = (3, 3, -1.5)
    gate: Gate = gates.AND


def _shortened(trained: Network, gate: int) -> Network:
    """Round the weights to the fewest decimals that leave the outputs and their marks as shown."""
    parameters = np.clip(trained.parameters, -LARGEST_WEIGHT, LARGEST_WEIGHT)
    outputs = trained(datasets.CORNERS)[:, 0]
    for decimals in range(2, 7):
        short = trained.with_parameters(parameters.round(decimals))
        found = short(datasets.CORNERS)[:, 0]
        same_marks = (gates.marks(found, gate) == gates.marks(outputs, gate)).all()
        if same_marks and (found.round(2) == outputs.round(2)).all():
            break
    return short


def _preset(network: Network) -> XorState:
    return XorState().with_network(network)


_small = Network.random([2, 2, 1], init="uniform", seed=3)
PRESETS = {
    "tanh": (N_("OR + NAND → AND, with tanh"), XorState()),
    "sigmoid": (N_("OR + NAND → AND, with sigmoid"), _preset(examples.xor_from_gates("sigmoid"))),
    "step": (N_("OR + NAND → AND, with steps"), _preset(examples.xor_from_gates("step"))),
    "goodfellow": (N_("Goodfellow's ReLU solution"), _preset(examples.goodfellow_xor())),
    "random": (
        N_("A small random start"),
        _preset(_small.with_parameters(_small.parameters.round(1))),
    ),
    "zeros": (N_("All zeros"), _preset(Network.random([2, 2, 1], init="zeros"))),
    "alone": (N_("One neuron alone"), XorState(parameters=StartState().parameters)),
}
