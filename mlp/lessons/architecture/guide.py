"""Guided steps for the architecture lesson."""

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.architecture.state import PRESETS, ArchitectureState
from mlp.sizes import count_params
from mlp.views.lesson import Step


def has_26_parameters(state: ArchitectureState) -> str:
    if len(state.sizes) < 3:
        return _("It needs a hidden layer.")
    count = count_params(state.sizes)
    return "" if count == 26 else _("This one has {count}.", count=count)


def first_w_is_3_by_2(state: ArchitectureState) -> str:
    if state.sizes[:2] != (2, 3):
        return _("Keep 2 inputs and 3 neurons in the first layer.")
    return "" if state.convention == "rows" else _("W1 still has a column for each neuron.")


def last_output_is_high(state: ArchitectureState) -> str:
    output = f"{state.network(state.X)[-1, 0]:z.2f}"  # judged as it is shown
    return "" if float(output) > 0.9 else _("The last example's output is {value}.", value=output)


def is_the_classifier(state: ArchitectureState) -> str:
    if state.sizes[1:-1] != (5, 3):
        return _("The hidden layers are {found}.", found=state.sizes[1:-1])
    if state.sizes[0] != 4:
        return _("Each of the four features needs an input.")
    return "" if state.sizes[-1] == 3 else _("Three classes need three outputs.")


STEPS = (
    Step(
        "predict",
        N_(
            "Each neuron takes every value of the layer before, and feeds only forward. Four rows "
            "go through 2-3-1: what shape is each W, b and Z?"
        ),
        ArchitectureState(),
    ),
    Step(
        "try",
        N_(
            "A layer has inputs × neurons + neurons parameters, so 2-2-1 has 9. Build a network "
            "with a hidden layer and exactly 26."
        ),
        PRESETS["2-2-1"][1],
        has_26_parameters,
    ),
    Step(
        "try",
        N_(
            "Courses disagree on which way W lies. Without changing the sizes, make W1 a (3, 2) "
            "matrix, and watch the subscripts swap."
        ),
        PRESETS["printed"][1].but(convention="columns"),
        first_w_is_3_by_2,
    ),
    Step(
        "try",
        N_(
            "The same b is added to every row. Step to layer 2, and change any weights or biases "
            "until the last example's output passes 0.9."
        ),
        ArchitectureState(tab="forward", row=3),
        last_output_is_high,
    ),
    Step(
        "see",
        N_(
            "Any depth is a list of (W, b) and one loop. Layer objects do the same, with a row "
            "per neuron and one column of inputs at a time."
        ),
        PRESETS["2-4-3-1"][1].but(tab="code"),
    ),
    Step(
        "try",
        N_("scikit-learn is told only the hidden layers. Make it build the sizes [4, 5, 3, 3]."),
        ArchitectureState(tab="scikit"),
        is_the_classifier,
    ),
)
