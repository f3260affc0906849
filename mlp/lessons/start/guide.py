"""Guided steps for the start page."""

from functools import partial

from mlp.errors import N_
from mlp.gates import truth
from mlp.gates.checks import solves
from mlp.lessons.start.state import StartState
from mlp.views.lesson import Step

STEPS = (
    Step(
        "see",
        N_(
            "A neuron takes numbers in and gives one out. This one has two inputs, $x_0$ and "
            "$x_1$, and each is 0 or 1. That makes four cases: the four points. Click one to see "
            "its output, $S$."
        ),
        StartState(),
    ),
    Step(
        "see",
        N_(
            "The neuron multiplies each input by a weight, $w$, and adds a bias, $b$. The "
            "function $σ$ then squeezes that sum to between 0 and 1. Drag the slider $b$, and "
            "watch $S$ change."
        ),
        StartState(),
    ),
    Step(
        "try",
        N_(
            "On the blue side of the line, $S$ is above 0.5: the neuron says 1. The rule AND "
            "wants a 1 only when both inputs are 1. Slide the line with ✥ until only the circle "
            "is on the blue side."
        ),
        StartState(),
        partial(solves, truth.AND),
    ),
    Step(
        "try",
        N_(
            "The bias slides the line, and the weights turn it. The rule OR wants a 1 when at "
            "least one input is 1. Turn the line with ↻, and slide it, until the score is 4 of 4."
        ),
        StartState(parameters=(3, -3, -1.5), gate=truth.OR),
        partial(solves, truth.OR),
    ),
    Step(
        "predict",
        N_(
            "Rules like these are called gates. The gate XOR wants a 1 when the two inputs "
            "differ. Can any straight line put both circles on one side, and both squares on the "
            "other?"
        ),
        StartState(gate=truth.XOR),
    ),
    Step(
        "see",
        N_(
            "No: move the line as you like, and a point stays wrong. One neuron, also called a "
            "simple perceptron, solves only problems that one line can part: the linearly "
            "separable ones."
        ),
        StartState(gate=truth.XOR),
    ),
    Step(
        "recap",
        N_(
            "A neuron weighs its inputs, adds a bias, and so draws one straight line between its "
            "two answers. That is enough for AND and OR, but not for XOR. Can several neurons "
            "together do what one cannot?"
        ),
        StartState(gate=truth.XOR),
    ),
)
