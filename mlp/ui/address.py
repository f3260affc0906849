"""Keep the visit in the address and in the browser's tab, so that a reload loses nothing."""

from functools import cache
from pathlib import Path

import streamlit as st

from mlp.errors import Problem
from mlp.exchange.links import is_partial, read_link, write_link
from mlp.language import closest_language
from mlp.lessons.state import State
from mlp.ui import navigation, session
from mlp.ui.visit import Visit

BROWSER_KEY = "browser"


def read_preferences(visit: Visit) -> None:
    query = st.query_params
    visit.language = closest_language(query.get("lang") or st.context.locale or "en")
    visit.projector, visit.covered = query.get("projector") == "1", query.get("cover") == "1"


def read_state(visit: Visit, kind: type[State], arriving: bool) -> None:
    """Take the page's state from a link, if the address holds one that we did not write.

    The browser may still be sending an address that we have since replaced.
    """
    page, token = kind.PAGE, st.query_params.get("s", "")
    if page not in visit.states:
        visit.states[page] = kind()
        if visit.links:  # not the visit's first page, so it may have been open before a reload
            token = token or str(_kept_by_browser().get(page, ""))
    if token and token != visit.links.get(page) and (arriving or hash(token) not in visit.written):
        visit.written.append(hash(token))
        if problem := visit.change(page, lambda state: read_link(kind, token)):
            visit.problems += [problem, Problem("The page has opened without the link's settings.")]
        elif is_partial(token):
            visit.problems.append(
                Problem(
                    "The weights, edits and training were too large for this link, so this is "
                    "not the same network. Open its file under Files."
                )
            )
    if arriving and (tab := st.query_params.get("tab")):
        visit.change(page, lambda state: state.but(tab=tab))  # one that the page lacks is ignored


def query_for(visit: Visit, token: str) -> dict[str, str]:
    chose_language = visit.language != closest_language(st.context.locale or "en")
    query = {
        "lang": visit.language if chose_language or "lang" in st.query_params else "",
        "projector": "1" * visit.projector,
        "cover": "1" * visit.covered,
        "s": token,
    }
    return {name: value for name, value in query.items() if value}


def write(visit: Visit) -> None:
    state = visit.states[visit.page]
    token = visit.links[visit.page] = "" if state == type(state)() else write_link(state)
    if hash(token) not in visit.written:
        visit.written.append(hash(token))
    query = query_for(visit, token)
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def root(visit: Visit) -> str:
    """The app's address as the visitor reaches it, with no page and no closing slash.

    Inside a frame, st.context.url may be the embedding page's, so it serves only until the
    browser has answered.
    """
    told = _told_by_browser("location")
    visit.asks_location = not isinstance(told, str)
    location = (told if isinstance(told, str) else st.context.url or "").removesuffix("/")
    before, _slash, last = location.rpartition("/")
    return before if last in (*navigation.TITLES, "home") and before[-1:] != "/" else location


def tell_browser(visit: Visit) -> None:
    """Hand each page's link to browser.js, and have it ask for the next run if there is work."""
    visit.runs += 1
    data = {
        "visit": visit.id,
        "links": visit.links,
        "language": visit.language,
        "run": f"{visit.id} {visit.runs}",
        "busy": visit.busy,
        "asksLocation": visit.asks_location,
    }
    visit.asks_location = False
    mount = st.components.v2.component("browser", js=_script(), isolate_styles=False)
    mount(
        key=BROWSER_KEY,
        data=data,
        on_kept_change=lambda: None,
        on_again_change=lambda: None,
        on_location_change=lambda: None,
    )


def asks_for_more(visit: Visit) -> bool:
    """Whether the browser began this run only to go on with the last one's work."""
    asked, visit.last_asked = visit.last_asked, _told_by_browser("again")
    return asked != visit.last_asked


def _told_by_browser(name: str) -> object:
    return (session.widget_value(BROWSER_KEY) or {}).get(name)


def _kept_by_browser() -> dict[str, object]:
    kept = _told_by_browser("kept")
    return kept if isinstance(kept, dict) else {}


@cache
def _script() -> str:
    return Path(__file__).with_name("browser.js").read_text("utf-8")
