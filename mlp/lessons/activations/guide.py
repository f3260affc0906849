"""Guided steps for the activations lesson."""

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.activations.state import PRESETS, ActivationsState
from mlp.runs.data import Data
from mlp.runs.plan_runs import timeline_of
from mlp.views.lesson import Step


def three_neurons_reach_95(state: ActivationsState) -> str:
    if state.data.name != "circle" or state.varies != "activations":
        return _("This task is on the circle.")
    if sum(state.hidden) > 3:
        return _("That is {count} hidden neurons.", count=sum(state.hidden))
    runs = [timeline_of(plan) for plan in state.plans(state.data.task(), state.entrants())]
    best = max(run.training.accuracy[run.index(state.epoch)] for run in runs)
    short = min(round(100 * best), 94)  # a miss must not read 95%
    return "" if best >= 0.95 else _("The best so far is {percent}%.", percent=short)


STEPS = (
    Step(
        "see",
        N_(
            "An activation $φ$ turns a neuron's sum $z$ into its output. Here are three. Drag $z$: "
            "tanh and sigmoid are smooth curves, and ReLU is two straight pieces with a corner."
        ),
        ActivationsState(tab="functions"),
    ),
    Step(
        "predict",
        N_(
            "Three networks, one for each activation, are trained from the same random weights to "
            "tell blue points from orange. Whose boundary between the colours will have corners?"
        ),
        ActivationsState(),
    ),
    Step(
        "see",
        N_(
            "ReLU's boundary has corners. Each ReLU switches on along one dashed line, its fold, "
            "and the boundary turns only at a fold. Press ▶ to watch training move the folds."
        ),
        ActivationsState(tab="folds"),
    ),
    Step(
        "try",
        N_(
            "One hidden neuron cannot fence in the blue points. Raise Hidden sizes, "
            "to 3 at most, until a network gets 95% of its training points right."
        ),
        ActivationsState(hidden=(1,), seed=6),
        three_neurons_reach_95,
    ),
    Step(
        "predict",
        N_(
            "These four clouds are XOR, so two hidden neurons are enough, given the right weights. "
            "We train from 16 random starts. Will training find such weights every time?"
        ),
        PRESETS["stall"][1],
    ),
    Step(
        "see",
        N_(
            "No: here are the worst and the best of the 16. Press ▶, and see one loss stop "
            "falling. That good weights exist does not mean that training will find them."
        ),
        PRESETS["stall"][1],
    ),
    Step(
        "see",
        N_(
            "Here no start can help: with these four filled squares, two hidden neurons are too "
            "few. That is called underfitting. Change Hidden sizes to 3, and then to 4."
        ),
        ActivationsState(hidden=(2,), data=Data(name="xor_quadrants")),
    ),
    Step(
        "recap",
        N_(
            "ReLU bends in straight pieces, and tanh and sigmoid in curves. Each hidden neuron "
            "adds one bend, so too few underfit, and even with enough, training can stall. Given "
            "as many neurons as we like, is there any shape that a network cannot draw?"
        ),
        PRESETS["widths"][1],
    ),
)
