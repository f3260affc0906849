"""Each page's state, by the page's name."""

from mlp.lessons.activations import ActivationsState
from mlp.lessons.approximate import ApproximateState
from mlp.lessons.architecture import ArchitectureState
from mlp.lessons.collapse import CollapseState
from mlp.lessons.practice.state import PracticeState
from mlp.lessons.state import State
from mlp.lessons.train import TrainState
from mlp.lessons.xor import StartState, XorState

STATES: dict[str, type[State]] = {
    kind.PAGE: kind
    for kind in (
        *(StartState, ArchitectureState, XorState, ActivationsState),
        *(CollapseState, TrainState, ApproximateState, PracticeState),
    )
}
