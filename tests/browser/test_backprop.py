"""The backprop page under the hand, and the links that it has taken over from Train."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from mlp.exchange.links import read_link
from mlp.lessons.backprop.state import BackpropState
from mlp.lessons.train.presets import trained
from mlp.lessons.train.state import TrainState
from mlp.runs.data import Data
from tests.exchange.test_links import token_of

OWN = {
    "tab": "backprop",
    "example": "own",
    "setup": {
        "data": {"rows": 100},
        "hidden": [2],
        "activations": ["tanh"],
        "legs": [{"epochs": 40}],
    },
    "epoch": 20,
    "row": 7,
    "layer": 1,
}
NEW_WEIGHTS_IN_VERSION_1 = ["0.8869", "−0.0215", "−1.4015", "−1.7135", "1.3880", "1.6026"]


def page_of(visitor):
    return urlsplit(visitor.page.evaluate("location.href")).path


def go(visitor, way):
    with visitor.acting():
        visitor.page.evaluate(f"history.{way}()")


def test_the_old_tabs_address_opens_mazurs_example(visitor):
    for query in ({"tab": "backprop"}, {"s": token_of({"tab": "backprop", "step": 4})}):
        visitor.open("train", projector="1", **query)
        assert page_of(visitor) == "/backprop"
        expect(visitor.stage).to_contain_text("0.358916480")
        expect(visitor.stage).to_contain_text("0.530750719")
        expect(visitor.page.locator(".page")).to_have_attribute("data-projector", "")
        expect(visitor.alerts).to_have_count(0)


def test_an_old_link_shows_the_same_step_and_back_leads_to_its_run(visitor):
    visitor.open(trained(Data(name="moons"), (3,), epochs=5))  # work that the tab has kept
    visitor.open(BackpropState(tab="depth"))
    visitor.open("train", s=token_of(OWN))
    for _ in range(2):
        assert page_of(visitor) == "/backprop"
        for number in NEW_WEIGHTS_IN_VERSION_1:
            expect(visitor.stage).to_contain_text(number)
        expect(visitor.alerts).to_have_count(0)
        go(visitor, "back")
        assert page_of(visitor) == "/train"
        assert visitor.state(TrainState) == read_link(TrainState, token_of(OWN))
        go(visitor, "forward")
        visitor.reload()


def test_train_sends_the_network_on_show_with_a_chosen_row(visitor):
    state = trained(Data(rows=100), (3,), epochs=40).but(epoch=20)
    visitor.open(state).click("Network")
    visitor.type_in("Training row", 5)
    visitor.click("Follow this row through Backprop", "link")
    expect(visitor.chosen("Example")).to_have_text("Your network from Train")
    sent = visitor.state(BackpropState).sent
    assert (dict(sent.run), sent.epoch, sent.row) == (dict(state.setup), 20, 5)


def test_the_passes_play_to_their_end(visitor):
    visitor.open(BackpropState(moment=6.4))
    visitor.page.get_by_role("button", name="Play", exact=True).click()
    expect(visitor.stage).to_contain_text("A weight's gradient")


def test_a_weight_is_picked_by_its_edge_and_by_the_keyboard(visitor):
    visitor.open(BackpropState(tab="chain"))
    area = visitor.stage.locator(".area").first.bounding_box()
    with visitor.acting():
        visitor.page.mouse.click(area["x"] + 0.6 * area["width"], area["y"] + 0.51 * area["height"])
    assert visitor.state(BackpropState).picked == 1
    with visitor.acting():
        visitor.page.get_by_role("button", name="w1", exact=True).press("Enter")
    assert visitor.state(BackpropState).picked == 0


def test_depth_follows_the_hand_and_then_trains(visitor):
    before = visitor.open(BackpropState(tab="depth")).picture(1)
    with visitor.acting():
        x, y = visitor.grab("Depth")
        visitor.page.mouse.move(x - 150, y, steps=3)
        visitor.wait_for_film()
        assert visitor.picture(1) != before
        visitor.page.mouse.up()
    visitor.click("Train this network")
    expect(visitor.slider("Epoch")).to_have_attribute("aria-valuenow", "300")
