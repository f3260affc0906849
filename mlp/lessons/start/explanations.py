"""What the start page says of itself."""

from mlp.errors import N_
from mlp.gates import keys, truth
from mlp.lessons.start.state import StartState
from mlp.views.explanations import Explanation

TASKS = {
    truth.AND: N_(
        "AND wants a 1 only when both inputs are 1, so drag the line until only the blue circle "
        "is on the blue side."
    ),
    truth.OR: N_(
        "OR wants a 1 when at least one input is 1, so drag the line until only the blue circles "
        "are on the blue side."
    ),
}
ANY_TASK = N_("Can one line put the blue circles on the blue side, and the squares on the other?")


def explain(state: StartState) -> Explanation:
    return Explanation(
        notice=_notice(state),
        question=ANY_TASK,
        see=N_(
            "A neuron multiplies each input by a weight, adds a bias, and turns the sum into an "
            "output, $S$. Each of its two inputs is 0 or 1, which makes the four points: $(0, 1)$ "
            "means $x_0 = 0$ and $x_1 = 1$. On the blue side of the line, $S$ is above 0.5 and "
            "the neuron says 1."
        ),
        to_try=N_(
            "The target is a gate: a rule that says which points should get a 1. Slide the line "
            "with ✥ and turn it with ↻ until no point has a ✗. Watch which of the three sliders "
            "each move changes."
        ),
        why=N_(
            "A neural network is many such neurons, and learning is only finding their weights "
            "and biases. One neuron is easy to train, but it can only draw one straight line. "
            "The next lessons show what several can do together."
        ),
        key=(*keys.POINTS, *keys.EDGES),
    )


def _notice(state: StartState) -> str:
    if state.gate == truth.XOR:
        return N_(
            "XOR wants a 1 when the two inputs differ, and no line gets all four points right: "
            "that takes more neurons."
        )
    if state.score == 4:
        return N_("Solved: the line parts the circles from the squares, so try another target.")
    return TASKS.get(state.gate, ANY_TASK)
