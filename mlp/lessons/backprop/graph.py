"""The tiny network as a graph: a circle for each number, and an edge for each small sum."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.lessons.backprop.tiny import INPUT, TARGET, Paper, factor, written
from mlp.notation import tex
from mlp.pictures.numbers import filled
from mlp.pictures.scene import Edges, Label, Mark, Points, Words
from mlp.pictures.symbols import symbol

COLUMNS = np.linspace(0.075, 0.925, 5)  # the input, the sum, the output, the answers, the loss
MIDDLE, APART = 0.46, 0.21
NODE_SIZE, CLEAR_OF_NODE, CLEAR_OF_EDGE = 6.6, 1.8, 0.9


def weight_symbol(weight: int) -> str:
    return symbol("w", weight + 1)


@dataclass(frozen=True)
class Graph:
    """Its edges and nodes are listed column by column, and within a column from the top."""

    paper: Paper

    @cached_property
    def nodes(self) -> list[Array]:
        fork = [MIDDLE] if self.paper.outputs == 1 else [MIDDLE + APART, MIDDLE - APART]
        heights = [[MIDDLE]] * 3 + [fork, [MIDDLE]]
        return [np.array([(x, y) for y in ys]) for x, ys in zip(COLUMNS, heights, strict=True)]

    @cached_property
    def edges(self) -> list[Array]:
        """Between each column and the next: (edges, 2, 2)."""
        pairs = zip(self.nodes, self.nodes[1:], strict=False)
        return [np.stack(np.broadcast_arrays(*pair), axis=1) for pair in pairs]

    @property
    def answer_symbols(self) -> list[str]:
        names = ["y\u0302"] if self.paper.outputs == 1 else ["y\u0302_0", "y\u0302_1"]
        return list(map(tex, names))

    @property
    def values(self) -> list[Array]:
        paper = self.paper
        return [np.array([[INPUT]]), paper.z, paper.a, paper.answers, paper.loss]

    @property
    def slopes(self) -> list[Array]:
        """On each edge, how fast its right end grows with its left end."""
        paper = self.paper
        return [paper.weights[:, :1], paper.slope, paper.weights[:, 1:], paper.misses]

    def wires(self, action: str = "", picked: str = "") -> list[Mark]:
        """Only the edges that have a weight can be clicked."""
        weighted = np.vstack([self.edges[0], self.edges[2]])
        keys = [str(weight) for weight in range(len(weighted))]
        return [
            Edges(np.vstack([self.edges[1], self.edges[3]]), None),
            Edges(weighted, None, keys, picked=picked, action=action),
        ]

    def circles(self) -> list[Mark]:
        """The nodes, with all that is written around them and does not move."""
        roles = _("input"), _("sum"), _("output"), _("answer"), _("loss")
        names = [[tex("x")], [tex("z")], [tex("a")], self.answer_symbols, [tex("L")]]
        marks: list[Mark] = [Points(np.vstack(self.nodes), "node", size=NODE_SIZE)]
        for x, role, places, symbols in zip(COLUMNS, roles, self.nodes, names, strict=True):
            marks.append(Label((x, 1), role, "below", gap=0.2))
            for at, name in zip(places, symbols, strict=True):
                marks.append(Label(at, name, "above", gap=CLEAR_OF_NODE, strong=True))
        weights = [(0, 0), *((2, output) for output in range(self.paper.outputs))]
        for weight, (column, index) in enumerate(weights):
            value = written(self.paper.weights[:, weight])
            words = filled(f"{weight_symbol(weight)} = {{value}}", value=value)
            marks.append(self.on_edge(column, index, words, above=True))
        target = f"{tex('y')} = {TARGET:g}"
        marks += [self.on_edge(3, j, target, above=True) for j in range(self.paper.outputs)]
        return [*marks, self.on_edge(1, 0, tex("σ"), above=True)]

    def on_edge(
        self, column: int, index: int, words: Words, above: bool = False, ink: str = "ink"
    ) -> Label:
        """What an edge does is written above it, and its slope below."""
        at = self.edges[column][index].mean(axis=0)
        side = "above" if above else "below"
        return Label(at, words, side, gap=CLEAR_OF_EDGE, ink=ink, answer=not above)  # type: ignore[arg-type]

    def in_node(self, column: int, index: int, words: Words, ink: str = "ink") -> Label:
        return Label(self.nodes[column][index], words, ink=ink, answer=column > 0, asks=True)


def times(slopes: Array) -> list[str]:
    return filled("× {slope}", slope=factor(slopes))
