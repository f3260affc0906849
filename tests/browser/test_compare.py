"""Race three runs, drag along the error curves, and pick a cell of the confusion matrix."""

from playwright.sync_api import expect

from mlp.lessons.train.presets import PRESETS, three_way, trained
from mlp.lessons.train.state import TrainState

SMALL = trained(three_way("moons", rows=200, noise=0.3), (4,), epochs=30)


def test_a_contestant_is_changed_and_taken_to_train(visitor):
    visitor.open(SMALL.but(tab="compare"))
    visitor.click("Values")
    visitor.select("Third", "0.3")
    visitor.page.keyboard.press("Escape")
    visitor.click("rate 0.3")
    state = visitor.state(TrainState)
    assert (state.tab, state.settings.rate, state.setup.segments[0].rate) == ("train", 0.3, 0.3)


def test_the_picture_follows_the_handle_along_the_curves(visitor):
    visitor.open(SMALL.but(tab="curves"))
    expect(visitor.stage).to_contain_text("Hidden sizes 4")
    x, y = visitor.grab("Size")
    visitor.page.mouse.move(x + 500, y)
    expect(visitor.stage).to_contain_text("Hidden sizes 32")
    with visitor.acting():
        visitor.page.mouse.up()
    visitor.click("Open in Train")
    assert visitor.state(TrainState).setup.hidden == (32,)


def test_a_cell_is_chosen_by_keyboard_and_follows_the_timeline(visitor):
    visitor.open(PRESETS["iris"][1].but(tab="scores"))
    cell = visitor.page.get_by_role("button", name="Iris setosa, classed rightly")
    with visitor.acting():
        cell.press("Enter")
    expect(cell).to_have_attribute("aria-pressed", "true")
    expect(visitor.stage).to_contain_text("Ringed: Iris setosa, classed rightly")
    matrix = visitor.stage.locator('[data-look="heat"]')
    at_the_end = matrix.text_content()
    x, y = visitor.grab("Epoch")
    visitor.page.mouse.move(x - 600, y)
    expect(matrix).not_to_have_text(at_the_end)
