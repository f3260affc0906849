"""Guided steps for the train page."""

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.train.presets import PRESETS
from mlp.lessons.train.state import TrainState
from mlp.pictures.numbers import percent
from mlp.runs.plan_runs import timeline_of
from mlp.runs.scores import Score
from mlp.views.lesson import Step

UNDERFIT, OVERFIT, DIVERGE = (PRESETS[name][1] for name in ("underfit", "overfit", "diverge"))


def _scores(state: TrainState) -> tuple[Score, Score]:
    """On the training rows and on the test rows, at the epoch on screen."""
    run = timeline_of(state.setup.plan(state.data.task(), state.epoch))
    frame = run.index(state.epoch)
    return run.training.at(frame), run.test.at(frame)


def _other_data(state: TrainState, given: TrainState) -> str:
    same = state.data.model_copy(update={"extras": ()}) == given.data
    return (
        ""
        if same
        else _("This task is on the data that it began with. Undo, or step back and on again.")
    )


def fits_the_circle(state: TrainState) -> str:
    if wrong := _other_data(state, UNDERFIT):
        return wrong
    accuracy = _scores(state)[1].accuracy
    return (
        ""
        if accuracy >= 0.95
        else _("The test accuracy is {percent}.", percent=percent(float(accuracy), 0.95))
    )


def generalises(state: TrainState) -> str:
    if wrong := _other_data(state, OVERFIT):
        return wrong
    loss = _scores(state)[1].loss
    return "" if loss < 0.35 else _("The test loss is {loss}.", loss=f"{loss:.3g}")


def descends(state: TrainState) -> str:
    if wrong := _other_data(state, DIVERGE):
        return wrong
    loss = _scores(state)[0].loss
    return "" if loss < 0.3 else _("The training loss is {loss}.", loss=f"{loss:.3g}")


STEPS = (
    Step(
        "try",
        N_(
            "Two neurons underfit the circle. Reach 95% test accuracy, with more neurons or with "
            "extra inputs such as x²."
        ),
        UNDERFIT,
        fits_the_circle,
    ),
    Step(
        "try",
        N_(
            "More neurons cost time, and can learn the noise. Bring the test loss below 0.35: "
            "rewind the run, shrink the network, or use L2."
        ),
        OVERFIT,
        generalises,
    ),
    Step(
        "try",
        N_(
            "With too high a rate each step overshoots, until the numbers overflow. Bring the "
            "training loss below 0.3."
        ),
        DIVERGE,
        descends,
    ),
    Step(
        "see",
        N_(
            "This is one such step. The error goes back along the weights, and each weight moves "
            "against its input × δ."
        ),
        TrainState(tab="backprop"),
    ),
    Step(
        "predict",
        N_(
            "A 2-2-1 network can represent XOR. From how many of 100 random starts will training "
            "find it?"
        ),
        PRESETS["restarts"][1],
    ),
    Step(
        "see",
        N_("Many starts stall. A spare neuron or two makes a solution far easier to find."),
        PRESETS["restarts"][1],
    ),
)
