"""What the colours and shapes mean in a gate's pictures."""

from mlp.errors import N_
from mlp.gates.frames import INKS
from mlp.pictures.scene import Swatch

POINTS = (
    Swatch(N_("a point whose target is 0"), "point", "class0"),
    Swatch(N_("a point whose target is 1"), "point", "class1"),
    Swatch(N_("the point that you have chosen to follow"), "ring"),
    Swatch(N_("the output $S$, from 0 (orange) to 1 (blue)"), "scale"),
    Swatch(N_("where $S$ is 0.5, and the answer changes")),
)
HIDDEN_LINES = (
    Swatch(N_("where $N_0$ turns on"), "dashed", INKS["N0"]),
    Swatch(N_("where $N_1$ turns on"), "dashed", INKS["N1"]),
)
EDGES = (
    Swatch(N_("a positive weight or bias: the thicker, the larger"), "solid", "positive"),
    Swatch(N_("a negative weight or bias"), "dashed", "negative"),
)
