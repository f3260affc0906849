"""Words for one neuron, and for the gates that it is first tried on."""

from mlp.errors import N_
from mlp.views.glossary.term import Term

TERMS = (
    Term(
        N_("neuron|neurons"),
        N_(
            "A tiny calculator. It multiplies each input by a weight, adds them up with a bias, "
            "and passes the sum through an activation function."
        ),
    ),
    Term(
        N_("weight|weights"),
        N_(
            "A number that says how strongly one input counts in a neuron's sum. A negative weight "
            "counts against."
        ),
    ),
    Term(
        N_("bias|biases"),
        N_(
            "A number that a neuron adds to its sum, whatever its inputs are. The larger it is, "
            "the more easily the neuron turns on."
        ),
    ),
    Term(
        N_("threshold|thresholds"),
        N_(
            "The level that a neuron's weighted inputs must pass to turn it on. It is minus the "
            "bias."
        ),
    ),
    Term(
        N_("activation function|activation functions|activation|activations"),
        N_(
            "The function that turns a neuron's sum into its output, such as sigmoid, tanh or ReLU."
        ),
    ),
    Term(
        N_("sigmoid|sigmoids"),
        N_("An S-shaped function that squeezes any number to between 0 and 1. At 0 it gives 0.5."),
    ),
    Term(
        "tanh",
        N_(
            "The hyperbolic tangent: an S-shaped function that squeezes any number to between −1 "
            "and 1."
        ),
    ),
    Term(
        N_("ReLU|ReLUs"),
        N_(
            "The rectified linear unit. It keeps a positive number as it is, and turns a negative "
            "one into 0."
        ),
    ),
    Term(
        N_("leaky ReLU"),
        N_("Like ReLU, but it shrinks a negative number instead of turning it into 0."),
    ),
    Term(
        N_("step function|step activation"),
        N_("It gives 1 for a sum above 0, and otherwise 0, like a switch."),
    ),
    Term(
        N_("softmax"),
        N_("It turns several sums into chances, one for each class, that add up to 1."),
    ),
    Term(
        N_("linear|linearity"),
        N_(
            "Made only by multiplying by fixed numbers and adding. A linear layer passes on its "
            "sums unchanged, with no activation."
        ),
    ),
    Term(
        N_("sharpness"),
        N_(
            "A factor that multiplies all the weights and biases at once. The higher it is, the "
            "more suddenly each neuron turns on."
        ),
    ),
    Term(N_("target|targets"), N_("The answer that we want the network to give.")),
    Term(
        N_("gate|gates|logic gate|logic gates"),
        N_("A rule that takes inputs of 0 (no) or 1 (yes), and answers 0 or 1."),
    ),
    Term("AND", N_("The gate that gives 1 only when both inputs are 1.")),
    Term("OR", N_("The gate that gives 1 when at least one input is 1.")),
    Term(
        "XOR",
        N_(
            "“Exclusive or”: the gate that gives 1 when its two inputs differ, and 0 when they are "
            "the same."
        ),
    ),
    Term("NAND", N_("“Not and”: the gate that gives 1 unless both inputs are 1.")),
    Term("NOR", N_("“Not or”: the gate that gives 1 only when both inputs are 0.")),
    Term("NOT", N_("It turns a 0 into a 1, and a 1 into a 0.")),
    Term(
        "XNOR", N_("The opposite of XOR: the gate that gives 1 when its two inputs are the same.")
    ),
    Term(
        N_("truth table|truth tables"),
        N_("A list of every way to set some inputs to 0 or 1, with the answer for each."),
    ),
    Term(
        N_("Boolean function|Boolean functions|Boolean"),
        N_(
            "Any rule whose inputs and answer are all 0 or 1. A truth table writes one out in full."
        ),
    ),
    Term(N_("parity"), N_("The rule that gives 1 when an odd number of its inputs are 1.")),
    Term(N_("multiplexer"), N_("A switch: one input chooses which of the others is passed on.")),
    Term(
        N_("input plane"),
        N_(
            "A map of all pairs of inputs, with one input across and the other up. Each example is "
            "a point on it."
        ),
    ),
    Term(
        N_("hidden plane|hidden space"),
        N_(
            "A map whose axes are the outputs of hidden neurons. Each example stands where those "
            "outputs put it."
        ),
    ),
    Term(
        N_("boundary|boundaries|decision boundary"),
        N_("The border at which the network's answer changes from one class to another."),
    ),
    Term(
        N_("linearly separable"),
        N_(
            "Two classes are linearly separable if one straight line, or one flat cut, can put "
            "each on its own side."
        ),
    ),
    Term(
        N_("linearly independent|linearly dependent"),
        N_(
            "Lists of numbers are linearly independent if none can be made by scaling and adding "
            "the others. Otherwise they are dependent."
        ),
    ),
)
