"""Words and symbols for the loss as a landscape."""

from mlp.errors import N_
from mlp.views.glossary.term import Term

TERMS = (
    Term(
        N_("tangent"),
        N_("The straight line that touches a curve at one place, and is just as steep there."),
    ),
    Term(
        N_("landscape|landscapes"),
        N_("The loss, pictured as the height of the ground above each choice of weights."),
    ),
    Term(
        N_("contour|contours"),
        N_("A line on a map that joins places of equal height. Close ones mean steep ground."),
    ),
    Term(
        N_("minimum|minima|local minimum"),
        N_(
            "A place that is lower than all around it. It is only a local minimum if some other "
            "place is lower still."
        ),
    ),
    Term(
        N_("scaled inputs|unscaled inputs"),
        N_("Inputs are scaled by subtracting their mean, and dividing by their spread."),
    ),
    Term(
        N_("perceptron rule"),
        N_(
            "An early way to train one neuron: after a wrong answer, add that example's inputs to "
            "the weights, or subtract them."
        ),
    ),
    Term(
        N_("curvature"),
        N_("How sharply the loss bends: how much its slope grows when a weight grows by 1."),
    ),
    Term("$λ$", N_("Lambda, the curvature: how much the slope grows when a weight grows by 1.")),
    Term("$∂$", N_("The sign for a slope: $∂L/∂w$ is how fast $L$ rises as $w$ alone grows.")),
    Term("$β$", N_("Beta: the share of its last step that momentum keeps.")),
    Term("$R$", N_("The length of the longest input, counting the 1 that goes with the bias.")),
    Term("$γ$", N_("Gamma, the margin: how far the best boundary stays from the nearest point.")),
)
