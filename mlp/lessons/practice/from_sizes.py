"""Questions that the layer sizes alone answer: shapes, counts and scikit-learn's tuple."""

from collections.abc import Sequence

from mlp.language import _
from mlp.lessons.practice.dice import Dice
from mlp.lessons.practice.question import Blank, Question, Slip, maths, product_of_shapes
from mlp.lessons.practice.reading import A_SHAPE, SHAPES, read_count, read_layers, read_shapes
from mlp.pictures.scene import Text
from mlp.pictures.symbols import shape_text
from mlp.sizes import count_params, outputs_for, weight_shapes
from mlp.states.typed import write_sizes


def shapes(dice: Dice) -> Question:
    rows, *sizes = dice.classic_or([10, 4, 6, 2], dice.distinct(range(2, 11), 4))
    X, (W1, W2) = (rows, sizes[0]), weight_shapes(sizes)
    H = rows, W1[1]

    def product(label: str, left: tuple[int, int], W: tuple[int, int]) -> Blank:
        slips: list[Slip] = [
            (
                (W[1], rows),
                _("That is transposed: each example keeps its row, so rows come first."),
            ),
            (W, _("That is the shape of the weights. The result has a row for each example.")),
            (left, _("That is the shape going in. The result has a column for each neuron.")),
        ]
        if left == H:
            rows_stay = _("The rows count the examples in $X$, and no layer changes that.")
            slips.append(((sizes[0], W[1]), rows_stay))
        return Blank(label, read_shapes, (rows, W[1]), slips, A_SHAPE)

    return Question(
        _(
            "$X$ has shape {X}, $W^(1)$ has shape {W1} and $W^(2)$ has shape {W2}. What are the "
            "shapes, as rows × columns, of $H = tanh(X W^(1) + b^(1))$ and of "
            "$Y = H W^(2) + b^(2)$?",
            X=shape_text(*X),
            W1=shape_text(*W1),
            W2=shape_text(*W2),
        ),
        [product(_("Shape of $H$"), X, W1), product(_("Shape of $Y$"), H, W2)],
        sizes,
        [product_of_shapes("H", X, W1), product_of_shapes("Y", H, W2)],
        _(
            "The inner sizes must match, and the outer ones remain. Biases and activations change "
            "no shape."
        ),
        (
            "architecture",
            lambda state: state.of(tuple(sizes), rows=rows, activations=("tanh", "linear")),
        ),
    )


def parameters(dice: Dice) -> Question:
    sizes = dice.classic_or([3, 5, 1], _sizes(dice))
    total = count_params(sizes)
    layers = [count_params(shape) for shape in weight_shapes(sizes)]
    working = [
        maths(f"W^({layer}), b^({layer}):  {inputs} × {neurons} + {neurons} = {layers[layer - 1]}")
        for layer, (inputs, neurons) in enumerate(weight_shapes(sizes), 1)
    ]
    return Question(
        _(
            "How many parameters, weights and biases together, has a fully connected {sizes} "
            "network?",
            sizes=write_sizes(sizes),
        ),
        [Blank(_("Parameters"), read_count, total, miscounts(sizes))],
        sizes,
        [*working, maths(f"{' + '.join(map(str, layers))} = {total}")],
        _(
            "A layer has inputs × neurons weights, and a bias for each neuron. The input has "
            "neither."
        ),
        ("architecture", lambda state: state.of(tuple(sizes))),
    )


def miscounts(sizes: Sequence[int]) -> list[Slip]:
    """What each common mistake in counting parameters gives."""
    total, biases = count_params(sizes), sum(sizes[1:])
    weights = total - biases
    return [
        (weights, _("You forgot the biases: each neuron has one, as well as its weights.")),
        (total + sizes[0], _("You counted the input as a layer, but inputs have no biases.")),
        (weights + len(sizes) - 1, _("There is one bias for each neuron, not for each layer.")),
        (total - sizes[-1], _("You forgot the output layer's biases.")),
        (weights + sum(sizes[:-1]), _("A layer has a bias for each neuron, not for each input.")),
        (total - count_params(sizes[-2:]), _("You left out the output layer.")),
        (
            sum(sizes),
            _("That counts the circles. Each edge is a weight, and each neuron has a bias."),
        ),
    ]


