"""What each of the lesson's views says of itself."""

from mlp.errors import N_
from mlp.lessons.approximate.explanations.colour_keys import CHARTED, CURVES, FITTED, RING
from mlp.lessons.approximate.explanations.conditions import CONDITIONS
from mlp.lessons.approximate.state import ApproximateState
from mlp.lessons.approximate.symbols import BAND_INK, NEURON_INKS, SIGNS
from mlp.lessons.approximate.truth_tables import CORNERS
from mlp.pictures import keys
from mlp.pictures.scene import Swatch
from mlp.views.explanations import Explanation

FIT = Explanation(
    notice=N_(
        "The pink curve is a network's copy of the dashed one: drag Neurons $N$, and see if it "
        "stays inside the green band."
    ),
    question=N_(
        "How many neurons would a network need to copy the dashed curve, without ever leaving the "
        "green band?"
    ),
    see=N_(
        "For each input $x$ the network gives one output, so it draws a curve. That curve is a sum "
        "of smooth steps, one from each hidden neuron. The error is its distance from the target, "
        "and the chart shows that for every size of layer."
    ),
    to_try=N_(
        "Press ▶ to add neurons. Drag $ε$ down the chart to ask for a closer copy. Then type a "
        "formula, or choose Draw your own."
    ),
    why=N_(
        "A task such as pricing a house is a function too: numbers in, a number out. With enough "
        "neurons, one hidden layer can follow any continuous function as closely as you ask. This "
        "is called universal approximation."
    ),
    key=(*FITTED, *SIGNS, *CHARTED),
)

SHAPE = Explanation(
    notice=N_(
        "Each neuron draws one smooth step and the network adds them up: drag the steps until "
        "the pink curve fits the dashed one."
    ),
    question=N_(
        "Each neuron draws one smooth step. How can steps be added up to make the dashed shape?"
    ),
    see=N_(
        "Each dotted line is one neuron, whose activation $φ$ is the sigmoid. Its weight $C$ to "
        "the output is the step's height, and its weight $W$ from the input is its steepness. Its "
        "threshold $θ$, which is minus its bias, puts the step at $x = θ / W$."
    ),
    to_try=N_(
        "Drag ↕ to change a step's height, and ↔ to slide it. Lay the pink curve on the dashed "
        "one, for a score of 90 or more. Then try the harder shapes."
    ),
    why=N_(
        "Two neurons can put a bump of any height anywhere, and leave the rest of the curve almost "
        "as it was. Bumps side by side can trace any outline. Choose Any curve to see it done."
    ),
    key=(
        *CURVES,
        Swatch(N_("one neuron's step, in the colour of its numbers"), "dotted", NEURON_INKS[0]),
    ),
)

STAIRCASE = Explanation(
    notice=N_(
        "With one step for each strip the network is a staircase, and more neurons make narrower "
        "strips, which hug the curve."
    ),
    question=N_(
        "Each neuron adds one step to a staircase. How many steps will keep it inside the green "
        "band?"
    ),
    see=N_(
        "Nothing is learned here: the weights come from a recipe. Each neuron makes one steep "
        "step, as tall as the target's change since the strip before. The first just sets the "
        "starting height."
    ),
    to_try=N_(
        "Drag Neurons $N$, and watch the largest error as you double it. Under Target and error, "
        "choose another function. Then compare with the Fit tab, where the steps are tuned."
    ),
    why=N_(
        "A curve without jumps hardly changes across a narrow strip. So narrow enough strips meet "
        "any allowed error, whatever the curve. That is the idea behind the theorem."
    ),
    key=(*FITTED, *SIGNS),
)

STATEMENT = Explanation(
    notice=N_(
        "With enough neurons, one hidden layer copies any curve without jumps as closely as you "
        "ask: change Neurons $N$ to test it."
    ),
    question=N_(
        "What must be true of a curve, and of the neurons, for a copy as close as you like to "
        "exist?"
    ),
    see=N_(
        "Each bold line says in plain words what the symbols under it say exactly. The inner sum "
        "weighs the $n$ inputs of neuron $i$, and the outer sum adds up the $N$ neurons. The "
        "picture has one input, and $K$ is its whole width."
    ),
    to_try=N_(
        "Change Neurons $N$ until the copy is within $ε$. Choose Its numbers to see the weights "
        "that do it. The Conditions tab breaks each rule in turn."
    ),
    why=N_(
        "The theorem does not say how many neurons are needed, or how to find their weights. It "
        "also holds for several outputs, and for errors that are averages: the $Lp$ norms. The "
        "mean error is the one with $p = 1$, and the root mean square has $p = 2$."
    ),
    key=(*FITTED, RING),
)

