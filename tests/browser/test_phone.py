"""Every lesson at 390 px wide, under a finger."""

import pytest
from playwright.sync_api import expect

from mlp.lessons.activations.state import ActivationsState
from mlp.lessons.architecture.state import ArchitectureState
from mlp.lessons.train.state import TrainState
from tests.support.tour import (
    LANGUAGES,
    come_to_rest,
    every_tab_of_every_page,
    measure,
    overflow,
    skip_3d_drawing,
)

SMALL_TARGETS = """return all('button, input, a[data-testid], [role=tab], [role=slider]')
  .filter((e) => !e.matches('[type=checkbox], [type=radio]') && !e.closest('[data-testid=stCode]'))
  .filter((e) => { // a field is pressed anywhere in its frame
    const { width, height } = (e.closest('[role=group]:has(> input)') ?? e).getBoundingClientRect();
    return Math.min(width, height) < 43.5;
  }).map(name)"""
PANEL_TARGETS = """:is([data-testid^=stBaseButton], [data-testid=stCode], [role=tab],
  [role=group]:has(> input)):visible"""
HEADING_ENDS = "return all('.st-key-toolbar')[0].getBoundingClientRect().bottom"
CROWDED_TABS = "return all('[role=tab]').filter((e) => e.scrollWidth > e.clientWidth + 1).map(name)"

# Bring each handle to the middle or the foot of the screen, and look for a picture.
BLIND_HANDLES = """const pictures = all('canvas[role=img]').filter((e) => e.offsetHeight > 100);
  const shows = (e, down) => {
    const { x, y, width, height } = e.getBoundingClientRect();
    const topmost = e.getRootNode().elementFromPoint(x + width / 2, y + down * height);
    return (e.closest('.plot') ?? e).contains(topmost);
  };
  const blind = all('[type=range], [role=slider]').filter((handle) => {
    handle.scrollIntoView({ block: 'center' });
    const inView = () => pictures.some((picture) => shows(picture, 0.1) && shows(picture, 0.9));
    if (!inView()) handle.scrollIntoView({ block: 'end' });
    return pictures.length && !(inView() && shows(handle, 0.5));
  });
  main.scrollTo(0, 0);
  return blind.map(name);"""

# What the measures above look for. One that no page has would let its measure pass unseen.
SOUGHT = [
    *("button", "input", "a[data-testid]", "[role=tab]", "[role=slider]", "[type=range]"),
    *("canvas[role=img]", ".st-key-toolbar"),
]


@pytest.fixture
def phone(new_visitor):
    screen = {"width": 390, "height": 844}
    return new_visitor(viewport=screen, has_touch=True, is_mobile=True, reduced_motion="reduce")


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tab_suits_a_narrow_screen_and_a_finger(phone, language):
    faults, matched = {}, set()
    for tab in every_tab_of_every_page(phone, language):
        matched |= set(measure(phone, "return argument.filter((one) => all(one).length)", SOUGHT))
        found = {
            "scrolls sideways": overflow(phone)[0],
            "small targets": measure(phone, SMALL_TARGETS),
            "crowded tabs": measure(phone, CROWDED_TABS),
            "handles with no picture in view": measure(phone, BLIND_HANDLES),
            "tall heading": measure(phone, HEADING_ENDS) > 844 / 6,
        }
        faults |= {(tab, kind): what for kind, what in found.items() if what}
    assert faults == {}
    assert matched == set(SOUGHT)


def test_the_tools_share_the_header_with_the_menus(phone):
    phone.open("xor").type_exact("w00", 1)  # so that Undo is enabled
    tools = phone.page.locator(".st-key-tools button:visible:enabled").all()
    menus = phone.page.locator("header button:visible:enabled").all()
    assert len(tools) >= 6  # Undo, Reset page, Cover answers, Files, Share and View
    assert menus
    for button in (*tools, *menus):
        button.tap(trial=True)  # fails if another lies over it


@pytest.mark.parametrize(
    "state",
    [ArchitectureState.of((2,) * 12), TrainState().with_hidden((2,) * 6)],
    ids=["architecture", "train"],
)
def test_the_buttons_of_many_layers_neither_collide_nor_leave_the_diagram(phone, state):
    come_to_rest(phone.open(state))
    edges = measure(
        phone,
        """const buttons = all('[data-side=left], [data-side=right]');
        const { left, right } = buttons[0].closest('.sheet').getBoundingClientRect();
        const boxes = buttons.map((e) => e.getBoundingClientRect());
        return [left, ...boxes.flatMap((box) => [box.left, box.right]), right].map(Math.round)""",
    )
    assert len(edges) >= 26
    assert edges == sorted(edges)
    assert overflow(phone)[0] == 0


def test_the_panels_fit_the_screen_and_suit_a_finger(phone):
    phone.open("train")
    for name in ("Files", "Share", "Method", "Your data"):
        phone.click(name)
        panel = phone.page.locator("[data-testid=stPopoverBody], [role=dialog]").last
        assert panel.evaluate("e => e.scrollWidth <= e.clientWidth"), name
        assert panel.evaluate("e => e.getBoundingClientRect().right") <= 390, name
        targets = panel.locator(PANEL_TARGETS)
        expect(targets.first, name).to_be_visible()
        heights = targets.evaluate_all("targets => targets.map((e) => e.offsetHeight)")
        assert min(heights) >= 44, name
        with phone.acting():
            phone.page.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("state", "picture"),
    [(ActivationsState(tab="surfaces"), ".js-plotly-plot canvas"), ("train", ".stage [role=img]")],
    ids=["3-D chart", "stage"],
)
def test_a_finger_on_a_picture_scrolls_the_page(phone, state, picture):
    skip_3d_drawing(phone.open(state))
    come_to_rest(phone)
    target = phone.page.locator(picture).last
    target.scroll_into_view_if_needed()
    measure(phone, "main.scrollBy(0, 60)")
    box, before = target.bounding_box(), measure(phone, "return main.scrollTop")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = phone.context.new_cdp_session(phone.page)
    for kind, down in [("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchMove", 90)]:
        touch = {"type": kind, "touchPoints": [{"x": x, "y": y + down}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.settle()
    assert measure(phone, "return main.scrollTop") < before - 30
