"""A bar for each hidden layer, on a scale of powers of ten."""

from collections.abc import Sequence

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.notation import tex
from mlp.pictures.scene import Axis, Line, Mark, Pen, Plot, Swatch
from mlp.pictures.strokes import pairs

BAR = np.array([-0.4, -0.4, 0.4, 0.4])  # the corners of a bar, about its layer's number


def layer_chart(
    sizes: Array, ink: str, powers: range, layers: int, title: str, label: str, height: float,
    guides: Sequence[tuple[str, Pen, Array]] = (), main: bool = False,
) -> Plot:  # fmt: skip
    """`sizes` is (frames, layers), with NaN for a layer that a frame lacks. So is each guide's."""
    low, high = powers[0], powers[-1]

    def heights(values: Array) -> Array:
        return np.asarray(np.log10(np.clip(values, 10.0**low, 10.0**high)))

    tops, places = heights(sizes)[..., np.newaxis], np.arange(1, sizes.shape[1] + 1)
    corners = pairs(places[:, np.newaxis] + BAR, low + (tops - low) * [0, 1, 1, 0])
    lids = corners * np.array([[np.nan], [1], [1], [np.nan]])
    marks: list[Mark] = [
        Line(corners.reshape(len(sizes), -1, 2), "fill", ink=ink, answer=True),
        Line(lids.reshape(len(sizes), -1, 2), "thick", ink=ink, answer=True),
        *(Line(pairs(places, heights(values)), pen, answer=True) for name, pen, values in guides),
    ]
    ticks = sorted({1, *range(5, layers + 1, 5)}) if layers > 6 else range(1, layers + 1)
    return Plot(
        marks,
        Axis((0.4, layers + 0.6), _("hidden layer"), [(k, str(k)) for k in ticks]),
        Axis(
            (low, high + 0.02 * (high - low)),
            label,
            [(k, tex(f"10^{k}") if k else "1") for k in powers],
        ),
        title=title,
        legend=[Swatch(_("this network"), "thick", ink), *(Swatch(*one[:2]) for one in guides)],
        shows_legend=bool(guides),
        summary=title,
        height=height,
        main=main,
    )
