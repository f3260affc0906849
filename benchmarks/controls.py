"""Use every control of every tab in Chromium, on a small state and a large one, and time it."""

import sys
from collections.abc import Iterator
from typing import get_args

from playwright.sync_api import Error, Locator

from benchmarks.driver import Server, Visitor, chromium
from benchmarks.timing import Timing, print_slowest_first
from mlp.lessons.activations import ActivationsState
from mlp.lessons.approximate import ApproximateState
from mlp.lessons.architecture import ArchitectureState
from mlp.lessons.collapse import CollapseState
from mlp.lessons.data import Data
from mlp.lessons.practice.state import PracticeState
from mlp.lessons.state import State
from mlp.lessons.train import TrainState
from mlp.lessons.train_presets import trained
from mlp.lessons.xor import StartState, XorState

TARGET_MS = 300
VIEW_MENU = "tune View expand_more"
MANY_ROWS = Data(name="blobs", rows=10_000, classes=7, noise=0.3)
STATES: list[tuple[str, State]] = [
    *(("small", kind()) for kind in (StartState, ArchitectureState, XorState, ActivationsState)),
    *(("small", kind()) for kind in (CollapseState, TrainState, ApproximateState, PracticeState)),
    ("large", ArchitectureState.of((600, 150, 90, 40, 10), rows=10)),
    ("large", ActivationsState(data=MANY_ROWS, hidden=(48, 24), epochs=10)),
    ("large", CollapseState(sizes=(8,) * 11, data=MANY_ROWS, epochs=10)),
    ("large", trained(MANY_ROWS, (96, 64, 3, 48), epochs=10)),
    ("large", ApproximateState(neurons=180, surface_neurons=180)),
    ("large", PracticeState(count=30)),
]

CONTROLS = (
    "button, [role=tab], [role=slider], input:not(.exact, [type=file]), label:has([type=radio])"
)
# What a control is called, with digits left out so that one of a family stands for them all.
DESCRIBE = """(controls) => controls.map((e) => {
  const idle = e.disabled || e.ariaSelected === 'true' || e.ariaChecked === 'true'
    || e.type === 'radio' || !e.checkVisibility()
    || e.matches('.save, .play, [data-idle], [tabindex="-1"]:not([role])')
    || e.closest('pre, .stCode, .js-plotly-plot, .stDownloadButton, .stFileUploader')
    || e.closest('[data-testid=stElementToolbar]');
  const name = (e.ariaLabel || e.innerText).replace(/\\s+/g, ' ').replace(/\\d+/g, '#').trim();
  return idle || !name ? '' : name;
})"""
# From the last press or key until the answer, or the first sign of progress, has been painted.
WATCH = """() => { window.answeredAfter = new Promise((done) => {
  let since;
  for (const kind of ['pointerup', 'keydown']) {
    addEventListener(kind, (e) => since = e.timeStamp, true);
  }
  setTimeout(() => done(null), 2500);
  new MutationObserver(async () => {
    const waiting = () => [...document.querySelectorAll('[data-testid=stBidiComponentIsolated]')]
      .some((host) => !host.shadowRoot?.querySelector('.stage[aria-busy=false]'));
    do await new Promise(requestAnimationFrame); while (waiting());
    setTimeout(() => done(performance.now() - since));
  }).observe(document.documentElement, { attributeFilter: ['data-run'] });
}); }"""


def every_tab(state: State) -> Iterator[State]:
    for tab in get_args(type(state).model_fields["tab"].annotation):
        if state.PAGE != "start" or tab == "explore":
            yield state.but(tab=tab)


def use(visitor: Visitor, control: Locator) -> float | None:
    """Do the obvious thing to a control. Return None if that does not ask the server anything."""
    page, mouse = visitor.page, visitor.page.mouse
    kind = control.evaluate("(e) => e.role || e.type")
    if kind == "combobox":
        control.click()
        control = page.get_by_role("option", selected=False).first
    elif kind in ("text", "number"):
        text = control.input_value()
        control.fill(
            str(int(text) + 1)
            if text.isdecimal()
            else text.replace("2", "3")
            if "2" in text
            else "4"
        )
    page.evaluate(WATCH)
    if kind in ("text", "number"):
        control.press("Enter")
    elif kind in ("range", "slider"):
        x, y = visitor.grab_control(control)
        mouse.move(x - 25, y + 12, steps=2)
        visitor.wait_for_film()
        mouse.up()
    else:
        control.click(force=kind in ("checkbox", "switch"))
    milliseconds: float | None = page.evaluate("answeredAfter")
    return milliseconds


def time_state(
    visitor: Visitor, state: State, seen: set[str], panel: str = ""
) -> Iterator[tuple[str, float | None]]:
    """Time each control not yet seen, from this state each time; with `panel`, those inside it."""

    def afresh() -> tuple[Locator, list[str]]:
        visitor.page.mouse.move(0, 0)
        controls = visitor.open(state).page.get_by_test_id("stMain").locator(CONTROLS)
        if panel:
            with visitor.acting():
                controls.nth(controls.evaluate_all(DESCRIBE).index(panel)).click()
            controls = visitor.page.get_by_test_id("stPopoverBody").locator(CONTROLS)
        visitor.page.wait_for_timeout(150)
        return controls, controls.evaluate_all(DESCRIBE)

    for name in afresh()[1]:
        if not name or name in seen:
            continue
        seen.add(name)
        controls, names = afresh()
        try:
            control = controls.nth(names.index(name))
            opens_panel = control.get_attribute("data-testid") == "stPopoverButton"
            yield name, use(visitor, control)
        except (Error, ValueError):
            yield name, None
        else:
            if opens_panel:
                yield from time_state(visitor, state, seen, name)


def main(*pages: str) -> None:
    timings: list[Timing] = []
    silent = []
    with Server() as server, chromium() as browser:
        visitor = Visitor(browser, server.url)
        visitor.context.set_default_timeout(8000)
        for scale, opening in STATES:
            seen = {VIEW_MENU} if timings else set()  # it is the same on every page
            for state in every_tab(opening) if opening.PAGE in pages or not pages else ():
                for name, milliseconds in time_state(visitor, state, seen):
                    what = f"{state.PAGE}/{dict(state)['tab']} ({scale}): {name}"
                    print(f"{milliseconds or 0:.0f} {what}", file=sys.stderr)  # it takes a while
                    if milliseconds is None:
                        silent.append(what)
                    else:
                        timings.append(Timing(milliseconds, what))
    print_slowest_first(
        f"{len(timings)} controls, to the answer or to progress", timings, TARGET_MS
    )
    print("Not timed, because using them ran nothing:", *silent, sep="\n  ")


if __name__ == "__main__":
    main(*sys.argv[1:])
