"""Guided steps for the train page."""

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.train.presets import PRESETS, trained
from mlp.lessons.train.state import TrainState
from mlp.pictures.numbers import number, percent
from mlp.runs.data import Data
from mlp.runs.plan_runs import timeline_of
from mlp.runs.scores import Score
from mlp.views.lesson import Step

UNDERFIT, OVERFIT, DIVERGE = (PRESETS[name][1] for name in ("underfit", "overfit", "diverge"))
UNTRAINED = trained(Data(), (4,)).but(epoch=0)


def _scores(state: TrainState) -> tuple[Score, Score]:
    """On the training rows and on the test rows, at the epoch on screen."""
    run = timeline_of(state.setup.plan(state.data.task(), state.epoch))
    frame = run.index(state.epoch)
    return run.training.at(frame), run.validation.at(frame)


def _other_data(state: TrainState, given: TrainState) -> str:
    same = state.data.model_copy(update={"extras": ()}) == given.data
    return (
        ""
        if same
        else _("This task is on the data that it began with. Undo, or step back and on again.")
    )


def has_played(state: TrainState) -> str:
    is_at_end = state.epoch is None and state.setup.segments
    return "" if is_at_end else _("The run has not reached its last epoch.")


def has_learned(state: TrainState) -> str:
    return _other_data(state, UNTRAINED) or _loss_below(state, 0.1)


def _loss_below(state: TrainState, most: float) -> str:
    loss = _scores(state)[0].loss
    return "" if loss < most else _("The training loss is {loss}.", loss=number(float(loss), 3))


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
    return "" if loss < 0.35 else _("The test loss is {loss}.", loss=number(float(loss), 3))


def descends(state: TrainState) -> str:
    return _other_data(state, DIVERGE) or _loss_below(state, 0.3)


STEPS = (
    Step(
        "try",
        N_(
            "A network starts with random weights, so it only guesses. Training improves them from "
            "examples: these points, of two classes. Press ▶ and watch to the end."
        ),
        UNTRAINED,
        has_played,
    ),
    Step(
        "try",
        N_(
            "The loss is one number for how wrong the answers are. Each epoch goes through the "
            "points once, and nudges every weight to lower it. Drag Epoch until the loss is below "
            "0.1."
        ),
        UNTRAINED,
        has_learned,
    ),
    Step(
        "try",
        N_(
            "The learning rate sets the size of each nudge. On this data, where a colour is a "
            "number, the rate is so high that the loss shoots up. Press “Try a tenth of the rate”."
        ),
        DIVERGE,
        descends,
    ),
    Step(
        "try",
        N_(
            "Hollow points are test rows: kept out of training, they show how the network does on "
            "new data. Two neurons are too few here. Press the round + until the test accuracy "
            "reaches 95%."
        ),
        UNDERFIT,
        fits_the_circle,
    ),
    Step(
        "try",
        N_(
            "This large network has learned its few points by heart, and fails on the test rows: "
            "it overfits. Drag Epoch back to where the test loss is below 0.35."
        ),
        OVERFIT,
        generalises,
    ),
    Step(
        "predict",
        N_(
            "You know that two hidden neurons can solve XOR. But can training find the weights? "
            "Guess how many of 100 random starts will succeed."
        ),
        PRESETS["restarts"][1],
    ),
    Step(
        "recap",
        N_(
            "Many starts get stuck, and spare neurons help. You have seen training lower the loss "
            "epoch by epoch, at a pace set by the learning rate, and test rows reveal overfitting. "
            "Can you now work out a network's shapes and answers yourself?"
        ),
        PRESETS["restarts"][1],
    ),
)
