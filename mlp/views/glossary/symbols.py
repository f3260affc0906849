"""Symbols. A bare letter also stands for itself with any subscript or superscript."""

from mlp.errors import N_
from mlp.views.glossary.term import Term

TERMS = (
    Term(
        "$x$",
        N_(
            "An input: a number that goes into the network. Several are counted from 0, as in "
            "$x_0$ and $x_1$."
        ),
    ),
    Term("$y$", N_("The target: the answer that we want for an example.")),
    Term(
        "$w$",
        N_(
            "A weight. Small numbers below it say which connection it belongs to, and one in "
            "brackets above says which layer."
        ),
    ),
    Term(
        "$b$",
        N_(
            "A bias. A small number below it says whose it is. With a number in brackets above, it "
            "is all the biases of that layer."
        ),
    ),
    Term(
        "$z$",
        N_("A neuron's sum: each input times its weight, plus the bias, before the activation."),
    ),
    Term("$a$", N_("A neuron's output: its sum after the activation.")),
    Term("$h$|$H$", N_("The outputs of the hidden layer.")),
    Term("$X$", N_("The inputs of all the examples, as one matrix.")),
    Term(
        "$W$",
        N_(
            "Weights, held as a matrix. A number in brackets above says which layer they belong "
            "to. It is not a power."
        ),
    ),
    Term(
        "$Z$",
        N_("The sums of one layer, for every neuron and every example, before the activation."),
    ),
    Term(
        "$A$",
        N_("The outputs of one layer, for every neuron and every example, after the activation."),
    ),
    Term("$Y$", N_("The network's outputs for all the examples, as one matrix.")),
    Term("$N_0$", N_("The first hidden neuron, and the number that it gives."), "class2"),
    Term("$N_1$", N_("The second hidden neuron, and the number that it gives."), "class3"),
    Term(
        "$S$",
        N_(
            "The output neuron, and the number that it gives. Above 0.5 its answer counts as 1, "
            "and below 0.5 as 0."
        ),
    ),
    Term("$σ$", N_("Sigma, the sigmoid function. It squeezes any number to between 0 and 1.")),
    Term("$φ$", N_("Phi, the activation function, whichever one is chosen.")),
    Term("$φ'$", N_("Phi prime: the slope of the activation function.")),
    Term(
        "$δ$",
        N_(
            "Delta, a neuron's error signal: how fast the loss would rise if its sum grew a little."
        ),
    ),
    Term("$L$", N_("The loss: one number for how wrong the network's answers are.")),
    Term("$η$", N_("Eta, the learning rate: how large a step each weight takes.")),
    Term("$f$", N_("The function that the network should follow.")),
    Term(
        "$f̃$", N_("Read “f tilde”: the network's output, which should stay close to $f$."), "class3"
    ),
    Term("$ε$", N_("Epsilon: the largest error that we are willing to accept."), "good"),
    Term("$K$", N_("The region of inputs on which the network must stay close to $f$.")),
    Term("$N$", N_("The number of hidden neurons.")),
    Term(
        "$C$",
        N_("A hidden neuron's weight in the output: how much of its curve goes into the total."),
    ),
    Term("$θ$", N_("Theta, a hidden neuron's threshold. It is minus the bias.")),
    Term("$∑$", N_("A sum: add up what follows, once for each value of the counter beneath it.")),
    Term("$ℝ$", N_("The real numbers. With a number above, it is all lists of that many.")),
    Term(
        "|".join(f"$N_{number}$" for number in range(2, 16)),
        N_("One more hidden neuron. They are counted from 0."),
    ),
    Term(
        "$y\u0302$",
        N_("Read “y hat”: the network's output, which should come close to the target $y$."),
    ),
    Term("$D$", N_("The number of folds: one for each ReLU neuron of the first layer.")),
    Term("$M$", N_("The number of layers that have weights. The input layer is not counted.")),
    Term("$ξ$", N_("Xi, which some courses write for an input.")),
    Term("$O$", N_("The letter that some courses write for an output.")),
    Term("$i$|$j$", N_("A counter. It stands for the number of any one neuron or input.")),
    Term(
        "|".join(f"$W_{index}$" for index in ("i", "ij", *range(1, 10))),
        N_("A hidden neuron's weight from an input. It sets how steep that neuron's curve is."),
    ),
    Term("$n$", N_("The number of inputs.")),
    Term("$m$", N_("The number of outputs.")),
    Term("$p$", N_("The power to which each gap is raised before the gaps are averaged.")),
    Term("$e$", N_("Euler's number, about 2.718.")),
    Term("$t$", N_("The one input of a curve. As it grows, a point travels along the curve.")),
)
