"""One step of gradient descent, for a network of one weight."""

from functools import partial

import numpy as np

from mlp.arrays import Array
from mlp.gradients import backpropagate
from mlp.language import _
from mlp.lessons.practice.dice import Dice
from mlp.lessons.practice.question import Blank, Question, Slip, factor, written
from mlp.lessons.practice.reading import A_NUMBER, read_numbers
from mlp.losses import mean_loss
from mlp.network import Network
from mlp.notation import tex
from mlp.pictures.scales import axis
from mlp.pictures.scene import Formula, Label, Line, Mark, Plot, Points, Swatch
from mlp.pictures.strokes import pairs
from mlp.training import train

NEURON = Network([[[0]]], [[0]], output="linear")
WEIGHTS = (-2, -1, -0.5, 0.5, 1, 1.5, 2, 3)
# Some of these overshoot the bottom, but each lowers the loss.
INPUTS_AND_RATES = ((2, 0.1), (2, 0.2), (2, 0.4), (-2, 0.1), (-2, 0.3), (3, 0.1), (3, 0.2))


def step(dice: Dice) -> Question:
    while True:  # until the error is small, but not 0
        (x, rate), w, y = dice.pick(INPUTS_AND_RATES), dice.pick(WEIGHTS), dice.pick(range(-4, 7))
        if 1 <= abs(w * x - y) <= 5:
            break
    network, error = NEURON.with_parameters([w, 0]), w * x - y
    found = backpropagate(network, [[x]], [y])
    slope, loss = found.weights[0].item(), found.loss.item()
    stepped = train(network, [[x]], [y], 1, "sgd", rate, dtype=np.float64).network
    new = round(stepped.weights[0].item(), 9)
    slope_slips: list[Slip] = [
        (-slope, _("The sign is wrong: the error is $ŷ - y$, the output less the target.")),
        (error, _("That is the error $ŷ - y$. Multiply it by the input $x$.")),
        (loss, _("That is the loss, the curve's height. The gradient is its slope.")),
        (error * w, _("You multiplied the error by the weight. Multiply it by the input $x$.")),
        ((w - y) * x, _("You used $w$ as the output, but the output is $ŷ = w x$.")),
    ]
    step_slips: list[Slip] = [
        (w + rate * slope, _("That step goes uphill. Subtract $η$ times the gradient.")),
        (w - slope, _("You forgot the rate: multiply the gradient by $η$ first.")),
        (-rate * slope, _("That is the change in $w$. Add it to the old $w$.")),
        (rate * (w - slope), _("The rate multiplies only the gradient, and not $w$.")),
        (w - rate * loss, _("You stepped by the loss. A step uses its slope, the gradient.")),
        (w - rate * error, _("You stepped by the error. The gradient is the error times $x$.")),
    ]
    read = partial(read_numbers, 1)
    return Question(
        _(
            "A neuron with no bias gives $ŷ = w x$. Its loss is $L = ½(ŷ - y)^2$, whose gradient "
            "is $(ŷ - y) x$. For $x = {x}$ and $y = {y}$, take one step of gradient "
            "descent from $w = {w}$, at the rate $η = {rate}$.",
            x=written(x),
            y=written(y),
            w=written(w),
            rate=written(rate),
        ),
        [
            Blank(_("The gradient $∂L/∂w$"), read, slope, slope_slips),
            Blank(_("$w$ after the step"), read, new, step_slips, A_NUMBER),
        ],
        network.sizes,
        [
            Formula(rf"\hat y = {factor(w)} \times {factor(x)} = {{{w * x:zg}}}"),
            Formula(rf"∂L/∂w = ({w * x:zg} - {factor(y)}) \times {factor(x)} = {{{slope:g}}}"),
            Formula(
                rf"w - η \, ∂L/∂w = {{{w:g}}} - {rate:g} \times {factor(slope)} = {{{new:zg}}}"
            ),
        ],
        _("A step goes against the slope. This one passes the bottom, but the loss still falls.")
        if (new * x - y) * error < 0
        else _("A step goes against the slope, so the loss falls."),
        ("descent", lambda state: state.but(piece="step")),
        given={"numbers": np.array([x, y, w, rate])},
        picture=partial(_loss_curve, x, y, w, slope, new),
        fits_lesson=False,
    )


def _loss_curve(
    x: float, y: float, w: float, slope: float, new: float, solved: bool, height: float
) -> Plot:
    def on_curve(weights: Array) -> Array:
        networks = NEURON.with_parameters(pairs(weights, np.zeros(1)))
        return pairs(weights, mean_loss(networks, [[x]], [y]))

    bottom, distance = y / x, abs(w - y / x)
    curve = on_curve(bottom + distance * np.linspace(-1.5, 1.5, 61))
    start, end = on_curve(np.array([w, new]))
    tangent = start + 0.4 * distance * np.outer([-1, 1], [1, slope])
    marks: list[Mark] = [
        Line(curve),
        Line(tangent, "dashed", ink="class4"),
        Points([start], "dot", size=2),
        Label(start * [1, 1.2], tex(f"w = {w:g}"), "left" if w > bottom else "right"),
    ]
    legend = [Swatch(_("loss")), Swatch(_("its slope at $w$"), "dashed", "class4")]
    if solved:
        marks += [
            Line([start, end], "thick", ink="class2"),
            Points([end], "dot", size=2, ink="class2"),
            Label(end, written(new), "below", gap=0.7, ink="class2", strong=True),
        ]
        legend.append(Swatch(_("the step"), "thick", "class2"))
    top = curve[0, 1]
    return Plot(
        marks,
        axis((curve[0, 0], curve[-1, 0]), _("weight $w$")),
        axis((-0.16 * top, top), _("loss $L$")),
        name=_("The loss at each weight"),
        legend=legend,
        summary=_("The loss is a bowl over the weight, with a tangent where the step starts."),
        height=height,
    )
