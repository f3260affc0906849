"""What scikit-learn builds from the hidden sizes, the features and the classes."""

from dataclasses import replace

from mlp.language import _
from mlp.lessons.architecture.state import ArchitectureState
from mlp.pictures.diagram import Diagram
from mlp.pictures.numbers import count
from mlp.pictures.scene import Edges, Label, Mark, Panel, Plot, Points, Tabular, Text, column, line
from mlp.sizes import weight_shapes
from mlp.states.typed import write_sizes

DEEPEST_DRAWN = 7  # sizes; the table of a deeper network needs all the room


def rules(fitted: ArchitectureState) -> list[str]:
    """Paragraphs of Markdown."""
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
    return [
        _(
            "`hidden_layer_sizes` lists only the hidden layers. The inputs come from the columns "
            "of `X`, and the outputs from the classes in `y`."
        ),
        outputs,
        _(
            "In Python, `(2)` is just the number 2. scikit-learn accepts it, and reads it as "
            "`(2,)`."
        ),
    ]


def scene(fitted: ArchitectureState, held: str) -> Panel:
    names = _("Layer"), _("Weights: {name}", name="coefs_"), _("Biases: {name}", name="intercepts_")
    rows: list[list[Panel]] = [[Text(name) for name in names]]
    for layer, shape in enumerate(weight_shapes(fitted.sizes), 1):
        shapes = [Text(str(one), "code", answer=True) for one in (shape, shape[1:])]
        rows.append([Text(str(layer), "strong"), *shapes])
    return column(
        line(
            Text(_("It builds"), "strong"), Text(write_sizes(fitted.sizes), "figure", answer=True)
        ),
        *([_diagram(fitted.sizes)] if len(fitted.sizes) <= DEEPEST_DRAWN else []),
        Tabular(rows),
    )


def _diagram(sizes: tuple[int, ...]) -> Plot:
    """Each layer is named after where its size comes from."""
    diagram = Diagram(sizes, across=(0.15, 0.85), up=(0.0, 0.82))
    hidden = [Label((0.5, 0.96), "hidden_layer_sizes", strong=True)] * (len(sizes) > 2)
    drawn: list[Edges | Points | Label] = [
        diagram.edges(None),
        diagram.nodes(3),
        *diagram.ellipses(),
    ]
    marks: list[Mark] = [
        *(replace(mark, answer=True) for mark in drawn),
        Label((diagram.xs[0], 0.96), _("Features"), strong=True),
        *hidden,
        Label((diagram.xs[-1], 0.96), _("Classes"), strong=True),
    ]
    for x, size in zip(diagram.xs, sizes, strict=True):
        marks.append(Label((x, 0.87), count(size), strong=True, answer=True, asks=True))
    name = _("The network that scikit-learn builds")
    return Plot(marks, name=name, summary=name, height=0.78)
