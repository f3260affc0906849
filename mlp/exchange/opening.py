"""Put a model from a file or a paste on a page, so that it predicts there as it did before."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from mlp.errors import Problem
from mlp.exchange.pasted_activations import Activations, usual_activations
from mlp.lessons import architecture, collapse, plans
from mlp.lessons.architecture import ArchitectureState
from mlp.lessons.collapse import CollapseState
from mlp.lessons.data import Data
from mlp.lessons.state import LARGEST_WEIGHT, State
from mlp.lessons.tasks import Task
from mlp.lessons.train import TrainState
from mlp.lessons.typed import write_sizes
from mlp.lessons.xor import StartState, XorState
from mlp.model import Model, Scaling
from mlp.network import Network

OPENERS = (StartState, ArchitectureState, XorState, CollapseState, TrainState)


class OtherNames(Problem):
    """The network fits the data's shape, but its columns or classes have other names."""


def opened(
    state: State, model: Model, data: Data | None = None, task: Callable[[Data], Task] = Data.task
) -> State:
    """Return the state with this model, or say why it does not fit.

    `data` is the built-in data that it was trained on, and `task` finds a recipe's rows.
    """
    match state:
        case TrainState():
            return _on_train(state, model, data or state.data, task)
        case ArchitectureState():
            _require_within(model, architecture.MOST_LAYERS - 1, architecture.MOST_NEURONS)
            return state.with_network(_for_raw_values(model))
        case XorState():
            return _on_xor(state, model)
        case CollapseState():
            return _on_collapse(state, model)
    raise Problem("This page makes its own networks, so it cannot open one.")


def nameless(model: Model) -> Model:
    """Return the model with no names, so that it meets any data by position."""
    plain = Model.plain(model.network)
    return replace(model, inputs=plain.inputs[: len(model.inputs)], labels=(), target=plain.target)


def activations_for(state: State, outputs: int) -> Activations:
    """Return the activations that suit this page and its data, for a paste that names none."""
    usual = usual_activations(outputs)
    hidden: tuple[str, ...]
    match state:
        case TrainState():
            output = state.data.network((), (), "zeros", 0).output
            hidden, fits = state.setup.activations, outputs == state.setup.sizes[-1]
        case ArchitectureState():
            hidden, output = state.activations[:-1], state.activations[-1]
            fits = outputs == state.sizes[-1]
        case XorState():
            hidden, output, fits = (state.hidden,), state.output, outputs == 1
        case CollapseState():
            hidden, output, fits = ("linear",), "linear", True
        case _:
            return usual
    return Activations(hidden[0] if hidden else usual.hidden, output if fits else usual.output)


def rescaled(model: Model, scaling: Scaling, target_scaling: Scaling) -> Network:
    """Return the network that, between these scalings, predicts what the model does."""
    network, old, old_target = model.network, model.scaling, model.target_scaling
    weights, biases = list(network.weights), list(network.biases)
    with np.errstate(all="ignore"):  # an overflow is refused below
        # The old input is the new one × stretch + shift, and the first layer can take that in.
        stretch, shift = scaling.spread / old.spread, old.apply(scaling.mean)
        weights[0], biases[0] = stretch[:, np.newaxis] * weights[0], shift @ weights[0] + biases[0]
        # The new output is the old one × stretch + shift, which only a linear layer can take in.
        stretch = old_target.spread / target_scaling.spread
        shift = target_scaling.apply(old_target.mean)
        weights[-1], biases[-1] = weights[-1] * stretch, biases[-1] * stretch + shift
    if network.output != "linear" and ((stretch != 1).any() or shift.any()):
        raise Problem(
            "This network's outputs are rescaled after {name}, which this page cannot do.",
            name=network.output,
        )
    if not all((np.abs(part) <= LARGEST_WEIGHT).all() for part in weights + biases):
        raise Problem(
            "In this page's units the network has weights beyond ±{most}, as happens when "
            "training diverges or a column's values are tiny or huge.",
            most=f"{LARGEST_WEIGHT:.0f}",
        )
    return Network(weights, biases, network.hidden, network.output)


def _for_raw_values(model: Model) -> Network:
    if model.extras:
        raise Problem(
            "This network needs extra inputs ({names}), which this page does not have.",
            names=", ".join(model.feature_names[len(model.inputs) :]),
        )
    sizes = model.network.sizes
    return rescaled(model, Scaling.none(sizes[0]), Scaling.none(sizes[-1]))


