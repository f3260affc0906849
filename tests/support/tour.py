"""Visit every tab of a page, and measure what is shown, within the stage as well as around it."""

import os
from urllib.parse import urlsplit

from mlp.lessons import LESSONS

# Each tour takes a minute, so the suite has one language. TOUR_LANGUAGES="es pt" asks for others.
LANGUAGES = os.environ.get("TOUR_LANGUAGES", "en").split()

# `body` may use `main`, the part of the page that scrolls, and `all(selector)`, which finds what is
# on show in it. A name that is only there to be read out is not on show.
MEASURE = """(argument) => {
  const main = document.querySelector('[data-testid=stMain]');
  const hosts = [...main.querySelectorAll('[data-testid=stBidiComponentIsolated]')];
  const all = (selector) => [main, ...hosts.map((host) => host.shadowRoot)]
    .flatMap((root) => [...root.querySelectorAll(selector)])
    .filter((e) => e.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    .filter((e) => e.getBoundingClientRect().width > 1);
  const name = (e) => e.ariaLabel || e.textContent || e.outerHTML.slice(0, 80);
  BODY
}"""

CUT_OFF = """return [
  ...all('input:not([type=range]):not([type=checkbox]), .heading .title')
    .filter((e) => e.scrollWidth > e.clientWidth + 1),
  ...all('.tabular').filter((e) => e.scrollWidth > e.clientWidth + 2),
].map(name)"""


def measure(visitor, body, argument=None):
    return visitor.page.evaluate(MEASURE.replace("BODY", body), argument)


def overflow(visitor):
    """How many pixels the page can scroll, across and down."""
    return measure(
        visitor,
        "return [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight]",
    )


def come_to_rest(visitor):
    """Wait for widgets that load late, and then for the stage to fit itself under them."""
    visitor.page.wait_for_function("!document.querySelector('[data-testid=stSkeleton]')")
    visitor.settle()
    visitor.settle()


def skip_3d_drawing(visitor):
    """Without a graphics card a surface takes seconds to draw, and no measure needs its pixels."""
    visitor.page.evaluate(
        "void Object.assign(WebGLRenderingContext.prototype, {drawArrays() {}, drawElements() {}})"
    )


def every_tab(visitor):
    """Open each view of the lesson that the visitor has just opened, and yield its name."""
    first, *others = LESSONS[urlsplit(visitor.page.url).path.rpartition("/")[2]].views
    skip_3d_drawing(visitor)
    come_to_rest(visitor)
    yield first
    for view, tab in zip(others, visitor.page.get_by_role("tab").all()[1:], strict=True):
        with visitor.acting():
            tab.click()
        come_to_rest(visitor)
        yield view


def every_tab_of_every_page(visitor, language):
    for page in LESSONS:
        for tab in every_tab(visitor.open(page, lang=language)):
            yield f"{page}, {tab}"
