"""The function to approximate: typed, drawn or from the gallery, with the set K that it is on."""

from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from mlp.arrays import Matrix, as_numbers
from mlp.errors import N_, Problem
from mlp.lessons.approximate.formulas import Formula, input_names
from mlp.lessons.approximate.formulas.intervals import read_interval
from mlp.states.base import Recipe
from mlp.theory import norms

FURTHEST_END, NARROWEST_K, LARGEST_VALUE = 1e6, 1e-3, 1e12
DRAWN_POINTS, DRAWN_LIMIT = 101, 1.5
MOST_STROKE_POINTS = 10_000

End = Annotated[float, Field(ge=-FURTHEST_END, le=FURTHEST_END)]
Height = Annotated[float, Field(ge=-DRAWN_LIMIT, le=DRAWN_LIMIT)]


class Target(Recipe):
    """A formula for each output, or else a drawing. With two inputs, K is a square."""

    formulas: Annotated[tuple[str, ...], Field(max_length=2)]
    variables: Literal["x", "xy", "t"] = "x"
    low: End = -1
    high: End = 1
    drawing: Annotated[tuple[Height, ...], Field(max_length=DRAWN_POINTS)] = ()  # evenly along K

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.high - self.low < NARROWEST_K * (1 - 1e-6):
            raise Problem(
                "K must run from a smaller number to a larger, at least {least} apart.",
                least=NARROWEST_K,
            )
        is_drawn = (self.variables, self.formulas, len(self.drawing)) == ("x", (), DRAWN_POINTS)
        outputs = 2 if self.variables == "t" else 1
        if not is_drawn and (self.drawing or len(self.formulas) != outputs):
            raise Problem("A function needs one formula for each output, or else a drawing.")
        for text in self.formulas:
            _read(text, self.variables)
        return self

    def __call__(self, X: Matrix) -> Matrix:
        """Return f, (rows, outputs), with NaN where it has no value."""
        if self.drawing:
            return np.interp(X, self._drawn_places, self.drawing, np.nan, np.nan)
        Y = np.column_stack([_read(text, self.variables)(X) for text in self.formulas])
        return np.where(np.isfinite(Y), Y, np.nan)

    @property
    def box(self) -> norms.Box:
        return [(self.low, self.high)] * len(self.variables)

    @property
    def interval(self) -> str:
        return f"[{self.low:z.10g}, {self.high:z.10g}]"

    @property
    def latex(self) -> str:
        typeset = r",\ ".join(_read(text, self.variables).latex for text in self.formulas)
        value = rf"\left({typeset}\right)" if len(self.formulas) > 1 else typeset
        return f"f({', '.join(input_names(self.variables, 'x_'))}) = {value}"

    def require_finite(self) -> None:
        """This is not part of validation, so that f and K can be changed in either order."""
        for text in self.formulas:
            _read(text, self.variables).require_finite(self.box)
        if np.abs(self(norms.grids(self.box)[1])).max() > LARGEST_VALUE:
            raise Problem(
                "The function passes ±{most} on K. Choose a narrower K, or scale the function "
                "down.",
                most=f"{LARGEST_VALUE:g}",
            )

    def typed(self, text: str, output: int = 0) -> Self:
        formulas = (*self.formulas[:output], text, *self.formulas[output + 1 :])
        return self.but(formulas=formulas, drawing=())

    def on(self, text: str) -> Self:
        low, high = read_interval(text)
        return self.but(low=low, high=high)

    def drawn_over(self, stroke: Any) -> Self:
        """Replace the part of the drawing that a stroke covers. Where it doubles back, the later
        pass wins, so the result is always a function."""
        points = as_numbers(stroke, "stroke")
        if not self.drawing or points.shape[1:] != (2,) or len(points) > MOST_STROKE_POINTS:
            raise Problem("That stroke cannot be used. Draw a shorter one across the picture.")
        places, heights = self._drawn_places, np.array(self.drawing)
        for start, end in pairwise(points.tolist()):
            (left, y_left), (right, y_right) = sorted([start, end])
            covered = (left <= places) & (places <= right)
            heights[covered] = np.interp(places[covered], [left, right], [y_left, y_right])
        return self.but(drawing=tuple(heights.clip(-DRAWN_LIMIT, DRAWN_LIMIT).round(3).tolist()))

    @property
    def _drawn_places(self) -> Matrix:
        return np.linspace(self.low, self.high, DRAWN_POINTS)


_read = lru_cache(maxsize=512)(Formula.read)

CURVES = {
    "kinked": (N_("A wave with a kink"), Target(formulas=("sin(2πx) + |x|",))),
    "wave": (N_("A wave"), Target(formulas=("sin(2πx)",))),
    "runge": (N_("Runge's bell"), Target(formulas=("1/(1 + 25x^2)",))),
    "corner": (N_("A corner"), Target(formulas=("|x|",))),
    "parabola": (N_("A parabola"), Target(formulas=("x^2",), low=-3, high=3)),
    "spring": (N_("A damped spring"), Target(formulas=("e^-x cos(7x)",), low=0, high=4)),
    "chirp": (N_("A quickening wave"), Target(formulas=("sin(x^2)",), low=0, high=6)),
    "stairs": (N_("Stairs, with jumps"), Target(formulas=("floor(x)",), low=0.5, high=3.5)),
    "drawn": (N_("Draw your own"), Target(formulas=(), drawing=(0,) * DRAWN_POINTS)),
}
SURFACES = {  # links hold these as x and y, and the page shows them as x0 and x1
    "hills": (N_("Hills and dales"), Target(formulas=("sin(πx) cos(πy)",), variables="xy")),
    "peak": (N_("A peak"), Target(formulas=("e^(-4(x^2 + y^2))",), variables="xy")),
    "saddle": (N_("A saddle"), Target(formulas=("x y",), variables="xy")),
    "cone": (N_("A cone"), Target(formulas=("sqrt(x^2 + y^2)",), variables="xy")),
}


def _path(across: str, up: str) -> Target:
    return Target(formulas=(across, up), variables="t", low=0, high=1)


PATHS = {
    "eight": (N_("A figure of eight"), _path("sin(2πt)", "sin(4πt)")),
    "circle": (N_("A circle"), _path("cos(2πt)", "sin(2πt)")),
    "spiral": (N_("A spiral"), _path("t cos(6πt)", "t sin(6πt)")),
    "flower": (N_("A flower"), _path("cos(5πt) cos(πt)", "cos(5πt) sin(πt)")),
}
GALLERIES = {"x": CURVES, "xy": SURFACES, "t": PATHS}
