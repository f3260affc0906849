"""Guided steps for the start page."""

from functools import partial

from mlp.errors import N_
from mlp.gates import truth
from mlp.gates.checks import solves
from mlp.lessons.start.state import StartState
from mlp.views.lesson import Step

STEPS = (
    Step(
        "try",
        N_(
            "A neuron multiplies each input by a weight, adds a bias, and is on where the sum is "
            "above 0. Slide its line to solve AND."
        ),
        StartState(),
        partial(solves, truth.AND),
    ),
    Step(
        "try",
        N_("The weights turn the line and the bias slides it. Now solve OR."),
        StartState(parameters=(3, -3, -1.5), gate=truth.OR),
        partial(solves, truth.OR),
    ),
    Step(
        "predict",
        N_("Can any line put 01 and 10 on one side, and 00 and 11 on the other?"),
        StartState(gate=truth.XOR),
    ),
    Step(
        "see",
        N_(
            "No. A simple perceptron is easy to train, but it solves only problems that one line "
            "can part: the linearly separable ones."
        ),
        StartState(gate=truth.XOR),
    ),
)
