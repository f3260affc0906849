"""One neuron: under two losses, and under the perceptron rule."""

from mlp.errors import N_
from mlp.lessons.descent.entropy import INKS
from mlp.lessons.descent.rule import NEXT_INK
from mlp.pictures import keys
from mlp.pictures.scene import Swatch
from mlp.views.explanations import Explanation

ENTROPY = Explanation(
    notice=N_(
        "Where a sigmoid neuron is badly wrong, the squared error is flat and learning stalls, but "
        "cross-entropy is steep."
    ),
    question=N_("Does a neuron learn faster when it is more wrong?"),
    see=N_(
        "The same neuron learns twice, once with each loss. For a target of 0, the squared error "
        "is half of $a^2$, and cross-entropy is $-ln(1 - a)$. Dots that lie close together mean "
        "small steps."
    ),
    to_try=N_(
        "Compare the two starts, which are from chapter 3 of Michael Nielsen's Neural Networks and "
        "Deep Learning. Then drag the start ↔ far to the right."
    ),
    why=N_(
        "The squared error's slope is the error times the sigmoid's slope, which is almost 0 when "
        "the neuron is saturated. With cross-entropy that factor cancels, and the error alone is "
        "left. So networks that choose a class are trained with cross-entropy."
    ),
    key=(
        Swatch(N_("with the squared error"), "solid", INKS["squared_error"]),
        Swatch(N_("with cross-entropy"), "thick", INKS["cross_entropy"]),
        Swatch(N_("the start"), "ring"),
        Swatch(N_("a place on the way down"), "point"),
    ),
)

PERCEPTRON = Explanation(
    notice=N_(
        "The perceptron rule needs no slope: it looks at one point at a time, and moves the line "
        "only if that point is wrong."
    ),
    question=N_("If each wrong point moves the line, will the line ever come to rest?"),
    see=N_(
        "This neuron says 1 where its sum $z$ is above 0, and 0 elsewhere, even on the line "
        "itself. Its weights start at 0, so at first it has no line. The table corrects them for "
        "the ringed point."
    ),
    to_try=N_("Start again, and press “Next point” until the line rests. Then try XOR."),
    why=N_(
        "If a line can part the classes, the rule ends after at most $(R/γ)^2$ mistakes, where $R$ "
        "measures the inputs and $γ$ the gap between the classes. On XOR it never ends. It cannot "
        "train a hidden layer, which has no targets: that takes slopes."
    ),
    key=(
        *keys.CLASSES,
        Swatch(N_("where the neuron says 0"), "fill", "negative"),
        Swatch(N_("where the neuron says 1"), "fill", "positive"),
        keys.BOUNDARY,
        Swatch(N_("the boundary after this point's correction"), "dashed", NEXT_INK),
        Swatch(N_("the point whose turn it is"), "ring"),
    ),
)
