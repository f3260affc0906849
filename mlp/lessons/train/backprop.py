"""One step of backpropagation in numbers, with each weight lit in the diagram and the matrices."""

from functools import partial

import numpy as np

from mlp import examples
from mlp.activations import ACTIVATIONS
from mlp.arrays import Array, Matrix
from mlp.errors import Problem
from mlp.gradients import backpropagate
from mlp.language import _
from mlp.lessons.train.state import TrainState
from mlp.losses import as_targets, mean_loss
from mlp.network import Network
from mlp.pictures.diagram import Diagram, layer_choice
from mlp.pictures.matrices import of_numbers
from mlp.pictures.numbers import factors, in_full, number
from mlp.pictures.rounding import agrees, fewest_decimals, rounded
from mlp.pictures.scene import Label, Mark, Panel, Plot, Text, column, line, row
from mlp.runs.plan_runs import Timeline
from mlp.sizes import parameter_index
from mlp.training import train

WIDEST_SHOWN, MOST_LAYERS = 4, 4


def step_in_numbers(state: TrainState, run: Timeline, pinned: Timeline | None, held: str) -> Panel:
    if state.example == "mazur":
        x, y = np.array([examples.MAZUR_INPUT]), np.array([examples.MAZUR_TARGET])
        return _step(examples.mazur(), x, y, "squared_error", examples.MAZUR_RATE, state.layer, 6)
    run.task.require_rows()
    network = run.moment(state.epoch)[0]
    if max(network.sizes) > WIDEST_SHOWN or len(network.weights) > MOST_LAYERS:
        raise Problem(
            "To fit on a screen, this view needs at most {layers} hidden layers, and {neurons} "
            "neurons a layer.",
            layers=MOST_LAYERS - 1,
            neurons=WIDEST_SHOWN,
        )
    example = min(state.row, len(run.task.training) - 1)
    x, y = run.task.blank.examples(run.task.training.take(slice(example, example + 1)))
    loss = "cross_entropy" if run.task.training.labels else "squared_error"
    return _step(
        network, x, as_targets(y, network.sizes[-1]), loss, state.settings.rate, state.layer, 4
    )


def _step(
    network: Network, x: Matrix, y: Matrix, loss: str, rate: float, layer: int, digits: int
) -> Panel:
    sizes, last = network.sizes, len(network.weights)
    layer = layer if 1 <= layer <= last else last
    signals, found = network.trace(x), backpropagate(network, x, y, loss)
    after = train(network, x, y, 1, "sgd", rate, loss=loss, dtype=np.float64).network
    outputs = [x[0], *(a[0] for z, a in signals)]

    k = layer - 1
    slopes = ACTIVATIONS[network.activations[k]].slope(signals[k].z)[0]
    has_slope = layer < last or loss == "squared_error"
    old, gradient, new = (
        np.vstack([part.weights[k], part.biases[k]]) for part in (network, found, after)
    )

    def suffice(more: int) -> Array:
        """Whether factors with so many decimals give the results as they are shown."""
        shown = partial(rounded, decimals=max(more, digits))
        if layer == last:
            errors = shown(outputs[layer]) - shown(y[0])
        else:
            errors = shown(network.weights[layer]) @ shown(found.deltas[layer][0])
        by_hand = np.vstack(
            [errors * shown(slopes) ** has_slope, shown(old) - rate * shown(gradient)]
        )
        results = rounded(np.vstack([found.deltas[k], new]), digits)
        return agrees(by_hand[np.newaxis], results[np.newaxis], digits)

    decimals = max(int(fewest_decimals(suffice)[0]), digits)

    def factor(value: float) -> str:
        return factors(in_full(rounded(value, decimals), 0))[0]

    terms: list[Panel] = []
    for j, delta in enumerate(found.deltas[layer - 1][0]):
        if layer == last:
            parts = [Text(f"({factor(outputs[layer][j])} − {factor(y[0, j])})")]
        else:
            onward = zip(network.weights[layer][j], found.deltas[layer][0], strict=True)
            parts = [
                Text(
                    f"{'+ ' if to else '('}{factor(w)}·{factor(d)}",
                    key=str(parameter_index(sizes, layer + 1, j, to)),
                    answer=True,
                )
                for to, (w, d) in enumerate(onward)
            ] + [Text(")")]
        if has_slope:
            parts.append(Text(f"× {factor(slopes[j])}"))
        terms.append(
            line(
                Text(f"δ{j} =", "strong"),
                *parts,
                Text("="),
                Text(number(delta, digits), "strong", answer=True),
            )
        )
    if layer < last:
        rule = _("δ = (the next layer's δ, sent back along W) × φ′(z)")
    else:
        rule = (
            _("δ = (output − target) × φ′(z)")
            if loss == "squared_error"
            else _("δ = output − target, because with cross-entropy φ′ cancels")
        )

    def with_bias(title: str, values: Matrix, shown: int, answer: bool = True) -> Panel:
        return of_numbers(
            title,
            values,
            shown,
            answer=answer,
            key=lambda i, j: str(parameter_index(sizes, layer, i, j)),
        )

    update = line(
        with_bias(_("W{layer}, with b{layer} below", layer=layer), old, decimals, answer=False),
        Text(f"− {rate:g} ×", "strong"),
        with_bias(_("gradient: input × δ"), gradient, decimals),
        Text("=", "strong"),
        with_bias(_("new weights"), new, digits),
    )
    change = _(
        "Loss on this row: {before} before the step, {after} after it.",
        before=number(float(found.loss), digits),
        after=number(float(mean_loss(after, x, y, loss)), digits),
    )
    steps = layer_choice(range(last, 0, -1), layer)
    beside = column(
        line(Text(_("Going back: layer"), "strong"), *steps),
        Text(rule),
        *terms,
        Text(change, "note", answer=True),
        large=max(sizes) <= 2,
    )

    diagram = Diagram(sizes, across=(0.1, 0.88), up=(0.04, 1))
    marks: list[Mark] = [diagram.edges(network), diagram.nodes(5.4 if max(sizes) < 4 else 4.4)]
    for depth, values in enumerate(outputs):
        for j, at in enumerate(diagram.places(depth)):
            marks.append(Label(at, number(values[j])))
            if depth >= layer:
                delta = f"δ {number(found.deltas[depth - 1][0, j], 3)}"
                marks.append(
                    Label(at, delta, "below", gap=1.5, ink="bad", strong=True, answer=True)
                )
    picture = Plot(
        marks,
        summary=_("Each neuron's output, with its error term δ below it."),
        height=0.62,
        main=True,
        grow=0.8,
    )
    return column(row(picture, beside), column(update, large=max(sizes) <= 3))
