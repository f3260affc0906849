"""Two weights, on each landscape."""

from functools import partial

from mlp.errors import N_
from mlp.lessons.descent.maps import SHADE
from mlp.lessons.descent.race import INKS
from mlp.lessons.descent.state import DescentState
from mlp.pictures.scene import Swatch
from mlp.views.explanations import Explanation

RUNNERS = (
    Swatch(N_("SGD: plain steps against the gradient"), "solid", INKS["sgd"]),
    Swatch(N_("momentum: keeps most of its last step"), "solid", INKS["momentum"]),
    Swatch(N_("Adam: a step size for each weight"), "solid", INKS["adam"]),
)

_race = partial(
    Explanation,
    see=N_(
        "Each place on the map is a pair of weights, with a bias counted as one. A contour joins "
        "places of equal loss. The small picture shows what the weights reached so far do with the "
        "data. The table gives each loss and its two slopes now, and the step from which that loss "
        "stays within 0.05 of the lowest."
    ),
    key=(
        *RUNNERS,
        Swatch(N_("the path still to come"), "thin", INKS["sgd"]),
        Swatch(N_("an arrow: the next step, enlarged")),
        Swatch(N_("a stronger shade: a higher loss"), "fill", f"class{SHADE}"),
        Swatch(N_("a minimum"), "ring"),
    ),
)

LANDSCAPES = {
    "bowl": _race(
        notice=N_(
            "With two weights the loss is a landscape, seen here from above: drag the start ✥, and "
            "press ▶ to go down."
        ),
        question=N_("From this start, which way will the steps go?"),
        to_try=N_(
            "Drag the start, or click on the map. Go back to step 0, and compare the arrows. Then "
            "raise the rate."
        ),
        why=N_(
            "Each weight has its own slope, and together they are the gradient. SGD steps straight "
            "against it, at right angles to the contours. Momentum rolls on like a ball, and "
            "Adam's first step moves every weight by just the rate, up or down."
        ),
    ),
    "valley": _race(
        notice=N_(
            "Large inputs make a narrow valley: its steep walls limit the rate, and its flat floor "
            "then takes many steps."
        ),
        question=N_("In a narrow valley, can any one rate suit both the walls and the floor?"),
        to_try=N_(
            "Raise the rate a little at a time, and see who copes. Then choose the landscape with "
            "scaled inputs."
        ),
        why=N_(
            "These inputs run from 0 to 8, so $w$ changes the loss far more than $b$ does. The "
            "steepest direction limits the rate, and the flattest sets the time. Momentum gathers "
            "speed along the floor, while its swings from wall to wall cancel."
        ),
    ),
    "scaled": _race(
        notice=N_(
            "The same data with scaled inputs makes a round bowl, where downhill points straight "
            "at the bottom."
        ),
        question=N_("What does scaling the inputs do to the narrow valley?"),
        to_try=N_(
            "Raise the rate as far as it goes, and count SGD's steps. Then try that rate in the "
            "narrow valley."
        ),
        why=N_(
            "Scaling shifts the inputs to a mean of 0 and shrinks them to a spread of 1. The best "
            "line fits just as well, but now one rate suits every direction. This is why inputs "
            "are scaled before training."
        ),
    ),
    "noisy": _race(
        notice=N_(
            "Each step here sees only a small batch of the points, so it goes downhill only on "
            "average."
        ),
        question=N_("What happens if each step looks at only a few of the points?"),
        to_try=N_("Press ▶, and watch the last steps. Then lower the rate, and watch them again."),
        why=N_(
            "A batch's gradient is a noisy estimate of the whole one, and far cheaper when there "
            "is much data. The noise keeps a path from settling, and a lower rate calms it. SGD "
            "is named for this: stochastic, or random, gradient descent."
        ),
    ),
    "minima": _race(
        notice=N_(
            "This landscape has two hollows, one deeper than the other, and the start decides "
            "which one a path finds."
        ),
        question=N_("With two hollows, will descent always find the deeper one?"),
        to_try=N_(
            "Go to the last step, and drag the start across the map. Watch the curves on the data."
        ),
        why=N_(
            "One tanh neuron can follow the data's way up or its way down, but not both. Descent "
            "feels only the ground beneath it, so it can settle in a local minimum. That is why "
            "new initial weights may free a network that is stuck."
        ),
    ),
    "xor": _race(
        notice=N_(
            "XOR's loss has wide, flat terraces, where the slope is tiny and so are SGD's steps."
        ),
        question=N_("What will the steps do where the ground is almost flat?"),
        to_try=N_(
            "Press ▶, and watch the boundaries. Then drag the start to a place where the contours "
            "are close together."
        ),
        why=N_(
            "This is XOR's network, with seven numbers held still and its two hidden biases free. "
            "Where a neuron is saturated, its bias hardly changes the loss. Adam divides by the "
            "gradient's usual size, so flat ground does not slow it."
        ),
    ),
}

SURFACE = Explanation(
    notice=N_(
        "The loss is a height above each pair of weights, and training is a walk on this ground."
    ),
    question=N_("Where on this ground will each path end?"),
    see=N_(
        "This is the map of Two weights, with the loss as its height. Each coloured line is a "
        "whole path."
    ),
    to_try=N_(
        "Drag the surface to turn it. Choose another landscape, or change the start or the rate."
    ),
    why=N_(
        "A real network has a direction for each of its thousands of weights, so nobody can draw "
        "its landscape. The steps work there just as they do here."
    ),
    key=RUNNERS,
)


def two_weights(state: DescentState) -> Explanation:
    return LANDSCAPES[state.landscape]
