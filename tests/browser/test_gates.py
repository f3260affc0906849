"""Start and XOR, as a newcomer meets them."""

import pytest
from playwright.sync_api import expect

from mlp.lessons.start.state import StartState
from mlp.lessons.xor.state import XorState
from tests.support.tour import come_to_rest

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def plot(visitor, title):
    return visitor.stage.locator(".plot", has_text=title)


def test_sliding_the_line_solves_the_first_screen(visitor):
    notice = visitor.open("start").page.locator(".notice")
    expect(notice).to_contain_text("drag the line")
    visitor.drag("Slide the line of S", 125, -125)
    assert visitor.state(StartState).score == 4
    expect(notice).to_contain_text("Solved")


@pytest.mark.parametrize("tab", ["explore", "descent"])
def test_the_hidden_plane_is_the_largest_picture(visitor, tab):
    come_to_rest(visitor.open(XorState(tab=tab)))
    hidden = plot(visitor, "Hidden plane").locator(".area").bounding_box()
    heights = [area.bounding_box()["height"] for area in visitor.stage.locator(".area").all()]
    assert min(hidden["width"], hidden["height"]) >= 400
    assert hidden["height"] == max(heights)


@pytest.mark.parametrize(("step", "title"), [(0, "Hidden plane"), (3, "Input plane")])
def test_a_phone_keeps_the_score_and_the_plane_that_matters_in_sight(new_visitor, step, title):
    phone = new_visitor(**PHONE).open(XorState(step=step))
    phone.slider("b2").evaluate("slider => slider.scrollIntoView({ block: 'center' })")
    expect(plot(phone, title)).to_be_in_viewport(ratio=0.95)
    expect(phone.stage.get_by_text("4 of 4")).to_be_in_viewport(ratio=1)


def test_one_press_shows_xor_being_learned(visitor):
    visitor.open(XorState(tab="descent")).click("Learn from random weights")
    visitor.wait_for_film()
    assert visitor.value("Epoch") < 1000
    expect(visitor.slider("Epoch")).to_have_attribute("aria-valuenow", "1000", timeout=15_000)
    expect(visitor.stage).to_contain_text("4 of 4")
