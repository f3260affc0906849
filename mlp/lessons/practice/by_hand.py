"""Questions with numbers small enough to work by hand: a forward pass, and a collapse."""

from functools import partial

import numpy as np

from mlp.arrays import Vector
from mlp.language import _
from mlp.lessons.practice.dice import Dice
from mlp.lessons.practice.question import Blank, Question, Slip, in_brackets
from mlp.lessons.practice.reading import A_MATRIX, A_NUMBER, TWO_NUMBERS, read_numbers
from mlp.network import Network
from mlp.notation import tex
from mlp.pictures.scene import Formula
from mlp.sizes import count_params
from mlp.theory.collapse import collapse

WHOLE = (-3, -2, -1, 1, 2, 3)
HALVES = (-1.5, -1, -0.5, 0.5, 1, 1.5, 2)


def forward(dice: Dice) -> Question:
    while True:  # until ReLU stops one neuron and passes the other
        x = np.array(dice.distinct(HALVES, 2))
        parameters = dice.distinct(WHOLE, 4) + dice.picks(WHOLE, 2) + dice.picks(HALVES, 3)
        network = Network.from_parameters([2, 2, 1], parameters, "relu", "linear")
        hidden, output = network.trace(x)
        if hidden.z.min() < 0 < hidden.z.max():
            break
    (W1, W2), (b1, b2) = network.weights, network.biases
    z, h, y = hidden.z[0], hidden.a[0], output.a[0, 0]
    slips = [(y - b2, _("You forgot the output's bias, $b^(2)$.")), *slips_at(2, network, x)]
    return Question(
        _(
            "Work out the hidden layer's outputs $h = ReLU(x W^(1) + b^(1))$, and then the "
            "network's output $ŷ = h W^(2) + b^(2)$."
        ),
        [
            Blank(
                _("$h$, two numbers"),
                partial(read_numbers, 2),
                h,
                slips_at(1, network, x),
                TWO_NUMBERS,
            ),
            Blank(tex("ŷ"), partial(read_numbers, 1), y, slips, A_NUMBER),
        ],
        network.sizes,
        [
            Formula(f"z = {in_brackets(z - b1)} + {in_brackets(b1)} = {in_brackets(z)}"),
            Formula(rf"h = \text{{ReLU}}(z) = {in_brackets(h)}"),
            Formula(rf"\hat y = {in_brackets(h)} {in_brackets(W2)} {b2[0]:+g} = {{{y:zg}}}"),
        ],
        _(
            "Each neuron multiplies $x$ by its column of $W$ and adds its bias. ReLU turns a "
            "negative sum into 0."
        ),
        (
            "architecture",
            lambda state: state.with_network(network).but(
                tab="forward", rows=1, row=0, input_edits=tuple(enumerate(x.tolist()))
            ),
        ),
        network,
        {"x": x, "W1": W1, "b1": b1, "W2": W2, "b2": b2},
    )


def slips_at(layer: int, network: Network, x: Vector) -> list[Slip]:
    """What this layer of a 2-2-1 network gives, after each common mistake."""
    Ws, bs, hidden, output = network.weights, network.biases, network.hidden, network.output
    mistaken = [
        (Network(Ws, bs, "linear", output), _("You forgot the hidden layer's activation.")),
        (Network(Ws, [0 * b for b in bs], hidden, output), _("You forgot the biases.")),
        (
            Network([Ws[0].T, Ws[1]], bs, hidden, output),
            _("You used $W^(1)$ transposed. Here each neuron has a column of it, not a row."),
        ),
    ]
    return [(wrong.trace(x)[layer - 1].a, reason) for wrong, reason in mistaken]


def collapsed(dice: Dice) -> Question:
    sizes = [2, 2, 2]
    while True:  # until the order of the product matters
        parameters = dice.picks(WHOLE, count_params(sizes))
        network = Network.from_parameters(sizes, parameters, "linear", "linear")
        (W1, W2), (b1, b2), (W, b) = network.weights, network.biases, collapse(network)
        if not np.array_equal(W, W2 @ W1):
            break
    W_slips: list[Slip] = [
        (W2 @ W1, _("That is $W^(2) W^(1)$. $X$ meets $W^(1)$ first, so $W^(1)$ comes first.")),
        (W.T, _("That is transposed: type the first row, then the second.")),
        (
            W1 * W2,
            _(
                "You multiplied cell by cell. Each cell is a row of $W^(1)$ times a column of "
                "$W^(2)$."
            ),
        ),
        (W1 + W2, _("You added the matrices, but one layer after another multiplies them.")),
    ]
    b_slips: list[Slip] = [
        (
            b1 + b2,
            _(
                "$b^(1)$ passes through the second layer, so multiply it by $W^(2)$ before adding "
                "$b^(2)$."
            ),
        ),
        (b - b2, _("You forgot the output's bias, $b^(2)$.")),
        (b2, _("You forgot $b^(1)$, which reaches the output through $W^(2)$.")),
        (W2 @ b1 + b2, _("You used $W^(2)$ transposed: $b^(1)$ is a row, so it is $b^(1) W^(2)$.")),
    ]
    return Question(
        _(
            "These layers have no activations, so $(X W^(1) + b^(1)) W^(2) + b^(2)$ is one "
            "layer, $X W + b$. Find $W$ and $b$."
        ),
        [
            Blank(_("$W$, row by row"), partial(read_numbers, 4), W, W_slips, A_MATRIX),
            Blank(_("$b$, two numbers"), partial(read_numbers, 2), b, b_slips, TWO_NUMBERS),
        ],
        sizes,
        [
            Formula(f"W = {in_brackets(W1)} {in_brackets(W2)} = {in_brackets(W)}"),
            Formula(f"b^{{(1)}} W^{{(2)}} = {in_brackets(b - b2)}"),
            Formula(f"b = {in_brackets(b - b2)} + {in_brackets(b2)} = {in_brackets(b)}"),
        ],
        _("Multiply out the brackets: $W = W^(1) W^(2)$ and $b = b^(1) W^(2) + b^(2)$."),
        ("collapse", lambda state: state.with_network(network).but(tab="merge")),
        network,
        {"W1": W1, "b1": b1, "W2": W2, "b2": b2},
    )
