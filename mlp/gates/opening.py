"""Take a network from a file or a paste onto the four rows of a gate."""

from collections.abc import Sequence

from mlp.errors import Problem
from mlp.exchange.opening import Opener, for_raw_values, require_output, suited
from mlp.gates.state import GateState
from mlp.model import Model
from mlp.states.typed import write_sizes


def opener(allowed: Sequence[tuple[int, ...]]) -> Opener:
    """For a page that takes only these sizes."""

    def opened(state: GateState, model: Model, *data: object) -> GateState:
        network = for_raw_values(model)
        if tuple(network.sizes) not in allowed:
            raise Problem(
                "This network is {found}, but this page takes only these sizes: {allowed}.",
                found=write_sizes(tuple(network.sizes)),
                allowed=", ".join(map(write_sizes, allowed)),
            )
        if network.output == "softmax":
            require_output(network, "sigmoid")
        if model.labels and model.threshold != 0.5:
            raise Problem(
                "This network changes its answer at an output of 0, but this page at 0.5."
            )
        tab = "explore" if state.tab == "descent" else state.tab
        return state.with_network(network).but(tab=tab)

    return Opener(opened, lambda s, outputs: suited([s.hidden], s.output, outputs == 1, outputs))
