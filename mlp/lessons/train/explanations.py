"""What each of the train page's views says of itself."""

from dataclasses import replace

from mlp.errors import N_
from mlp.lessons.train.backprop import DELTA_INK
from mlp.lessons.train.hidden_space import GRID_INK
from mlp.lessons.train.state import TrainState
from mlp.pictures import keys
from mlp.pictures.outcomes import TEST_INK, TRAINING_INK
from mlp.pictures.scene import Swatch
from mlp.views.explanations import Explanation

LOSSES = (
    Swatch(N_("the loss on the training rows"), "solid", TRAINING_INK),
    Swatch(N_("the loss on the test rows"), "dashed", TEST_INK),
)
PINNED = Swatch(N_("the pinned run, to compare with"), "solid", "faint")
ROWS = (
    Swatch(N_("a training row"), "point", TRAINING_INK),
    Swatch(N_("a test row, never trained on"), "hollow", TEST_INK),
)


def _plane(state: TrainState, with_test: bool = True) -> tuple[Swatch, ...]:
    """The key to the picture of the network's answers."""
    shape = state.data.shape
    if shape.classes == 2:
        return (*keys.CLASSES, *[keys.TEST_POINTS] * with_test, keys.ANSWER, keys.BOUNDARY)
    if shape.classes:
        each = Swatch(N_("a point: each class has its colour and shape"), "point", "class2")
        return (each, *[keys.TEST_POINTS] * with_test, keys.BOUNDARY)
    if shape.inputs == 1:
        return (*ROWS[: 1 + with_test], Swatch(N_("the network's answer"), "thick"))
    return (Swatch(N_("a point's target, and the answer behind it: low to high"), "scale"),)


def _losses(state: TrainState) -> tuple[Swatch, ...]:
    return (*LOSSES, PINNED) if state.shown_pin else LOSSES


def overview(state: TrainState) -> Explanation:
    return Explanation(
        notice=N_(
            "Training nudges every weight, epoch after epoch, to bring the network's answers "
            "closer to the data's points."
        ),
        question=N_(
            "The weights start at random. How well will training fit them to these points?"
        ),
        see=N_(
            "The data, on the left, goes through the network to give the answers on the right. "
            "Each small square is the same kind of map for one neuron. The chart follows the "
            "loss: one number for how wrong the answers are."
        ),
        to_try=N_(
            "Press ▶, or drag Epoch back to see any moment of the run. Pick other data, or change "
            "the neurons with − and +. The Data menu lets you draw your own points."
        ),
        why=N_(
            "Nobody could set all these weights by hand. Training needs only examples, and a loss "
            "to lower. Networks that read and speak are trained in the same way."
        ),
        key=(
            *_plane(state),
            *keys.EDGES,
            Swatch(N_("a neuron's output, or its bias dot: negative to positive"), "scale"),
            *_losses(state),
        ),
    )


_SCORES = Explanation(
    notice=N_(
        "Judge a network by its test rows, which it never trained on: if only the training loss "
        "falls, it is overfitting."
    ),
    question=N_("Will the network do as well on rows that it has never seen?"),
    see=N_(
        "The chart shows the loss at each epoch; each tick up multiplies it. Accuracy is the share "
        "of rows put in the right class. Each confusion matrix counts rows by true class and "
        "chosen class, so mistakes lie off its diagonal."
    ),
    to_try=N_(
        "Start from “Overfitting”, and drag Epoch to where the test loss is lowest. To compare "
        "two runs, pin one in the Method menu, and then change something."
    ),
    why=N_(
        "A large network can learn its examples by heart, noise and all. Only rows kept out of "
        "training can show that. Stopping early, fewer neurons and an L2 penalty all help."
    ),
)


def scores(state: TrainState) -> Explanation:
    if state.data.shape.classes:
        return replace(_SCORES, key=_losses(state))
    see = N_(
        "The chart shows the loss at each epoch; each tick up multiplies it. Here the loss is half "
        "the mean squared error, with the target scaled to a spread of 1. Beside it, each row's "
        "answer is set against its true value."
    )
    return replace(_SCORES, see=see, key=(*_losses(state), *ROWS))


