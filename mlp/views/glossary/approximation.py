"""Words for what one hidden layer can approximate."""

from mlp.errors import N_
from mlp.views.glossary.term import Term

TERMS = (
    Term(
        N_("approximation|approximates|approximating"),
        N_("A function that stays close to another, though it need not equal it."),
    ),
    Term(
        N_("Funahashi's theorem|Funahashi"),
        N_(
            "A result that Ken-ichi Funahashi proved in 1989, on how closely one hidden layer can "
            "follow a function."
        ),
    ),
    Term(N_("continuous"), N_("Without jumps: its graph can be drawn without lifting the pen.")),
    Term(N_("bounded"), N_("Its values stay between a fixed floor and a fixed ceiling.")),
    Term(
        N_("sigmoidal"),
        N_("Shaped like an S: it rises without a jump from one level toward another."),
    ),
    Term(
        N_("compact"),
        N_(
            "A region that does not go on for ever, and that includes its own edge, such as all "
            "numbers from −1 to 1."
        ),
    ),
    Term(N_("interval"), N_("All the numbers between two ends. [−1, 1] runs from −1 to 1.")),
    Term(
        N_("largest error|maximum error"),
        N_("The widest gap between the function and the network's output, anywhere in the region."),
    ),
    Term(
        N_("mean error|average error"),
        N_("The gap between the function and the network's output, averaged over the region."),
    ),
    Term(
        N_("root mean square|RMS"),
        N_(
            "Square the gaps, average them, and take the square root. Wide gaps count more than in "
            "a plain average."
        ),
    ),
)
