"""Guided steps for the backprop page."""

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.backprop.depth import SHOWN_HE
from mlp.lessons.backprop.state import LAST_MOMENT, LOSS_REACHED, BackpropState
from mlp.views.lesson import Step

SMALL_NUDGE = 0.1


def has_gone_forward(state: BackpropState) -> str:
    return "" if state.moment >= LOSS_REACHED else _("The values have not reached the loss.")


def has_gone_back(state: BackpropState) -> str:
    return "" if state.moment == LAST_MOMENT else _("The error has not reached the first weight.")


def follows_the_first_weight(state: BackpropState) -> str:
    return "" if state.picked == 0 else _("The lit path does not start at $w_1$.")


def nudges_a_little(state: BackpropState) -> str:
    if state.nudge == 0:
        return _("A nudge of 0 changes nothing.")
    return "" if abs(state.nudge) <= SMALL_NUDGE else _("The nudge is still too large.")


def has_updated(state: BackpropState) -> str:
    return "" if state.part == "update" else _("The step has not reached Update.")


def keeps_the_signal(state: BackpropState) -> str:
    if state.activation != "relu":
        return _("The activation is not ReLU.")
    return "" if abs(state.scale - SHOWN_HE) < 0.1 else _("The initial scale is not He's.")


STEPS = (
    Step(
        "try",
        N_(
            "Descent needs the loss's slope for every weight. To find them, first run the network: "
            "this is the forward pass. Press “Go on” until you reach the loss $L$."
        ),
        BackpropState(moment=0),
        has_gone_forward,
    ),
    Step(
        "try",
        N_(
            "Now walk back from the loss. At each circle, ask: if this number grew a little, how "
            "fast would the loss grow? The reply appears in red. Press “Go on” four more times."
        ),
        BackpropState(moment=LOSS_REACHED),
        has_gone_back,
    ),
    Step(
        "try",
        N_(
            "A change in a weight travels to the loss, and each edge multiplies it by a slope. "
            "Their product is the weight's gradient: the chain rule. Click $w_1$ to see its longer "
            "path."
        ),
        BackpropState(tab="chain", picked=1),
        follows_the_first_weight,
    ),
    Step(
        "try",
        N_(
            "The gradient predicts how the loss changes when you nudge the weight. This nudge is "
            "too large for that. Drag Nudge down to 0.1 or less, and compare the two changes."
        ),
        BackpropState(tab="chain", nudge=1),
        nudges_a_little,
    ),
    Step(
        "see",
        N_(
            "With two answers, $w_1$ reaches the loss by two paths. Multiply along each, and then "
            "add. Here they pull opposite ways, and the stronger one wins."
        ),
        BackpropState(tab="chain", outputs=2),
    ),
    Step(
        "try",
        N_(
            "Matrices do the same for a whole layer at once. On the way back, each neuron gets its "
            "share of the error, $δ$. Press “Go on” until you see the new weights."
        ),
        BackpropState(tab="step"),
        has_updated,
    ),
    Step(
        "try",
        N_(
            "Over 15 layers, small slopes multiply to almost nothing: see how little gradient "
            "reaches layer 1. Choose ReLU and press He, a size of starting weights that suits it."
        ),
        BackpropState(tab="depth"),
        keeps_the_signal,
    ),
    Step(
        "recap",
        N_(
            "Now every layer moves, and the deep network learns. Backpropagation is the chain "
            "rule, run backwards so that one pass gives every gradient. But how "
            "do you know that a network has learned, and not just memorised?"
        ),
        BackpropState(tab="learn", activation="relu", scale=SHOWN_HE),
    ),
)
