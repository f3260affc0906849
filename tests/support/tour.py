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

# A list never scrolls, so it is compared with a copy that has all the room it wants.
CUT_OFF = """const wanted = (list) => {
  const copy = list.parentNode.appendChild(list.cloneNode(true));
  copy.selectedIndex = list.selectedIndex;
  copy.style = 'position: fixed; max-width: none';
  const width = copy.offsetWidth;
  copy.remove();
  return width;
};
return [
  ...all('input[type=text], input:not([type]), .heading .title')
    .filter((e) => e.scrollWidth > e.clientWidth + 1),
  ...all('select').filter((e) => wanted(e) > e.offsetWidth + 1),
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
    """Wait for the charts and the font, which load late, and then for the stage to fit itself."""
    visitor.page.wait_for_function("!document.querySelector('[data-testid=stSkeleton]')")
    visitor.page.evaluate("document.fonts.ready.then(() => {})")
    visitor.settle()
    visitor.settle()


def skip_3d_drawing(visitor):
    """Without a graphics card a surface takes seconds to draw, and no measure needs its pixels."""
    visitor.page.evaluate(
        "void Object.assign(WebGLRenderingContext.prototype, {drawArrays() {}, drawElements() {}})"
    )


def every_tab(visitor):
    """Open each view of the lesson that the visitor has just opened, and yield its name."""
    page = visitor.page
    lesson = LESSONS[urlsplit(page.url).path.rpartition("/")[2]]
    in_sight = [tab for tab, view in lesson.views.items() if not view.more]
    behind_more = [tab for tab, view in lesson.views.items() if view.more]
    skip_3d_drawing(visitor)
    for place, tab in enumerate(in_sight):
        button = page.get_by_role("tab").nth(place)
        if len(lesson.views) > 1 and button.get_attribute("aria-selected") != "true":
            visitor.click_on(button)
        come_to_rest(visitor)
        yield tab
    for place, tab in enumerate(behind_more):
        visitor.click_on(page.locator(".more > button"))
        visitor.click_on(page.locator(".more .panel button").nth(place))
        come_to_rest(visitor)
        yield tab


def every_tab_of_every_page(visitor, language):
    for page in LESSONS:
        for tab in every_tab(visitor.open(page, lang=language)):
            yield f"{page}, {tab}"
