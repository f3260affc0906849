"""One neuron alone: its plane, beside the same neuron as a diagram, a formula and a table."""

from collections.abc import Sequence
from dataclasses import replace

from mlp.gates.diagram import diagram
from mlp.gates.frames import GateFrames
from mlp.gates.panels import ringed_point, sums, truth_table, verdict
from mlp.gates.planes import input_plane
from mlp.language import _
from mlp.notation import tex
from mlp.pictures.names import FORMULA_NAMES
from mlp.pictures.scene import Group, Panel, Text, column, line, row


def scene(frames: GateFrames, handles: Sequence[Panel], names_parts: bool = False) -> Panel:
    beside = column(
        diagram(frames, height=0.42, names_parts=names_parts),
        _formula(frames),
        *handles,
        Text(ringed_point(frames.state), "note"),
        *sums(frames, ["S"]),
        truth_table(frames),
        verdict(frames),
    )
    return row(replace(input_plane(frames, grips=True), grow=1.25), beside)


def _formula(frames: GateFrames) -> Group:
    """Pointing at a term lights its slider and its edge."""
    terms = ("w_0 x_0", "+ w_1 x_1", "+ b)")
    is_sigmoid = frames.state.output == "sigmoid"
    return line(
        Text(f"{tex('S')} = {FORMULA_NAMES[frames.state.output]}(", "maths"),
        *(Text(tex(term), "maths", key=str(index)) for index, term in enumerate(terms)),
        *[Text(_("$σ$ squeezes the sum to between 0 and 1."), "note")] * is_sigmoid,
    )
