"""Large networks on the architecture page, and its marked code."""

import pytest
from playwright.sync_api import expect

from mlp.lessons.architecture.state import ArchitectureState
from tests.support.screen import at_step
from tests.support.tour import come_to_rest, overflow


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1280, 720)])
def test_a_wide_forward_pass_keeps_its_diagram_large_on_a_projector(new_visitor, width, height):
    visitor = new_visitor(viewport={"width": width, "height": height})
    visitor.open(ArchitectureState.of((4, 8, 8, 1), tab="forward"), projector="1")
    for layer in (2, 3, 1):
        visitor.click(f"Layer {layer}")
        come_to_rest(visitor)
        assert overflow(visitor) == [0, 0]
        diagram = visitor.page.get_by_role("img", name="The network, with")
        assert diagram.bounding_box()["height"] >= 400


def test_the_last_column_of_a_wide_matrix_is_reached_and_edited(visitor):
    given = ArchitectureState.of((2, 12, 1), tab="forward")
    visitor.open(given)
    for column in (3, 6, 9):
        with visitor.acting():
            visitor.page.get_by_role("button", name=f"Show column {column}").first.click()
    visitor.drag("W1[1, 11]", 40)
    changed = visitor.state(ArchitectureState).network.weights[0] != given.network.weights[0]
    assert [index.tolist() for index in changed.nonzero()] == [[1], [11]]


def test_any_weight_of_a_huge_matrix_is_reached_by_its_numbers(visitor):
    visitor.open(ArchitectureState.of((784, 16, 10), tab="forward")).click("Go to a weight")
    visitor.type_in("From input", 783)
    visitor.type_in("To neuron", 15)
    expect(visitor.slider("W1[783, 15]")).to_be_visible()


def test_the_step_about_the_loop_shows_the_loop(visitor):
    visitor.open(at_step(ArchitectureState(), 5))
    expect(visitor.page.get_by_text("for W, b, activation in layers:")).to_be_in_viewport()
