"""Questions on the two big ideas. Each has a choice, and a number that shows it was understood."""

from functools import cache, partial
from itertools import product

import numpy as np

from mlp.datasets import CORNERS
from mlp.language import _
from mlp.lessons.practice.by_hand import slips_at
from mlp.lessons.practice.dice import Dice
from mlp.lessons.practice.question import (
    Blank,
    Choice,
    Option,
    Question,
    Slip,
    in_brackets,
    maths,
    product_of_shapes,
)
from mlp.lessons.practice.reading import A_SHAPE, TWO_NUMBERS, read_numbers, read_shapes
from mlp.network import Network
from mlp.notation import tex
from mlp.pictures.scene import Formula
from mlp.sizes import weight_shapes
from mlp.states.typed import write_sizes
from mlp.theory.collapse import collapse

# A step neuron's two weights and its bias.
OR, AND, NOR, NAND = (2, 2, -1), (2, 2, -3), (-2, -2, 1), (-2, -2, 3)
ONLY_FIRST, ONLY_SECOND = (2, -2, -1), (-2, 2, -1)
XOR_FROM = (  # two hidden neurons, and the output
    (OR, NAND, AND),
    (NAND, OR, AND),
    (OR, AND, ONLY_FIRST),
    (AND, OR, ONLY_SECOND),
    (NOR, AND, NOR),
    (NAND, NOR, ONLY_FIRST),
    (ONLY_FIRST, ONLY_SECOND, OR),
)


def linear(dice: Dice) -> Question:
    layers = dice.classic_or(10, dice.pick(range(3, 11)))
    inputs, outputs = dice.distinct(range(1, 5), 2)
    sizes = [inputs, *dice.picks(range(2, 5), layers - 1), outputs]
    shape = collapse(Network.random(sizes, "linear", "linear"))[0].shape
    options = {
        "one": Option(_("Only what one linear layer can")),
        "curves": Option(
            _("Curves, which bend more with each layer"),
            _("A linear function of a linear function is still linear: nothing bends."),
        ),
        "any": Option(
            _("Any continuous function"), _("That needs an activation that is not linear.")
        ),
        "pieces": Option(
            _("Straight pieces joined at corners"),
            _("Corners come from ReLU, and this network has no activations."),
        ),
    }
    slips: list[Slip] = [
        (shape[::-1], _("That is transposed: the product has a row for each input.")),
        (sizes[:2], _("That is the first $W$ alone. The product runs on to the output.")),
        (sizes[-2:], _("That is the last $W$ alone. The product starts at the input.")),
    ]
    chain = tex(f"W^(1) ⋯ W^({layers})")
    return Question(
        _(
            "This {sizes} network has {layers} layers, each $X W + b$, and no activations.",
            sizes=write_sizes(sizes),
            layers=layers,
        ),
        [
            Choice.shuffled(dice, _("What can it compute?"), options),
            Blank(_("Shape of {product}", product=chain), read_shapes, shape, slips, A_SHAPE),
        ],
        sizes,
        [maths("(X W^(1)) W^(2) = X (W^(1) W^(2))"), product_of_shapes("W", *weight_shapes(sizes))],
        _(
            "The matrices multiply into one, so any number of linear layers does only what one "
            "does."
        ),
        ("collapse", lambda state: state.but(sizes=tuple(sizes))),
    )


def xor(dice: Dice) -> Question:
    *hidden, output = dice.pick(XOR_FROM)
    point, scale = dice.pick(range(1, 4)), dice.pick(range(1, 4))
    neurons = scale * np.array(hidden)
    if dice.redraws:  # with weights of equal size, most mistakes give the right h
        neurons = np.array([dice.pick(_neurons_like(gate)) for gate in hidden])
    first, last = neurons.T, np.transpose([output])  # W, then b as a last row
    network = Network([first[:2], last[:2]], [first[2], last[2]], "step", "step")
    x, signals = CORNERS[point], network.trace(CORNERS)[0]
    z, h, b1 = signals.z[point], signals.a[point], network.biases[0]
    options = {
        "moves": Option(_("It moves the points until one line parts them")),
        "curve": Option(
            _("It lets the output neuron draw a curve over $h$"),
            _("The output is one neuron, so over $h$ it still draws one straight line."),
        ),
        "stores": Option(
            _("It stores each of the four rows in a neuron"),
            _("There are four rows but only two hidden neurons, and each draws a line."),
        ),
        "faster": Option(
            _("It only makes training faster"),
            _("Without it no weights solve XOR, however long you train."),
        ),
    }
    moves = [
        "({:g}, {:g}) → ({:g}, {:g})".format(*before, *after)
        for before, after in zip(CORNERS, signals.a, strict=True)
    ]
    return Question(
        _(
            "This network solves XOR. Its hidden layer is $h = step(x W^(1) + b^(1))$, where step "
            "gives 1 above 0, and otherwise 0."
        ),
        [
            Choice.shuffled(dice, _("What does the hidden layer do?"), options),
            Blank(
                _("$h$ for this $x$, two numbers"),
                partial(read_numbers, 2),
                h,
                slips_at(1, network, x),
                TWO_NUMBERS,
            ),
        ],
        network.sizes,
        [
            Formula(
                rf"h = \text{{step}}({in_brackets(z - b1)} + {in_brackets(b1)}) = {in_brackets(h)}"
            ),
            maths(f"x → h:  {';  '.join(moves[:2])}"),
            maths(f"x → h:  {';  '.join(moves[2:])}"),
        ],
        _("The hidden layer gives the four points new coordinates, where one line is enough."),
        ("xor", lambda state: state.but(point=point).with_network(network)),
        network,
        {"x": x, "W1": network.weights[0], "b1": b1},
    )


@cache
def _neurons_like(gate: tuple[int, int, int]) -> list[list[int]]:
    """Every neuron in small whole numbers that is on at the same corners, and never exactly 0."""
    neurons = np.array(list(product(range(-5, 6), repeat=3)))
    corners = np.column_stack([CORNERS, np.ones(4)])  # the 1 meets the bias
    agree = np.sign(neurons @ corners.T) == np.sign(corners @ gate)
    return list(neurons[agree.all(axis=1)].tolist())
