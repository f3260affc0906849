"""One step of backpropagation in numbers, with each weight lit in the diagram and the matrices."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from mlp import examples
from mlp.activations import ACTIVATIONS
from mlp.arrays import Array, Matrix, Vector
from mlp.gradients import Gradients, backpropagate
from mlp.language import _
from mlp.lessons.train.state import TrainState
from mlp.losses import as_targets, mean_loss
from mlp.network import Network
from mlp.notation import tex
from mlp.pictures.diagram import Diagram, layer_choice
from mlp.pictures.matrices import of_numbers, sign
from mlp.pictures.numbers import factors, in_full, number
from mlp.pictures.rounding import agrees, fewest_decimals, rounded
from mlp.pictures.scene import Formula, Group, Label, Mark, Panel, Plot, Text, column, line, row
from mlp.pictures.symbols import symbol
from mlp.runs.plan_runs import Timeline
from mlp.sizes import parameter_index
from mlp.training import train

WIDEST_WHOLE = 4  # of a wider layer, one fewer than this are shown
DELTA_INK = "bad"
DELTA_J, DELTA_K = (rf"\textcolor{{{DELTA_INK}}}{{δ_{index}}}" for index in "jk")


def step_in_numbers(state: TrainState, run: Timeline, pinned: Timeline | None, held: str) -> Panel:
    if state.example == "mazur":
        x, y = np.array([examples.MAZUR_INPUT]), np.array([examples.MAZUR_TARGET])
        network, loss, rate, digits = examples.mazur(), "squared_error", examples.MAZUR_RATE, 6
    else:
        run.task.require_rows()
        network, rate, digits = run.moment(state.epoch)[0], state.settings.rate, 4
        example = min(state.row, len(run.task.training) - 1)
        x, y = run.task.blank.examples(run.task.training.take(slice(example, example + 1)))
        y = as_targets(y, network.sizes[-1])
        loss = "cross_entropy" if run.task.training.labels else "squared_error"
    last = len(network.weights)
    layer = state.layer if 1 <= state.layer <= last else last
    step = BackwardStep(network, x, y, loss, rate, layer, digits)

    is_small = max(step.shown) <= 2
    choices = layer_choice(range(last, 0, -1), layer)
    beside = column(
        line(Text(_("Going back: layer"), "strong"), *choices),
        *step.rule(),
        *(step.delta_sum(j) for j in range(step.shown[layer])),
        large=max(step.shown[layer : layer + 2]) <= 2,
        grow=1.25,
    )
    below = Group([step.update()], "heading"), Group(step.remarks(), "heading")
    return column(row(step.picture(), beside), column(*below, large=is_small))


@dataclass(frozen=True)
class BackwardStep:
    """One row's step of plain gradient descent, as it passes through one layer."""

    network: Network
    x: Matrix
    y: Matrix
    loss: str
    rate: float
    layer: int
    digits: int  # of the results

    @property
    def is_last(self) -> bool:
        return self.layer == len(self.network.weights)

    @cached_property
    def diagram(self) -> Diagram:
        return Diagram(self.network.sizes, (0.07, 0.8), (0.04, 0.93), most=WIDEST_WHOLE)

    @property
    def shown(self) -> list[int]:
        return self.diagram.shown

    @cached_property
    def found(self) -> Gradients:
        return backpropagate(self.network, self.x, self.y, self.loss)

    @cached_property
    def after(self) -> Network:
        run = train(
            self.network, self.x, self.y, 1, "sgd", self.rate, loss=self.loss, dtype=np.float64
        )
        return run.network

    @cached_property
    def outputs(self) -> list[Vector]:
        return [self.x[0], *(a[0] for z, a in self.network.trace(self.x))]

    @cached_property
    def slopes(self) -> Vector | None:
        """With cross-entropy, the output's slope cancels."""
        if self.is_last and self.loss == "cross_entropy":
            return None
        k = self.layer - 1
        return np.asarray(
            ACTIVATIONS[self.network.activations[k]].slope(self.network.trace(self.x)[k].z)[0]
        )

    @cached_property
    def blocks(self) -> list[Matrix]:
        """The shown weights with the biases below: as they were, their gradient, and the new."""
        k, (inputs, neurons) = self.layer - 1, self.shown[self.layer - 1 : self.layer + 1]
        return [
            np.vstack([part.weights[k][:inputs], part.biases[k]])[:, :neurons]
            for part in (self.network, self.found, self.after)
        ]

    @cached_property
    def terms(self) -> tuple[Matrix, Vector]:
        """The next layer's weights and δ. Those past the shown ones are summed into one term."""
        W, deltas = self.network.weights[self.layer], self.found.deltas[self.layer][0]
        count = self.shown[self.layer + 1]
        if count == len(deltas):
            return W, deltas
        rest = W[:, count:] @ deltas[count:]
        return np.column_stack([W[:, :count], rest]), np.append(deltas[:count], 1)

    @cached_property
    def decimals(self) -> int:
        """The fewest with which the factors give the results as they are shown."""
        (old, gradient, new), neurons = self.blocks, self.shown[self.layer]
        results = np.vstack([self.found.deltas[self.layer - 1][:, :neurons], new])

        def suffice(more: int) -> Array:
            shown = partial(rounded, decimals=max(more, self.digits))
            if self.is_last:
                errors = shown(self.outputs[-1]) - shown(self.y[0])
            else:
                errors = shown(self.terms[0]) @ shown(self.terms[1])
            deltas = errors if self.slopes is None else errors * shown(self.slopes)
            by_hand = np.vstack([deltas[:neurons], shown(old) - self.rate * shown(gradient)])
            return agrees(
                by_hand[np.newaxis], rounded(results, self.digits)[np.newaxis], self.digits
            )

        return max(int(fewest_decimals(suffice)[0]), self.digits)

    def _factor(self, value: float) -> str:
        return factors(in_full(rounded(value, self.decimals), 0))[0]

    def _key(self, layer: int, source: int, neuron: int) -> str:
        return str(parameter_index(self.network.sizes, layer, source, neuron))

    def rule(self) -> list[Panel]:
        """What δ is, in words and then in symbols."""
        if not self.is_last:
            words = _("A hidden neuron's $δ$ is the next layer's, sent back along its weights.")
            worked = rf"\Big(\sum\limits_k w_{{jk}}\,{DELTA_K}\Big)\,φ\text{{′}}(z_j)"
        elif self.slopes is None:
            words = _("At the output, $δ$ is the miss. With cross-entropy, the slope $φ'$ cancels.")
            worked = "a_j - y_j"
        else:
            words = _("At the output, $δ$ is the miss times the activation's slope.")
            worked = r"(a_j - y_j)\,φ\text{′}(z_j)"
        meaning = rf"{DELTA_J} = \frac{{\partial L}}{{\partial z_j}}"
        return [
            Text(_("A neuron's error signal $δ$ is how fast the loss $L$ grows with its sum $z$.")),
            Text(words),
            Formula(f"{meaning} = {worked}", large=True),
        ]

    def delta_sum(self, j: int) -> Group:
        factor, layer = self._factor, self.layer
        if self.is_last:
            parts = [Text(f"({factor(self.outputs[-1][j])} − {factor(self.y[0, j])})", "maths")]
        else:
            (W, deltas), count = self.terms, self.shown[layer + 1]
            parts = [
                Text(
                    f"{'+ ' if k else '('}{factor(W[j, k])}"
                    + f"·{factor(deltas[k])}" * (k < count)
                    + ")" * (k == len(deltas) - 1),
                    "maths",
                    key=self._key(layer + 1, j, k) if k < count else "",
                    answer=True,
                )
                for k in range(len(deltas))
            ]
        if self.slopes is not None:
            parts.append(Text(f"× {factor(self.slopes[j])}", "maths"))
        delta = number(self.found.deltas[layer - 1][0, j], self.digits)
        return line(
            Text(symbol("δ", j), "maths", ink=DELTA_INK),
            sign("="),
            *parts,
            sign("="),
            Text(delta, "maths", ink=DELTA_INK, answer=True),
        )

    def update(self) -> Group:
        layer, inputs = self.layer, self.shown[self.layer - 1]

        def key(i: int, j: int) -> str:
            return self._key(layer, i if i < inputs else self.network.sizes[layer - 1], j)

        def block(title: str, values: Matrix, digits: int, answer: bool = True) -> Panel:
            return replace(of_numbers(title, values, digits, answer=answer, key=key), shape="")

        old, gradient, new = self.blocks
        W, b = symbol("W", layer=layer), symbol("b", layer=layer)
        return line(
            block(_("{W}, with {b} below", W=W, b=b), old, self.decimals, answer=False),
            sign(f"− {self.rate:g} ×"),
            block(_("gradient: input × $δ$"), gradient, self.decimals),
            sign("="),
            block(_("new weights"), new, self.digits),
        )

    def remarks(self) -> list[Panel]:
        change = _(
            "With the learning rate $η$ = {rate}, the loss $L$ on this row goes from {before} to "
            "{after}.",
            rate=f"{self.rate:g}",
            before=number(float(self.found.loss), self.digits),
            after=number(float(mean_loss(self.after, self.x, self.y, self.loss)), self.digits),
        )
        cut = _(
            "A wide layer shows its first {count} neurons. A sum's last term stands for the rest.",
            count=WIDEST_WHOLE - 1,
        )
        is_cut = max(self.network.sizes) > WIDEST_WHOLE
        rule = Formula(r"w \leftarrow w - η\,\frac{\partial L}{\partial w}\quad", large=True)
        return [rule, Text(change, answer=True), *[Text(cut, "note")] * is_cut]

    def picture(self) -> Plot:
        diagram, sizes = self.diagram, self.network.sizes
        is_roomy = max(sizes) < WIDEST_WHOLE and len(sizes) <= 5
        marks: list[Mark] = [
            diagram.edges(self.network),
            diagram.nodes(5.6 if is_roomy else 5),
            *diagram.ellipses(),
            Label((diagram.xs[0], 0.96), _("Inputs")),
            Label(
                (diagram.xs[self.layer], 0.96), _("Layer {layer}", layer=self.layer), strong=True
            ),
        ]
        for depth, values in enumerate(self.outputs):
            for j, at in enumerate(diagram.places(depth)):
                marks.append(Label(at, number(values[j])))
                if depth in (self.layer, self.layer + 1):
                    delta = number(self.found.deltas[depth - 1][0, j], 3)
                    words, gap = f"{tex('δ')} = {delta}", 1.5 if is_roomy else 1.25
                    marks.append(Label(at, words, "below", gap=gap, ink=DELTA_INK, answer=True))
        for j, at in enumerate(diagram.places(len(sizes) - 1)):
            marks.append(Label(at, f"{tex('y')} = {self.y[0, j]:.2g}", "right", gap=1.6))
        return Plot(
            marks,
            name=_("Each neuron's output and error signal"),
            summary=_("Each neuron's output, with its error signal $δ$ below it."),
            height=0.68,
            main=True,
        )