def _require_within(model: Model, layers: int, neurons: int, skip: int = 0) -> None:
    """`skip` leaves out that many sizes at the start, for a page whose data sets the inputs."""
    sizes = model.network.sizes
    if len(sizes) - 1 > layers or max(sizes[skip:]) > neurons:
        raise Problem(
            "This network is {sizes}, but this page takes at most {layers} layers of {neurons}.",
            sizes=write_sizes(tuple(sizes)),
            layers=layers,
            neurons=neurons,
        )


def _require_output(network: Network, name: str) -> None:
    if network.output != name:
        raise Problem(
            "This network ends in {found}, but here it must end in {needed}.",
            found=network.output,
            needed=name,
        )


def _on_xor(state: XorState, model: Model) -> XorState:
    network = _for_raw_values(model)
    allowed = [(2, 1)] if isinstance(state, StartState) else [(2, 2, 1), (2, 1)]
    if tuple(network.sizes) not in allowed:
        raise Problem(
            "This network is {found}, but this page takes only these sizes: {allowed}.",
            found=write_sizes(tuple(network.sizes)),
            allowed=", ".join(map(write_sizes, allowed)),
        )
    if network.output == "softmax":
        _require_output(network, "sigmoid")
    if model.labels and model.threshold != 0.5:
        raise Problem("This network changes its answer at an output of 0, but this page at 0.5.")
    return state.with_network(network).but(tab="explore" if state.tab == "descent" else state.tab)


def _on_collapse(state: CollapseState, model: Model) -> CollapseState:
    _require_within(model, collapse.MOST_LAYERS, collapse.MOST_WIDTH)
    after = state.with_network(_for_raw_values(model))
    _require_output(model.network, "linear")
    return after.but(tab="merge" if state.tab == "train" else state.tab)


def _on_train(
    state: TrainState, model: Model, data: Data, task: Callable[[Data], Task]
) -> TrainState:
    if "step" in model.network.hidden:
        raise Problem("This network has a step activation, which gradient descent cannot train.")
    _require_within(model, plans.MOST_HIDDEN_LAYERS + 1, plans.MOST_NEURONS, skip=1)
    data = data.but(extras=model.extras)
    page = task(data).blank
    found = len(model.inputs), model.network.sizes[-1]
    needed = len(page.inputs), page.network.sizes[-1]
    if found != needed:
        raise Problem(
            "This network's inputs and outputs number {found}, but the data chosen here "
            "needs {needed}.",
            found="{} → {}".format(*found),
            needed="{} → {}".format(*needed),
        )
    _require_output(model.network, page.network.output)
    untrained = state.but(setup=state.setup.but(data=data, weights=None, legs=()))
    after = untrained.starting_from(rescaled(model, page.scaling, page.target_scaling))
    _require_same_names(model, page)
    return after


def _require_same_names(model: Model, page: Model) -> None:
    """Names that were only made up, such as x0, y, or classes 0 and 1 beside them, fit any data."""
    has_classes = model.has_names or model.labels != tuple(map(str, range(len(model.labels))))
    pairs = [
        (model.inputs, page.inputs, model.has_names),
        (model.labels, page.labels, has_classes and bool(model.labels)),
        ((model.target,), (page.target,), model.target != "y"),
    ]
    differing = [pair for pair in pairs if _folded(pair[0]) != _folded(pair[1])]
    for theirs, ours, _is_named in differing:
        if sorted(_folded(theirs)) == sorted(_folded(ours)):
            raise Problem(
                "This network has the order {found}, but the data chosen here has {needed}.",
                found=_listed(theirs),
                needed=_listed(ours),
            )
    if named := [(theirs, ours) for theirs, ours, is_named in differing if is_named]:
        raise OtherNames(
            "This network was trained on {found}, but the data chosen here has {needed}.",
            found=" → ".join(f"({_listed(theirs)})" for theirs, _ours in named),
            needed=" → ".join(f"({_listed(ours)})" for _theirs, ours in named),
        )


def _folded(names: Sequence[str]) -> list[str]:
    return [" ".join(name.replace("_", " ").casefold().split()) for name in names]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names)[:200]
