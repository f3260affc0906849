"""The approximation lesson: what one hidden layer can do, for curves and for truth tables."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from mlp import boolean
from mlp.errors import N_, Problem
from mlp.lessons.approximate_fits import Experiment, Training
from mlp.lessons.approximate_hand import Handiwork
from mlp.lessons.approximate_targets import CURVES, PATHS, SURFACES, Target
from mlp.lessons.state import Seed, State, next_seed
from mlp.lessons.typed import read_number, read_whole
from mlp.model import Model
from mlp.network import Network
from mlp.norms import MOST_NEURONS

Neurons = Annotated[int, Field(ge=1, le=MOST_NEURONS)]
Bit = Annotated[int, Field(ge=0, le=1)]

CONDITIONS = {
    "linear": N_("Linear φ"),
    "jump": N_("A jump"),
    "outside": N_("Outside K"),
    "sigmoid": N_("Sigmoid output"),
    "relu": "ReLU",
    "trained": N_("Trained"),
}
TABLES = {"parity": N_("Parity"), "majority": N_("Majority"), "multiplexer": N_("Multiplexer")}


class ApproximateState(State):
    PAGE = "approximate"
    VIEW = State.VIEW | {"place", "row"}

    tab: Literal["fit", "table", "hand", "conditions", "surface", "path", "boolean"] = "fit"
    curve: Target = CURVES["kinked"][1]
    surface: Target = SURFACES["hills"][1]
    path: Target = PATHS["eight"][1]
    neurons: Neurons = 10
    surface_neurons: Neurons = 50
    epsilon: Annotated[float, Field(ge=1e-12, le=1e12)] = 0.15
    place: Annotated[float, Field(ge=0, le=1)] = 0.6  # of the x whose sum is shown, as a share of K
    condition: Literal["linear", "jump", "outside", "sigmoid", "relu", "trained"] = "linear"
    seed: Seed = 0
    hand: Handiwork = Handiwork()
    table: Annotated[tuple[Bit, ...], Field(max_length=16)] = (0, 1, 1, 0, 1, 0, 0, 1)
    row: Annotated[int, Field(ge=0, le=15)] = 1  # whose hidden neuron is picked out

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.curve.variables, self.surface.variables, self.path.variables) != ("x", "xy", "t"):
            raise Problem("A function here has the wrong number of inputs or outputs.")
        if len(self.table) not in (4, 8, 16) or self.row >= len(self.table):
            raise Problem("A truth table here has 4, 8 or 16 rows.")
        return self

    @property
    def target(self) -> Target:
        """The function of the open tab."""
        return {"surface": self.surface, "path": self.path}.get(self.tab, self.curve)

    @property
    def gallery(self) -> dict[str, tuple[str, Target]]:
        return {"surface": SURFACES, "path": PATHS}.get(self.tab, CURVES)

    @property
    def in_gallery(self) -> str | None:
        same = (key for key, (_, f) in self.gallery.items() if f.formulas == self.target.formulas)
        return next(same, None)

    def with_target(self, target: Target) -> Self:
        field = {"x": "curve", "xy": "surface", "t": "path"}[target.variables]
        return self.but(**{field: target})

    def picked(self, key: str | None) -> Self:
        return self.with_target(self.gallery[key][1]) if key in self.gallery else self

    @property
    def experiment(self) -> Experiment:
        usual = Experiment(self.target)
        match self.condition if self.tab == "conditions" else None:
            case "linear" | "relu":
                return usual._replace(activation=self.condition)
            case "jump":
                return usual._replace(jump=float(f"{usual.fits.scale / 2:.1g}"))
            case "sigmoid":
                return usual._replace(output="sigmoid")
        return usual

    @property
    def training(self) -> Training:
        return Training.of(self.experiment, self.neurons, self.seed)

    @property
    def x(self) -> float:
        return float(f"{self.curve.low + self.place * (self.curve.high - self.curve.low):.12g}")

    @property
    def inputs(self) -> int:
        """How many the truth table has."""
        return len(self.table).bit_length() - 1

    @property
    def table_name(self) -> str | None:
        return next((name for name in TABLES if _table(name, self.inputs) == self.table), None)

    def with_table(self, name: str | None) -> Self:
        return self.but(table=_table(name, self.inputs), row=1) if name else self

    def with_inputs(self, inputs: int) -> Self:
        name = "majority" if self.table_name == "majority" else "parity"
        return self.but(table=_table(name, inputs), row=1)

    @property
    def network(self) -> Network:
        """The network on screen. Of a constructed one and its trained rival, it is the first."""
        if self.tab == "boolean":
            return boolean.from_truth_table(self.table)
        if self.tab == "hand":
            return self.hand.network
        neurons = self.surface_neurons if self.tab == "surface" else self.neurons
        return self.experiment.fits[neurons].network

    @property
    def model(self) -> Model:
        """Raises a Problem while the function is not finite on K."""
        if self.tab == "boolean":
            return Model.plain(self.network, labels=("0", "1"))
        return Model.plain(self.network, tuple(self.target.variables))

    def act(self, name: str, value: Any) -> Self:
        match name:
            case "neurons" | "row":
                return self.but(**{name: read_whole(value)})
            case "epsilon":
                return self.but(epsilon=read_number(value))
            case "x":
                share = (read_number(value) - self.curve.low) / (self.curve.high - self.curve.low)
                if not -1e-9 <= share <= 1 + 1e-9:
                    raise Problem("Choose an x in K, which is {K}.", K=self.curve.interval)
                return self.but(place=min(max(share, 0), 1))
            case "reseed":
                return self.but(seed=next_seed(self.seed))
            case "draw":
                return self.but(curve=self.curve.drawn_over(value))
            case "flip":
                row = self.act("row", value).row
                table = tuple(bit ^ (index == row) for index, bit in enumerate(self.table))
                return self.but(table=table, row=row)
        if name not in self.hand.names:
            raise Problem("This network has no such weight.")
        numbers = self.hand.swept(name, read_number(value))[0]
        return self.but(hand=self.hand.but(numbers=tuple(numbers.tolist())))


def _table(name: str, inputs: int) -> tuple[int, ...]:
    """The multiplexer always has three inputs."""
    if name == "multiplexer":
        return tuple(boolean.multiplexer().tolist())
    return tuple((boolean.parity if name == "parity" else boolean.majority)(inputs).tolist())
