"""A sentence or a label about a result is true of that result."""

import numpy as np
import pytest

from mlp import Network
from mlp.gates import truth
from mlp.lessons.activations.state import ActivationsState
from mlp.lessons.collapse import bending, merging, rows
from mlp.lessons.collapse.state import CollapseState
from mlp.lessons.xor import scenes as xor
from mlp.lessons.xor import state as xor_lesson
from mlp.lessons.xor.state import XorState
from mlp.pictures.scene import Edges, Formula, Handle, Label, Plot, Tabular, Text
from mlp.runs.data import Data
from mlp.views.parts import Action
from tests.support.screen import nodes_in, opened, texts_in, words_of


def test_five_rows_says_that_the_layers_cannot_be_merged_only_if_the_outputs_differ():
    positive = Network([np.eye(2), np.eye(2)], [[9, 9], [0, 0]], "linear", "linear")
    state = CollapseState().with_network(positive)
    all_on, bent = (
        " ".join(texts_in(rows.five_rows(state.but(bend=name), ""))) for name in ("relu", "tanh")
    )
    assert "no longer be merged" in bent
    assert "no longer be merged" not in all_on
    assert "changes no output" in all_on


@pytest.mark.parametrize(("sizes", "is_narrow"), [((2, 2, 2), False), ((2, 3, 1, 2), True)])
def test_the_note_on_a_layer_of_one_neuron_needs_such_a_layer(sizes, is_narrow):
    said = " ".join(texts_in(bending.bend(CollapseState(sizes=sizes), "")))
    assert ("layer of one neuron" in said) == is_narrow


@pytest.mark.parametrize("merged", [1, 2, 3])
def test_a_cell_lights_only_edges_that_carry_its_number(merged):
    scene = merging.merge(CollapseState(sizes=(2, 3, 2, 4, 2), seed=3, merged=merged), "")
    cells = {
        cell.key: float(words_of(cell).replace("−", "-"))
        for cell in nodes_in(scene, Handle | Text)
        if cell.key
    }
    before, after = (edges for edges in nodes_in(scene, Edges) if edges.keys)
    assert {key for key in after.keys if not key.isdecimal()} <= set(cells)  # the merged edges
    for edges in (before, after):
        for key, weight in zip(edges.keys, edges.weights[0], strict=True):
            assert cells.get(key, weight) == pytest.approx(weight, abs=5e-4)
    assert all(cell.key in after.keys for cell in nodes_in(scene, Tabular)[2].rows[0])


def test_the_hidden_plane_names_each_point_once():
    rng = np.random.default_rng(0)
    starts = [tuple(rng.uniform(-0.4, 0.4, 9).round(1).tolist()) for _ in range(20)]
    for parameters in (xor_lesson.PRESETS["random"][1].parameters, *starts):
        scene = xor.explore(XorState(parameters=parameters), "")
        [plane] = [plot for plot in nodes_in(scene, Plot) if plot.title == "Hidden plane"]
        labels = " ".join(words_of(label) for label in nodes_in(plane, Label))
        assert [labels.count(point) for point in truth.POINTS] == [1, 1, 1, 1]


def test_an_output_that_earns_a_mark_does_not_read_one_half():
    scene = xor.explore(XorState(parameters=(0.012, 0, 0)), "")  # σ(0.012) = 0.503
    table = next(table for table in nodes_in(scene, Tabular) if table.look == "table")
    assert [words_of(cell) for cell in table.rows[3][1:]] == ["0.503", "1  ✓"]


def test_four_folds_cut_one_input_into_five_pieces_at_most():
    screen = opened(ActivationsState(tab="folds", data=Data(name="wave"), epochs=10))
    [bound] = screen.nodes(Formula)
    assert (bound.tex, texts_in(bound)) == ("1 + D = #", ["5"])


def test_surfaces_name_their_epoch_and_lead_back_to_the_end():
    screen = opened(ActivationsState(tab="surfaces", epoch=20))
    assert next(iter(screen.charts)) == "tanh, at epoch 20 of 300"
    assert "Go to the end of the run" in [button.label for button in screen.of(Action)]
