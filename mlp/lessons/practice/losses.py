"""A loss by hand: the squared error and the cross-entropy of the same three outputs."""

from functools import partial

import numpy as np

from mlp.arrays import Vector
from mlp.language import _
from mlp.lessons.practice.dice import Dice
from mlp.lessons.practice.question import Blank, Question, Slip, maths, written
from mlp.lessons.practice.reading import read_numbers
from mlp.losses import mean_loss
from mlp.network import Network
from mlp.notation import tex
from mlp.pictures.numbers import number
from mlp.pictures.scene import Axis, Formula, Label, Line, Mark, Plot, Points, Swatch, Tabular, Text
from mlp.pictures.strokes import joined, pairs

ROWS = 3
TENTHS = (0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9)
SIGMOID = Network([[[1]]], [[0]], output="sigmoid")
ROUNDED = 0.0101  # the logarithms are given to two decimals, and so is the answer


def loss(dice: Dice) -> Question:
    while True:  # until the squared error is short, and the given logarithms are good enough
        y = np.array(dice.distinct((0, 0, 1, 1), ROWS))
        outputs = np.array(dice.distinct(TENTHS, ROWS))
        X = np.log(outputs / (1 - outputs))[:, np.newaxis]  # what a sigmoid turns into these
        squared = float(mean_loss(SIGMOID, X, y, "squared_error"))
        entropy = float(mean_loss(SIGMOID, X, y, "cross_entropy"))
        for_target = np.where(y, outputs, 1 - outputs)
        surprises = -np.log(for_target).round(2)
        is_short = abs(squared - round(squared, 3)) < 1e-12
        if is_short and number(surprises.mean()) == number(entropy):
            break
    errors, read = outputs - y, partial(read_numbers, 1)
    squares = " + ".join(f"{error**2:g}" for error in errors)
    logs = " + ".join(map(number, surprises))
    return Question(
        _(
            "A network gives the output $ŷ$ for three rows with targets $y$. Find its two losses, "
            "each a mean over the rows. A row's squared error is $½(ŷ - y)^2$. Its cross-entropy "
            "is $-ln ŷ$ if $y = 1$, and $-ln(1 - ŷ)$ if $y = 0$."
        ),
        [
            Blank(
                _("Squared error"), read, round(squared, 3), _squared_slips(errors), "0.123", 0.0006
            ),
            Blank(
                _("Cross-entropy, to two decimals"),
                read,
                round(entropy, 2),
                _entropy_slips(y, outputs, surprises),
                within=ROUNDED,
            ),
        ],
        SIGMOID.sizes,
        [
            maths(f"ŷ - y:  {',  '.join(map(written, errors))}"),
            Formula(
                rf"\text{{(a)}}\quad L = \dfrac12 \times \dfrac{{{squares}}}{{3}} = {squared:g}"
            ),
            Formula(rf"\text{{(b)}}\quad L = \dfrac{{{logs}}}{{3}} \approx {number(entropy)}"),
        ],
        _("Both grow with the error, but cross-entropy has no limit for a confident mistake."),
        ("descent", lambda state: state.but(tab="entropy")),
        given={"y": y, "outputs": outputs},
        picture=partial(_errors, y, outputs),
        table=_table(y, outputs),
        fits_lesson=False,
    )


def _squared_slips(errors: Vector) -> list[Slip]:
    total = np.sum(errors**2)
    return [
        (total / ROWS, _("You forgot the ½.")),
        (total / 2, _("That is the sum over the rows. Divide by 3 for their mean.")),
        (total, _("That is the sum of the squares. Halve it, and divide by the 3 rows.")),
        (np.abs(errors).mean() / 2, _("You forgot to square the errors.")),
        (errors.mean() / 2, _("Square each error, or those above and below will cancel.")),
        (errors.sum() ** 2 / ROWS / 2, _("Square each error before you add them, not after.")),
    ]


def _entropy_slips(y: Vector, outputs: Vector, surprises: Vector) -> list[Slip]:
    if_1, if_0 = -np.log(outputs).round(2), -np.log(1 - outputs).round(2)
    return [
        (-surprises.mean(), _("You forgot the minus sign. A loss is never negative.")),
        (surprises.sum(), _("That is the sum over the rows. Divide by 3 for their mean.")),
        (surprises.mean() / 2, _("Only the squared error has a ½.")),
        (if_1.mean(), _("You used $ln ŷ$ in every row. Where $y = 0$, use $ln(1 - ŷ)$.")),
        ((y * if_1).mean(), _("You left out the rows where $y = 0$. They count too.")),
        (
            np.where(y, if_0, if_1).mean(),
            _("You swapped the two cases: $ln ŷ$ is for the rows where $y = 1$."),
        ),
    ]


def _table(y: Vector, outputs: Vector) -> Tabular:
    heading = [Text(_("row")), *map(maths, ("y", "ŷ", "ln ŷ", "ln(1 - ŷ)"))]
    rows = [
        [str(row), str(target), written(a), number(np.log(a)), number(np.log(1 - a))]
        for row, (target, a) in enumerate(zip(y, outputs, strict=True), 1)
    ]
    return Tabular([heading, *([Text(words, "maths") for words in row] for row in rows)])


def _errors(y: Vector, outputs: Vector, solved: bool, height: float) -> Plot:
    rows = np.arange(1, ROWS + 1)
    targets, given = pairs(rows, y), pairs(rows, outputs)
    marks: list[Mark] = [
        Line(joined(list(np.stack([targets, given], axis=1))), "thick", ink="bad"),
        Points(targets, "ring", size=1.2),
        Points(given, "dot", size=2),
        *(Label(at, tex(f"ŷ = {at[1]:g}"), "right", gap=0.8) for at in given),
    ]
    return Plot(
        marks,
        Axis((0.6, ROWS + 0.8), _("row"), [(row, str(row)) for row in rows.tolist()]),
        Axis((-0.1, 1.1), _("output"), [(0, "0"), (0.5, "0.5"), (1, "1")]),
        name=_("Outputs and their targets"),
        legend=[Swatch(_("target $y$"), "ring"), Swatch(_("error"), "thick", "bad")],
        summary=_("Each row's output, joined to its target by a line as long as its error."),
        height=height,
    )
