"""Large matrices can be read whole, names match their edges, and the marked code is the loop."""

from itertools import combinations

import numpy as np
import pytest

from mlp.exchange.links import read_fields
from mlp.lessons.architecture import forward_pass
from mlp.lessons.architecture.state import ArchitectureState
from mlp.notation import plain
from mlp.pictures.diagram import Diagram
from mlp.pictures.scene import Button, Edges, Handle, Label, Tabular, Text
from mlp.pictures.symbols import parameter_symbol
from mlp.views.parts import Code
from tests.lessons.architecture.forward import uncut
from tests.support.screen import matrix_titled, nodes_in, opened, words_of


def every_block(state, in_large_type):
    """The matrices of each state that pressing their ellipses can lead to."""
    found, waiting = {}, [state]
    while waiting:
        state = waiting.pop()
        if (block := forward_pass.focus_of(state, in_large_type)) not in found:
            found[block] = nodes_in(forward_pass.scene(state, "", in_large_type), Tabular)
            waiting += [state.act(one.action, one.value) for one in nodes_in(found[block], Button)]
    return found


@pytest.mark.parametrize("in_large_type", [False, True])
@pytest.mark.parametrize("convention", ["columns", "rows"])
@pytest.mark.parametrize(("sizes", "layer"), [((2, 12, 1), 1), ((2, 12, 1), 2), ((7, 5), 1)])
def test_the_ellipses_lead_to_every_weight_and_bias(sizes, layer, convention, in_large_type):
    state = ArchitectureState.of(sizes, layer=layer, convention=convention)
    handles = nodes_in(list(every_block(state, in_large_type).values()), Handle)
    reached = {handle.label for handle in handles if handle.key}
    assert len(reached) == (sizes[layer - 1] + 1) * sizes[layer]


def test_each_block_of_outputs_is_that_part_of_the_whole():
    state = ArchitectureState.of((3, 8), rows=10)
    whole, seen = matrix_titled(uncut(state, ""), "A").rows, set()
    for focus, tables in every_block(state, False).items():
        cells = [(i, j) for i in focus.examples.shown(10) for j in focus.neurons.shown(8)]
        shown = [words_of(text) for text in nodes_in(tables[-1], Text) if text.answer]
        assert shown == [words_of(whole[i][j]) for i, j in cells]
        seen |= set(cells)
    assert len(seen) == 80


def test_the_diagram_of_a_wide_layer_has_an_edge_for_each_weight_on_show():
    scene = forward_pass.scene(ArchitectureState.of((20, 30), source=13, neuron=29), "")
    [edges] = nodes_in(scene, Edges)
    assert {one.key for one in nodes_in(matrix_titled(scene, "W"), Handle)} <= set(edges.keys)


@pytest.mark.parametrize("convention", ["columns", "rows"])
def test_a_weight_is_named_by_its_row_and_column_on_its_edge_and_in_its_cell(convention):
    screen = opened(ArchitectureState(convention=convention))
    on_edges = {label.key: label.words for label in screen.nodes(Label)}
    for i, cells in enumerate(matrix_titled(screen.nodes(), "W(1)").rows):
        for j, cell in enumerate(cells):
            assert plain(cell.words) == plain(on_edges[cell.key]) == f"w{i}{j}"


def test_indexes_past_nine_are_kept_apart():
    assert plain(parameter_symbol([2, 12], 23, with_layer=False)) == "w1,11"


@pytest.mark.parametrize("sizes", [(2, 2), (2, 3), (3, 2), (3, 4), (2, 6), (1, 5), (5, 1)])
def test_edge_labels_keep_clear_of_one_another(sizes):
    diagram, edges = Diagram(sizes), Diagram(sizes).edges(ArchitectureState.of(sizes).network)
    heights = [np.ravel(label.at)[1] for label in diagram.edge_labels(edges, edges.names)]
    assert min(abs(a - b) for a, b in combinations(heights, 2)) > 0.05


@pytest.mark.parametrize("code", ["numpy", "layers"])
def test_the_marked_lines_are_the_loop_over_the_layers(code):
    program = opened(ArchitectureState(tab="code", code=code)).of(Code)[0]
    head, body = (program.text.splitlines()[number] for number in program.lit)
    assert head.split()[0] == "for"
    assert "layer" in head
    assert "activation(" in body or ".forward(" in body


def test_covered_answers_hide_the_shapes_in_the_other_notations():
    state = ArchitectureState(tab="notations")
    assert "[(3, 2), (1, 3)]" in opened(state).prose[0]
    assert "(3, 2)" not in " ".join(opened(state, covered=True).prose)


def test_a_version_1_link_opens_at_the_step_that_it_meant():
    steps = [read_fields(ArchitectureState, {"step": n}, version=1).step for n in range(7)]
    assert steps == [0, 2, 3, 6, 4, 5, 7]
