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
        "predict",
        N_(
            "Three networks start from the same weights. ReLU is two straight pieces; tanh and "
            "sigmoid are curves. What will each boundary look like?"
        ),
        ActivationsState(),
    ),
    Step(
        "see",
        N_(
            "ReLU's boundary turns only where it crosses a fold. Add a second hidden layer, as in "
            "4-4, and it also turns at folds that are bent."
        ),
        ActivationsState(tab="folds"),
    ),
    Step(
        "try",
        N_(
            "Too few neurons underfit. Reach 95% training accuracy on the circle with at most "
            "three hidden neurons. New initial weights may help."
        ),
        ActivationsState(hidden=(1,)),
        three_neurons_reach_95,
    ),
    Step(
        "predict",
        N_(
            "Two hidden neurons can represent XOR's four clouds. Will training find those weights "
            "from every start?"
        ),
        PRESETS["stall"][1],
    ),
    Step(
        "see",
        N_(
            "No: these are the worst and the best of 16 starts. Being able to represent a "
            "solution is not being able to find it."
        ),
        PRESETS["stall"][1],
    ),
    Step(
        "see",
        N_(
            "Filled quadrants are a harder XOR than four points or four clouds: two neurons "
            "cannot do it at all. Try 3, then 4."
        ),
        ActivationsState(hidden=(2,), data=Data(name="xor_quadrants")),
    ),
)
