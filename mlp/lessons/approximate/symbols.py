"""The lesson's symbols, each in the one colour that it has in every picture and formula."""

from mlp.errors import N_
from mlp.language import _
from mlp.notation import tex
from mlp.pictures.scene import Swatch

FIT_INK, BAND_INK, GAP_INK = "class3", "good", "bad"
NEURON_INKS = ("class6", "class4", "class5", "class8", "class9", "class2")

F_TILDE = rf"\textcolor{{{FIT_INK}}}{{\text{{{tex('f̃')}}}}}"  # as the glossary spells it
EPSILON = rf"\textcolor{{{BAND_INK}}}{{\varepsilon}}"

TARGET = Swatch(N_("target $f$"), "dashed")
NETWORK = Swatch(N_("network $f̃$"), "thick", FIT_INK)
BAND = Swatch(N_("allowed error $ε$"), "fill", BAND_INK)
GAP = Swatch(N_("largest error"), "solid", GAP_INK)
MEAN = Swatch(N_("mean"), "dotted")
ROOT_MEAN_SQUARE = Swatch(N_("root mean square"), "dashed", "class8")
SIGNS = (Swatch(N_("added"), "solid", "positive"), Swatch(N_("subtracted"), "solid", "negative"))


def legend(*swatches: Swatch) -> list[Swatch]:
    return [Swatch(_(swatch.words), swatch.look, swatch.ink) for swatch in swatches]
