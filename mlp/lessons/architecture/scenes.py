"""The architecture page's scenes."""

from mlp.language import _
from mlp.lessons.architecture.state import ArchitectureState
from mlp.pictures import matrices
from mlp.pictures.diagram import Diagram, described, layer_buttons, layer_choice
from mlp.pictures.forward import ForwardPass, formula
from mlp.pictures.matrices import Editable
from mlp.pictures.names import ACTIVATION_NAMES
from mlp.pictures.numbers import count, decimals_in
from mlp.pictures.scene import (
    Button,
    Handle,
    Label,
    Mark,
    Panel,
    Plot,
    Tabular,
    Text,
    column,
    line,
    row,
)
from mlp.pictures.symbols import parameter_symbol
from mlp.sizes import count_params, weight_shapes
from mlp.states import editing

LABELLED_EDGES = 12


def shapes(state: ArchitectureState, held: str) -> Panel:
    by_rows = state.convention == "rows"
    rows: list[list[Panel]] = [
        [Text(_("Layer")), Text("W"), Text("b"), Text("Z, A"), Text(_("Parameters"))]
    ]
    for layer, (inputs, neurons) in enumerate(weight_shapes(state.sizes), 1):
        found = (
            [(neurons, inputs), (neurons, 1), (neurons, state.rows)]
            if by_rows
            else [(inputs, neurons), (neurons,), (state.rows, neurons)]
        )
        sum_ = f"{inputs}×{neurons} + {neurons} = {count(count_params([inputs, neurons]))}"
        rows.append(
            [
                Text(str(layer), "strong"),
                *(Text(str(shape), answer=True) for shape in found),
                Text(sum_, answer=True),
            ]
        )
    X = (state.sizes[0], state.rows) if by_rows else (state.rows, state.sizes[0])
    pairs = "zip(sizes[1:], sizes[:-1])" if by_rows else "zip(sizes[:-1], sizes[1:])"
    meaning = (
        _(
            "W[i, j] runs from input j to neuron i, as in most textbooks. Each example is a "
            "column of X."
        )
        if by_rows
        else _(
            "W[i, j] runs from input i to neuron j, as in scikit-learn. Each example is a row of X."
        )
    )
    facts = column(
        line(
            Text("z = W x + b" if by_rows else "Z = X @ W + b", "figure"),
            Text(_("with X of shape {shape}", shape=X)),
        ),
        Tabular(rows),
        line(
            Text(_("Parameters in all:"), "strong"),
            Text(count(count_params(state.sizes)), "figure", answer=True),
        ),
        Text(meaning),
        line(Text(_("The shapes of W come from")), Text(pairs, "code")),
        Text(
            _(
                "The input layer has no weights or biases. A layer is “hidden” because the data "
                "does not say what it should hold."
            ),
            "note",
        ),
        Text(
            _(
                "Some courses write inputs as ξ and outputs as O, and number each weight by the "
                "layer that it leaves. They count layers of weights: here M = {layers}.",
                layers=len(state.sizes) - 1,
            ),
            "note",
        ),
        large=len(state.sizes) <= 5,
    )
    return row(
        column(
            line(Text(_("Hidden layers"), "strong"), *layer_buttons()), _diagram(state), grow=1.1
        ),
        facts,
    )