def hidden_space(state: TrainState) -> Explanation:
    usual = Explanation(
        notice=N_(
            "Hidden layers move the points, and training tries to put them where the last "
            "layer's straight cuts part the classes."
        ),
        question=N_("The last layer is only linear. Where must the hidden layers put the points?"),
        see=N_(
            "On the left is the data, with a straight grid over it. Beside it are the same "
            "points and grid after one layer. There, each neuron's output is one direction."
        ),
        to_try=N_(
            "Press ▶, and follow the grid. Look after an earlier layer. Start from “Untangling” "
            "for a layer of three neurons, which can be seen whole."
        ),
        why=N_(
            "This is XOR's trick, found by training. The last layer is as simple as ever: the "
            "hidden layers redraw the data until a simple rule is enough."
        ),
        key=(*_plane(state, with_test=False), Swatch(N_("a line of the grid"), "thin", GRID_INK)),
    )
    if not state.setup.hidden:
        notice = N_(
            "With no hidden layer, nothing learns to move the points: the last layer must work "
            "with the inputs as they come."
        )
        see = N_(
            "On the left is the data, with a straight grid over it. Beside it are the same "
            "points and grid as the network is fed them. There, each scaled input is one direction."
        )
        to_try = N_("Add a hidden layer in the Network menu, or an extra input in the Data menu.")
        return replace(usual, notice=notice, see=see, to_try=to_try)
    if not state.data.shape.classes:
        notice = N_(
            "Hidden layers move the points, and training tries to line them up from the lowest "
            "target to the highest."
        )
        return replace(usual, notice=notice)
    return usual


def weights(state: TrainState) -> Explanation:
    return Explanation(
        notice=N_(
            "All that the network has learned is in numbers like these: its weights and biases."
        ),
        question=N_("What will happen to the answers if you change just one of these numbers?"),
        see=N_(
            "One layer's weights $W$ have a row for each of its inputs and a column for each "
            "neuron, and $b$ holds its biases. The diagram colours the same weights. Inputs are "
            "scaled first, by the training rows' mean and spread."
        ),
        to_try=N_(
            "Press ▶ to watch the numbers change. Drag one sideways and watch the answers. Then "
            "train some more, and see whether the damage is mended."
        ),
        why=N_(
            "No single number holds a rule that you could read: the answer comes from all of them "
            "together. To save a network is to save these numbers."
        ),
        key=(keys.CELLS, *keys.EDGES, *_plane(state)),
    )


BACKPROP = Explanation(
    notice=N_(
        "The error is passed back from the output, and each weight then takes a small step the "
        "way that lowers the loss."
    ),
    question=N_("The output misses its target. Which way should each weight move?"),
    see=N_(
        "One example goes through the network, and each circle holds an output $a$. A neuron's "
        "error signal $δ$ says how fast the loss $L$ grows with its sum $z$. A weight's gradient "
        "is its input times the $δ$ of its neuron."
    ),
    to_try=N_(
        "Check one $δ$ with a calculator: $y$ is the target, and $φ'$ is the activation's slope. "
        "Go back a layer. Point at a weight to find its edge."
    ),
    why=N_(
        "Trying each weight in turn would take a forward pass for each. Passing $δ$ back finds "
        "every gradient in one pass. The learning rate $η$ then sets the size of the step."
    ),
    key=(*keys.EDGES, Swatch(N_("a neuron's error signal $δ$"), "solid", DELTA_INK)),
)

RESTARTS = Explanation(
    notice=N_(
        "The same network is trained 100 times from new random weights, to show how much its end "
        "depends on its start."
    ),
    question=N_("The same network is trained from 100 random starts. How many will succeed?"),
    see=N_(
        "Each tile shows what one start answers after training, and ✗ marks one that failed. The "
        "bars count the starts by their score."
    ),
    to_try=N_(
        "Click a tile to open that very network. Change the hidden sizes, or switch on “Other "
        "widths too” to compare six of them."
    ),
    why=N_(
        "That good weights exist does not mean that training finds them. It only ever steps "
        "downhill, and can get stuck. Spare neurons give it more ways down."
    ),
    key=(
        Swatch(N_("a start's answers: low to high"), "scale"),
        keys.BOUNDARY,
        Swatch(N_("how many starts ended with this score"), "fill", TRAINING_INK),
    ),
)
