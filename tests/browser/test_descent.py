"""Descent, under the hand and from the keyboard."""

import pytest
from playwright.sync_api import expect

from mlp.lessons.descent.state import DescentState


def test_the_path_is_named_while_the_rate_is_still_held(visitor):
    visitor.open(DescentState(piece="path", rate=0.03))
    expect(visitor.stage).to_contain_text("Creeping")
    x, y = visitor.grab("Learning rate")
    visitor.page.mouse.move(x + 300, y)
    expect(visitor.stage).to_contain_text("Diverging")


def test_the_start_is_dragged_in_two_dimensions(visitor):
    w, b = DescentState().start_place
    visitor.open(DescentState(tab="two")).drag("Start", 220, -110)
    assert visitor.state(DescentState).start == pytest.approx((w + 3, b + 1.5), abs=0.4)


def test_the_arrow_keys_move_the_start_their_own_way_and_stop_at_the_top(visitor):
    visitor.open(DescentState(tab="two", start=(1, 3.2)))
    for keys, place in (
        (["Right"], (1.3, 3.2)),
        (["Up", "Up"], (1.3, 3.5)),
        (["Down"], (1.3, 3.2)),
    ):
        with visitor.acting():
            for key in keys:
                visitor.slider("Start").press(f"Arrow{key}")
        expect(visitor.page).to_have_url(visitor.link_to(DescentState(tab="two", start=place)))


def test_a_new_landscape_plays_its_race_to_the_end(visitor):
    visitor.open(DescentState(tab="two")).select("Landscape", "Two minima")
    expect(visitor.slider("Steps")).to_have_attribute("aria-valuenow", "60")


def test_the_perceptron_takes_a_point_at_a_time(visitor):
    visitor.open(DescentState(tab="perceptron", turn=17)).click("Next point")
    expect(visitor.stage).to_contain_text("It has ended")
    visitor.click("XOR", "radio")
    expect(visitor.stage).to_contain_text("It never ends")