def pairs(dice: Dice) -> Question:
    sizes = dice.classic_or([4, 8, 8, 1], _sizes(dice))
    right = weight_shapes(sizes)
    transposed = _("Those are transposed. With a column for each neuron, $W$ is inputs × neurons.")
    return Question(
        _(
            "In Python, a network has `sizes = {sizes}`, and each layer computes `X @ W + b`. "
            "Which pairs does `zip(sizes[:-1], sizes[1:])` give? They are the shapes of each $W$.",
            sizes=sizes,
        ),
        [_every_shape(right, sizes[0], transposed)],
        sizes,
        _code(f"sizes[:-1] = {sizes[:-1]}", f"sizes[1:]  = {sizes[1:]}", f"zip → {right}"),
        _("Each size is paired with the next, so there is one $W$ fewer than there are sizes."),
        ("architecture", lambda state: state.of(tuple(sizes))),
    )


def convention(dice: Dice) -> Question:
    sizes = _sizes(dice)
    right = [(neurons, inputs) for inputs, neurons in weight_shapes(sizes)]
    transposed = _("Those are transposed. With a row for each neuron, $W$ is neurons × inputs.")
    return Question(
        _(
            "A textbook writes each layer as $z = W x + b$, where $x$ is a column. What shape is "
            "each $W$ of a {sizes} network, from the first layer to the last?",
            sizes=write_sizes(sizes),
        ),
        [_every_shape(right, sizes[0], transposed)],
        sizes,
        [product_of_shapes(f"W^({k}) x", W, (W[1], 1)) for k, W in enumerate(right, 1)],
        _("Each neuron has a row of $W$, with one weight for each of its inputs."),
        ("architecture", lambda state: state.of(tuple(sizes), convention="rows")),
    )


def scikit(dice: Dice) -> Question:
    features, new_features, *hidden = dice.distinct(range(2, 9), dice.pick((3, 4, 4, 5)))
    classes, new_classes = dice.distinct((2, dice.pick((3, 4, 5))), 2)
    sizes = [features, *hidden, outputs_for(classes)]
    new_sizes = [new_features, *hidden, outputs_for(new_classes)]
    tuple_slips: list[Slip] = [
        (sizes, _("The input and the output are not hidden layers: leave both out.")),
        (sizes[:-1], _("You counted the input as a layer. It comes from the columns of $X$.")),
        (sizes[1:], _("The output is not a hidden layer. It comes from the classes in $y$.")),
        (len(hidden), _("That is how many hidden layers there are. List the neurons in each.")),
    ]
    if len(hidden) > 1:
        tuple_slips.append((hidden[::-1], _("That is back to front: begin at the input's end.")))
    size_slips: list[Slip] = [
        ([*new_sizes[:-1], 2], _("Two classes need only one output neuron."))
        if new_classes == 2
        else ([*new_sizes[:-1], 1], _("More than two classes need an output neuron each.")),
        (
            [features, *new_sizes[1:]],
            _("There is one input for each feature, so that changes too."),
        ),
        (hidden, _("Those are only the hidden layers. Add the input and the output.")),
    ]
    return Question(
        _(
            "scikit-learn's `MLPClassifier` has built this {sizes} network. What was its "
            "`hidden_layer_sizes`? And what sizes would the same setting build for {features} "
            "features and {classes} classes?",
            sizes=write_sizes(sizes),
            features=new_features,
            classes=new_classes,
        ),
        [
            Blank("hidden_layer_sizes", read_layers, hidden, tuple_slips, "(20, 15)"),
            Blank(
                _("New sizes, from input to output"),
                read_layers,
                new_sizes,
                size_slips,
                "12-20-15-10",
            ),
        ],
        sizes,
        _code(f"hidden_layer_sizes = {tuple(hidden)}", f"sizes = {new_sizes}"),
        _("The tuple lists only hidden layers. Two classes get one output, and more get one each."),
        ("architecture", lambda state: state.of(tuple(sizes), tab="scikit").as_classifier()),
    )


def _code(*lines: str) -> list[Text]:
    return [Text(line, "code") for line in lines]


def _sizes(dice: Dice) -> list[int]:
    """No two are equal, so that a transposed shape shows."""
    return [*dice.distinct(range(4, 9), dice.pick((2, 3))), dice.pick((1, 2, 3))]


def _every_shape(right: Sequence[tuple[int, int]], inputs: int, transposed: str) -> Blank:
    input_as_layer = _("You counted the input as a layer, but it has no weights.")
    slips: list[Slip] = [
        ([shape[::-1] for shape in right], transposed),
        *(
            ([extra, *right], input_as_layer)
            for extra in ((inputs, inputs), (1, inputs), (inputs, 1))
        ),
        (right[:-1], _("You left out the output layer.")),
        (right[1:], _("You left out the first hidden layer.")),
        (right[::2], _("The pairs overlap: one layer's neurons are the next layer's inputs.")),
        (right[::-1], _("That is back to front: begin at the input's end.")),
    ]
    return Blank(_("Shape of each $W$"), read_shapes, right, slips, SHAPES)
