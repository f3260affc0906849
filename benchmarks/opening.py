"""Opening a page in Chromium: how long its first picture takes, and what it downloads."""

import sys
import time
from statistics import median

from playwright.sync_api import Browser

from benchmarks.timing import Timing, print_slowest_first
from mlp.lessons import LESSONS
from mlp.lessons.activations.state import ActivationsState
from mlp.page import bundle
from mlp.states.base import State
from tests.support.driver import Server, Visitor, chromium

SURFACES = ActivationsState(tab="surfaces")
FIRST_PICTURE = """window.firstPicture = new Promise((done) => {
  const look = () => {
    const page = document.querySelector('[data-testid=stBidiComponentIsolated]')?.shadowRoot;
    const drawn = document.querySelector('.js-plotly-plot .main-svg')
      || page?.querySelector('.stage[data-frame]');
    if (drawn) requestAnimationFrame(() => done(performance.now()));
    else requestAnimationFrame(look);
  };
  look();
});"""
DOWNLOADED = "performance.getEntriesByType('resource').reduce((sum, e) => sum + e.transferSize, 0)"


def first_pictures(browser: Browser, server: Server, name: str, place: str | State) -> list[Timing]:
    waits: dict[str, list[float]] = {"first visit": [], "return": []}
    for _ in range(4):
        visitor = Visitor(browser, server.url)
        visitor.page.add_init_script(FIRST_PICTURE)
        for visit in waits.values():
            time.sleep(0.7)  # for the tab to start, or the last visit to end
            visitor.page.goto(visitor.link_to(place), wait_until="commit")
            time.sleep(1.2)  # the driver's own scripts would compete with the page
            visit.append(visitor.page.evaluate("firstPicture"))
        visitor.context.close()
    # The first round warms the server.
    return [Timing(median(found[1:]), f"{name}, {visit}") for visit, found in waits.items()]


def downloads(browser: Browser, server: Server) -> None:
    visitor = Visitor(browser, server.url)
    visitor.page.add_init_script("performance.setResourceTimingBufferSize(5000)")
    print("\nFiles that a browser downloads")

    def report(what: str, last_to_come: str) -> None:
        visitor.page.locator(last_to_come).first.wait_for()
        print(f"  {visitor.page.evaluate(DOWNLOADED) / 1e6:.1f} MB {what}")
        visitor.page.evaluate("performance.clearResourceTimings()")

    visitor.open("xor")
    report("for a first page", ".stage")
    visitor.click("Files")
    report("more for Files", ".stDownloadButton")
    visitor.open(SURFACES)
    report("more for Plotly", ".main-svg")
    supplies = len(bundle.script().encode()) + len(bundle.supplies("en", ""))
    print(f"  {supplies / 1e6:.1f} MB through the socket on each visit: script, font and glossary")
    visitor.context.close()


def main() -> None:
    with chromium() as browser:
        with Server() as server:
            downloads(browser, server)
            timings = first_pictures(browser, server, "three Plotly surfaces", SURFACES)
            for page in LESSONS:
                timings += first_pictures(browser, server, page, page)
        with Server([sys.executable, "-m", "benchmarks.bare"]) as bare:
            timings += first_pictures(browser, bare, "bare Streamlit, a word", "")
            timings += first_pictures(browser, bare, "bare Streamlit, one surface", "?plotly=1")
    print_slowest_first("A page's first picture on a warm server (median of 3)", timings)


if __name__ == "__main__":
    main()