NUMBERS = Explanation(
    notice=N_(
        "This table is the whole network, three numbers for each neuron, and its last column "
        "adds up to the height of the ring."
    ),
    question=N_(
        "Three numbers give each neuron's term. What do the terms add up to at the chosen input "
        "$x$?"
    ),
    see=N_(
        "Each row is one hidden neuron. Its term is what it adds to the output at the chosen "
        "input: $C_i φ(W_i x - θ_i)$. The last row is the sum of the terms."
    ),
    to_try=N_(
        "Drag the input $x$ along the curve. Work out one term with a calculator, and check it "
        "against the table."
    ),
    why=N_(
        "The numbers that the theorem promises are ordinary weights and biases. The output is a "
        "plain sum, with no activation, so it can take any value."
    ),
    key=(*FITTED, RING),
)

SURFACE = Explanation(
    notice=N_(
        "With two inputs a function is a landscape, which the network copies in the same way: by "
        "adding up steps."
    ),
    question=N_("With two inputs, a function is a landscape. Can one hidden layer copy that too?"),
    see=N_(
        "The floor holds the inputs $x_0$ and $x_1$, and the height is the output. The first "
        "surface is the target, and the second is the network's copy. The third is their "
        "difference, stretched to fill its box: read its scale."
    ),
    to_try=N_(
        "Set Neurons $N$ to 1 to see a single neuron, then try 5 and 20. Drag a surface to turn "
        "it. Type a formula in `x0` and `x1`."
    ),
    why=N_(
        "Each neuron is now a long terrace, which may face any way. The theorem holds for any "
        "number of inputs, even the pixels of a photograph. But the number of neurons needed can "
        "grow very fast."
    ),
    key=(Swatch(N_("the height, from negative to positive"), "scale"),),
)

PATH = Explanation(
    notice=N_(
        "Two outputs give a point that draws a path as the input $t$ runs on, and the network "
        "copies that path."
    ),
    question=N_(
        "Two outputs move a point along a path. Can one hidden layer serve both outputs at once?"
    ),
    see=N_(
        "Think of the input $t$ as time, and of the two outputs as a pen's place, across and up. "
        "The small plots show each output alone. The error is the distance between the two pens."
    ),
    to_try=N_(
        "Press ▶ to add neurons. Then choose the spiral or the flower, and see how many they need."
    ),
    why=N_(
        "Both outputs share the same hidden neurons, and each adds them up with its own weights. "
        "So the theorem extends to any numbers of inputs and outputs, from $ℝ^n$ to $ℝ^m$."
    ),
    key=(*CURVES, Swatch(N_("the allowed error $ε$"), "solid", BAND_INK), FITTED[-1], *CHARTED),
)

BOOLEAN = Explanation(
    notice=N_(
        "One neuron can give only some truth tables, but a hidden layer can give any, with a "
        "neuron for each 1."
    ),
    question=N_(
        "Can a single neuron give this truth table? It needs one flat cut with the 1s on one side "
        "and the 0s on the other."
    ),
    see=N_(
        "Each row of the truth table is a corner of a square or a cube. One neuron makes one flat "
        "cut through it. In the network, each hidden neuron fires for one row alone, and the "
        "output is 1 if any of them fires."
    ),
    to_try=N_(
        "Click an output or a corner to flip it, and click a row's inputs to send them through the "
        "network. With three inputs, find a table with four 1s that one neuron can give."
    ),
    why=N_(
        "One neuron is easy to train, but solves only linearly separable patterns, such as "
        "linearly independent ones. A hidden layer is harder to train, but can give any Boolean "
        "function."
    ),
    key=(
        *CORNERS,
        Swatch(N_("the row that is sent through the network"), "ring"),
        Swatch(N_("one neuron's cut, if there is one"), "fill", "good"),
        Swatch(N_("on the corners, two lines that meet and so rule out a cut"), "dashed"),
        *keys.EDGES,
    ),
)


def of_hand(state: ApproximateState) -> Explanation:
    return STAIRCASE if state.staircase else SHAPE


def of_theorem(state: ApproximateState) -> Explanation:
    return NUMBERS if state.shows_numbers else STATEMENT


def of_condition(state: ApproximateState) -> Explanation:
    return CONDITIONS[state.condition]
