"""One weight, a piece at a time."""

from mlp.errors import N_
from mlp.lessons.descent.state import DescentState
from mlp.lessons.descent.working import ERROR_INK, SLOPE_INK, STEP_INK
from mlp.pictures.scene import Swatch
from mlp.views.explanations import Explanation

KEY = (
    Swatch(N_("an example: an input and its target"), "point"),
    Swatch(N_("an error: the output minus the target"), "thick", ERROR_INK),
)
TANGENT = Swatch(N_("the tangent: a straight line as steep as the curve"), "solid", SLOPE_INK)
STEP = Swatch(N_("a step, and the line that it leads to"), "solid", STEP_INK)
BEFORE = Swatch(N_("the neuron's line at the start"), "thin")

PIECES = {
    "loss": Explanation(
        notice=N_(
            "Drag the weight $w$: the longer the red errors, the higher the loss, one number for "
            "how wrong the line is."
        ),
        question=N_("Which weight $w$ makes the red errors shortest?"),
        see=N_(
            "This neuron only multiplies its input by $w$, so it draws a line. Each red bar is an "
            "error: how far the line misses a point. The table turns the four errors into one "
            "loss, and the curve shows that loss for every $w$."
        ),
        to_try=N_(
            "Drag $w$ from left to right, and watch the loss trace its curve. Can you make it 0?"
        ),
        why=N_(
            "A loss turns learning into a search for the lowest point. Squaring keeps errors above "
            "and below the line from cancelling. The half is only there to make the slope simpler."
        ),
        key=(*KEY, Swatch(N_("the loss curve, still to be traced"), "dotted", "faint")),
    ),
    "slope": Explanation(
        notice=N_(
            "The slope says which way is downhill from here, and it flattens to 0 at the bottom."
        ),
        question=N_("Without seeing the whole curve, how could you tell which way is downhill?"),
        see=N_(
            "The purple tangent touches the curve at your weight. Its slope is how far it rises "
            "when $w$ grows by 1. That slope is written $∂L/∂w$."
        ),
        to_try=N_("Drag $w$ to each side of the bottom, and watch the slope's sign and its size."),
        why=N_(
            "A real network has too many weights to try them all, so it never sees the whole "
            "curve. But the errors alone give the slope where it stands, and that is enough."
        ),
        key=(*KEY, TANGENT),
    ),
    "step": Explanation(
        notice=N_(
            "A step moves the weight against its slope, and the learning rate $η$ sets how far."
        ),
        question=N_("Where will one step take the weight?"),
        see=N_(
            "The green arrow is one step, and the green dot is where it lands. The arrow ← in the "
            "formula means “becomes”. Taking the step keeps two decimals of the new weight."
        ),
        to_try=N_(
            "Press “Take this step” several times, and watch the arrow's length. Then change the "
            "rate."
        ),
        why=N_(
            "Taking away the slope always sets off downhill. Near the bottom the slope is small, "
            "so the steps shrink by themselves. Repeating this step is called gradient descent."
        ),
        key=(*KEY, TANGENT, BEFORE, STEP),
    ),
    "path": Explanation(
        notice=N_(
            "Drag the learning rate: too low and the steps creep, too high and they jump over the "
            "bottom or fly off."
        ),
        question=N_("Does a higher learning rate always reach the bottom sooner?"),
        see=N_(
            "The green dots are one step after another, from your start. The small chart shows the "
            "same weights in order. The neuron's green line is where they end."
        ),
        to_try=N_(
            "Drag the rate slowly from 0 to 1. Is there a rate that needs only one step? Does the "
            "start change that?"
        ),
        why=N_(
            "The rate is yours to choose, and the curve decides what is safe. The more sharply it "
            "bends, the lower the rate must be. When a loss grows in training, lower the rate "
            "first."
        ),
        key=(*KEY, BEFORE, STEP, Swatch(N_("the best weight"), "dotted", "faint")),
    ),
}


def one_weight(state: DescentState) -> Explanation:
    return PIECES[state.piece]
