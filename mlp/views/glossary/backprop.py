"""Words for the way back through a network."""

from mlp.errors import N_
from mlp.views.glossary.term import Term

TERMS = (
    Term(
        N_("chain rule"),
        N_("When one thing changes another, and that a third, their slopes are multiplied."),
    ),
    Term(
        N_("backward pass"),
        N_("Going through a network from its loss to its input, to find the gradients."),
    ),
    Term(
        N_("initial scale"),
        N_("How large a network's random weights are before training: a factor on all of them."),
    ),
    Term(
        N_("mean square"),
        N_("A measure of how large some numbers are: square each one, and take the average."),
    ),
    Term(
        N_("standard deviation"),
        N_("How far some numbers typically lie from their average. Its square is their variance."),
    ),
    Term("⊙", N_("Multiply two lists place by place: first by first, second by second.")),
)
