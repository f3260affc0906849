"""An explanation for each way of breaking the theorem's conditions."""

from mlp.errors import N_
from mlp.lessons.approximate.explanations.colour_keys import CHARTED, FITTED
from mlp.pictures.scene import Swatch
from mlp.views.explanations import Explanation

CONDITIONS = {
    "linear": Explanation(
        notice=N_(
            "Without a bend in its activation, the network can draw only a straight line, however "
            "many neurons it has."
        ),
        question=N_(
            "The theorem asks for an S-shaped activation. What can the network draw if the "
            "activation is a straight line?"
        ),
        see=N_(
            "Each neuron now passes its sum on unchanged: $φ(z) = z$. That breaks a condition of "
            "the theorem, because such a $φ$ is not bounded."
        ),
        to_try=N_("Drag Neurons $N$ from 1 to 200, and watch the curve and the error chart."),
        why=N_(
            "This is the collapse of linear layers again. All the power of a hidden layer comes "
            "from the bend in its activation."
        ),
        key=(*FITTED, *CHARTED),
    ),
    "jump": Explanation(
        notice=N_(
            "The network's curve has no breaks, so it must pass through the middle of a jump, far "
            "from both sides."
        ),
        question=N_(
            "The theorem asks for a target without jumps. What happens to the error where there is "
            "one?"
        ),
        see=N_(
            "A jump has been added to the target, a little right of the middle. That breaks a "
            "condition of the theorem, because the target is no longer continuous."
        ),
        to_try=N_(
            "Add neurons, and look at where the largest error lies. In the chart, compare it with "
            "the mean error."
        ),
        why=N_(
            "More neurons squeeze the bad part into a narrower strip, but cannot remove it. So "
            "whether a copy is close depends on how you measure the error."
        ),
        key=(*FITTED, *CHARTED),
    ),
    "outside": Explanation(
        notice=N_(
            "The copy is made only for the inputs in $K$: beyond its ends, nothing holds the "
            "network to the target."
        ),
        question=N_(
            "The network is fitted to the inputs between the two upright lines. What will it do "
            "beyond them?"
        ),
        see=N_(
            "The picture is now twice as wide as $K$, the stretch of inputs on which the network "
            "was fitted. The band and the error chart cover $K$ alone."
        ),
        to_try=N_(
            "Add neurons, and watch both ends of the picture. Under Target and error, widen the "
            "interval $K$."
        ),
        why=N_(
            "The network has copied a shape, and has not found the rule behind it. Take care when "
            "you ask a network about inputs unlike those that it has seen."
        ),
        key=(*FITTED, Swatch(N_("the ends of $K$"), "thin"), *CHARTED),
    ),
    "sigmoid": Explanation(
        notice=N_(
            "A sigmoid on the output traps the network between 0 and 1, so it cannot follow a "
            "target beyond the dotted lines."
        ),
        question=N_(
            "The theorem's output is a plain sum. What changes if that sum goes through a sigmoid "
            "too?"
        ),
        see=N_(
            "The hidden neurons are sigmoids as before, but their sum now goes through one more. "
            "The dotted lines mark the heights 0 and 1."
        ),
        to_try=N_(
            "Add neurons, and watch the peaks and the troughs. Then, under Target and error, "
            "choose Runge's bell."
        ),
        why=N_(
            "A sigmoid output suits a probability. To predict a price or a temperature, leave the "
            "output as a plain sum."
        ),
        key=(*FITTED, Swatch(N_("the heights 0 and 1"), "dotted"), *CHARTED),
    ),
    "relu": Explanation(
        notice=N_(
            "ReLU neurons build the curve from straight pieces, and enough short pieces can "
            "follow any curve without jumps."
        ),
        question=N_(
            "ReLU is not S-shaped, so this theorem says nothing about it. Can it copy the curve "
            "anyway?"
        ),
        see=N_(
            "Each neuron is now a ReLU: flat on one side of a corner, and a ramp on the other. "
            "That breaks a condition of the theorem, because a ramp is not bounded."
        ),
        to_try=N_(
            "Start from one neuron, and count the corners as you add more. Compare the error chart "
            "with the one in the Fit tab."
        ),
        why=N_(
            "The S shape is enough for this theorem, but a network does not need it. Later "
            "theorems cover ReLU, and every other continuous activation that is not a polynomial."
        ),
        key=(*FITTED, *CHARTED),
    ),
    "trained": Explanation(
        notice=N_(
            "The theorem says that good weights exist, not that training finds them: compare "
            "these two networks of the same size."
        ),
        question=N_(
            "One network is built a neuron at a time, and one is trained from random weights. "
            "Which will come closer?"
        ),
        see=N_(
            "The first network is the one from the Fit tab. The second starts with random weights "
            "and improves them in many small steps, which is called training. It uses Adam, "
            "and has an output bias too."
        ),
        to_try=N_(
            "Press New initial weights a few times, and compare the errors. Then change the number "
            "of neurons, or the target."
        ),
        why=N_(
            "Either method may do better, and training depends on where it starts. Being able to "
            "draw a curve and learning to draw it are different things. Learning is the next "
            "lesson."
        ),
        key=FITTED,
    ),
}
