"""The address: read when a visit begins, and from then on only written.

Back, Forward and the menu choose a page, and each page shows its latest work.
"""

import math
from contextlib import suppress

import streamlit as st

from mlp.errors import Problem
from mlp.exchange.links import is_partial, read_link
from mlp.language import closest_language
from mlp.lessons import LESSONS
from mlp.stage.arrival import Arrival, on_tab
from mlp.stage.history import History
from mlp.states.base import State
from mlp.ui import browser, navigation
from mlp.ui.visit import AppVisit
from mlp.views.lesson import Lesson

CLOUD_FRAME = "/~/+"  # Community Cloud shows the app under this, but wakes it only without


def read(visit: AppVisit) -> None:
    query = st.query_params
    visit.language = closest_language(query.get("lang") or st.context.locale or "en")
    visit.names_language = "lang" in query
    visit.projector, visit.covered = query.get("projector") == "1", query.get("cover") == "1"
    visit.arrival = Arrival(query.get(navigation.OPEN) or query.get("s", ""), query.get("tab", ""))
    with suppress(ValueError):
        visit.arrival.results = tuple(map(float, query.get("loss", "").split("_")))


def enter(visit: AppVisit, lesson: Lesson) -> None:
    """Come to a page: the visit's first, or another, to which a link may have led."""
    kind = lesson.state
    page, arrival, query = kind.PAGE, visit.arrival, st.query_params
    if arrival.state is None:
        _forward(visit, lesson)
        visit.problems += arrival.open(kind)
        visit.histories[page] = History(arrival.state or kind())
    else:
        if page not in visit.histories:
            visit.histories[page] = History(_left_in_the_address(visit, kind))
        if token := query.get(navigation.OPEN):
            visit.change_or_tell(page, lambda state: read_link(kind, token))
        visit.change(page, lambda state: on_tab(state, query.get("tab", "")))
    if query.get("step") == "1" and lesson.steps:  # the lesson before has led here
        visit.go_to_step(lesson, 1)


def _forward(visit: AppVisit, lesson: Lesson) -> None:
    """If the address names a tab that has moved, begin the visit again on its new page.

    Only a visit's first address is forwarded, so Back leads to the old page and stays there.
    """
    if states := visit.arrival.forwarded(lesson, LESSONS):
        here, there = states
        if visit.arrival.link:  # as a change, so that it follows whatever the tab has kept
            visit.histories[here.PAGE] = History(lesson.state())
            visit.change(here.PAGE, lambda state: here)
        query = {name: value for name, value in st.query_params.items() if name not in ("s", "tab")}
        navigation.switch_to(there, query)


def _left_in_the_address(visit: AppVisit, kind: type[State]) -> State:
    """Where the tab can keep nothing, the address that Back has brought up is all that there is."""
    token = st.query_params.get("s", "")
    with suppress(Problem):
        if all(token != history.link for history in visit.histories.values()):
            return read_link(kind, token)
    return kind()


def preferences(visit: AppVisit) -> dict[str, str]:
    is_chosen = visit.names_language or visit.language != closest_language(st.context.locale or "")
    query = {
        "lang": visit.language * is_chosen,
        "projector": "1" * visit.projector,
        "cover": "1" * visit.covered,
    }
    return {name: value for name, value in query.items() if value}


def query_for(visit: AppVisit, token: str) -> dict[str, str]:
    """The page as it stands. `loss` lets another computer check that its run is the same."""
    query = preferences(visit) | ({"s": token} if token else {})
    is_known = not (visit.busy or is_partial(token)) and all(map(math.isfinite, visit.results))
    if token and visit.results and is_known:
        query["loss"] = "_".join(f"{loss:.3g}".replace("+", "") for loss in visit.results)
    return query


def write(visit: AppVisit) -> dict[str, str]:
    """The shell's script writes the address itself. This tells a host that frames the app."""
    query = query_for(visit, visit.histories[visit.page].link)
    # Until that script has loaded, Streamlit would add an entry to the Back button's history.
    if visit.runs > 1 and query != st.query_params.to_dict():
        st.query_params.from_dict(query)
    return query


def root(visit: AppVisit) -> str:
    """The app's address as others can reach it, with no page and no closing slash.

    Inside a frame, st.context.url may be the embedding page's, so it serves only until the
    browser has answered.
    """
    location = (browser.location(visit) or st.context.url or "").removesuffix("/")
    before, _slash, last = location.rpartition("/")
    is_page = last in (*LESSONS, "home") and before[-1:] != "/"
    return (before if is_page else location).removesuffix(CLOUD_FRAME)
