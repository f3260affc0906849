"""Entries that the lesson's colour keys share."""

from mlp.errors import N_
from mlp.lessons.approximate.symbols import BAND_INK, FIT_INK, GAP_INK, ROOT_MEAN_SQUARE
from mlp.pictures.scene import Swatch

CURVES = (
    Swatch(N_("the target $f$, which is to be copied"), "dashed"),
    Swatch(N_("the network's copy $f̃$"), "thick", FIT_INK),
)
FITTED = (
    *CURVES,
    Swatch(N_("the allowed error $ε$, above and below the target"), "fill", BAND_INK),
    Swatch(N_("the largest error"), "solid", GAP_INK),
)
CHARTED = (
    Swatch(N_("the mean error"), "dotted"),
    Swatch(N_("the root mean square error"), "dashed", ROOT_MEAN_SQUARE.ink),
    Swatch(N_("in the error chart, the $N$ that is shown"), "thin"),
)
RING = Swatch(N_("the input $x$ at which the sum is worked out"), "ring")