def _diagram(state: ArchitectureState) -> Plot:
    sizes, by_rows = list(state.sizes), state.convention == "rows"
    diagram = Diagram(sizes, up=(0.07, 0.8))
    edges = diagram.edges(state.network if state.can_run else None, by_rows)
    marks: list[Mark] = [
        edges,
        diagram.nodes(4 if max(diagram.shown) <= 5 and len(sizes) <= 10 else 2.8),
        *diagram.ellipses(),
    ]
    if 0 < len(edges.names) <= LABELLED_EDGES:
        marks += diagram.edge_labels(
            edges, [parameter_symbol(sizes, int(key), by_rows, False) for key in edges.keys]
        )
    for layer, x in enumerate(diagram.xs):
        marks.append(Label((x, 0.84), count(sizes[layer]), strong=True))
        if len(sizes) <= 7:
            role = (
                _("Input")
                if layer == 0
                else _("Output")
                if layer == len(sizes) - 1
                else _("Hidden")
            )
            marks.append(Label((x, 0.975), role, strong=True))
            marks.append(
                Label((x, 0.03), _(ACTIVATION_NAMES[state.activations[layer - 1]]) if layer else "")
            )
    marks += diagram.size_buttons(range(len(sizes)), 0.905)
    return Plot(marks, summary=described(sizes), height=0.97)


def forward(state: ArchitectureState, held: str) -> Panel:
    network, X, by_rows = state.network, state.X, state.convention == "rows"
    layer, example = min(state.layer, len(state.sizes) - 1), min(state.row, state.rows - 1)
    editable = Editable(network, held)

    frames = X
    if (index := editing.handle_index(held, "x")) is not None and index < X.size:
        frames = editing.swept(X, index, editable.values(X.flat[index]))
    passed, least = ForwardPass(editable, frames, by_rows, layer), min(int(decimals_in(X)), 2)

    def input_handle(i: int, j: int) -> Handle:
        name, value = editing.handle_name(i * X.shape[1] + j, "x"), X[i, j]
        label = f"X[{j}, {i}]" if by_rows else f"X[{i}, {j}]"
        digits = matrices.handle_digits(value, least, passed.decimals)
        return Handle(name, label, editable.values(value), value, "cell", digits=digits)

    steps = layer_choice(range(1, len(state.sizes)), layer)
    examples = [
        Button(str(k), "row", k, label=_("Example {row}", row=k), pressed=k == example)
        for k in range(state.rows)
    ]
    small = max(*state.sizes, state.rows - 1) <= 3
    beside = column(
        line(Text(_("Layer"), "strong"), *steps, Text("   " + _("Example"), "strong"), *examples),
        formula(layer, state.activations[layer - 1], by_rows),
        *passed.sums(layer, example),
        grow=1.1,
        large=small,
    )
    return column(
        row(passed.diagram(layer, example, 0.56), beside),
        column(
            passed.product(
                layer, lambda title: matrices.matrix(title, X.shape, input_handle, by_rows)
            ),
            large=small,
        ),
        Text(
            _(
                "Drag a shaded number sideways, or click it and type. Point at one to find its "
                "edge and its term."
            ),
            "note",
        ),
    )


def classifier(state: ArchitectureState, held: str) -> Panel:
    """What scikit-learn builds from the tuple, the features and the classes."""
    fitted = state.as_classifier()
    rows: list[list[Panel]] = [[Text(_("Layer")), Text("coefs_"), Text("intercepts_")]]
    for layer, shape in enumerate(weight_shapes(fitted.sizes), 1):
        rows.append(
            [
                Text(str(layer), "strong"),
                Text(str(shape), answer=True),
                Text(str(shape[1:]), answer=True),
            ]
        )
    outputs = (
        _(
            "Two classes get one output: it is the chance of the second class, and the first has "
            "what is left."
        )
        if fitted.classes == 2
        else _(
            "{classes} classes get one output each, and softmax makes them add up to 1.",
            classes=fitted.classes,
        )
    )
    return column(
        line(Text(_("Sizes:"), "strong"), Text(str(list(fitted.sizes)), "figure", answer=True)),
        Tabular(rows),
        Text(
            _(
                "The tuple lists only the hidden layers. The inputs come from the columns of X, "
                "and the outputs from the classes in y."
            )
        ),
        Text(outputs),
        Text(
            _(
                "In Python, (2) is just the number 2. scikit-learn accepts it, and reads it as "
                "(2,)."
            ),
            "note",
        ),
        large=True,
    )
