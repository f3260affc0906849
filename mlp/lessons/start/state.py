"""The start page's state."""

from typing import Annotated, ClassVar

from pydantic import Field

from mlp.gates import truth
from mlp.gates.state import SHORT_OF_AND, Gate, GateState, GateWeights


class StartState(GateState):
    """One neuron alone."""

    PAGE = "start"
    STEPS_OF_VERSION_1: ClassVar = {1: 3, 2: 4, 3: 5, 4: 6}

    parameters: Annotated[GateWeights, Field(max_length=3)] = SHORT_OF_AND
    gate: Gate = truth.AND
