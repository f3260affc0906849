"""What surrounds every page: the menu, the address, and the talk with the browser."""

from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import streamlit as st

from mlp.errors import Problem
from mlp.language import language
from mlp.lessons import LESSONS
from mlp.runs import turns
from mlp.ui import address, browser, navigation, patches, process, session, stage
from mlp.ui.visit import AppVisit
from mlp.views.lesson import Lesson
from mlp.views.plain_text import explained

SHORT_WAIT, LONG_WAIT = 1, 5  # seconds, before the page says that it is waiting, and after

_running: ContextVar[bool] = ContextVar("running", default=False)

process.tune()


def run() -> None:
    patches.apply()
    if st.get_option("client.showErrorDetails") != "none":  # Community Cloud overrides config.toml
        st.set_option("client.showErrorDetails", "none")
    visit = session.visit()
    visit.workload.goes_on = visit.busy and browser.asks_for_more(visit)
    if visit.workload.goes_on:
        _wait_for_a_lull(visit)
    with turns.in_turn():
        _draw(visit)


def _draw(visit: AppVisit) -> None:
    if not visit.page:
        address.read(visit)
    visit.take_back(browser.told("kept"), LESSONS)
    session.catch_up(visit)
    language.set(visit.language)
    out_of_sight = st.container(key="out-of-sight")
    with out_of_sight:
        stage.install(_asset("streamlit.css") + _asset("shell.css"))
        patches.rerun_on_reconnecting()
    page = navigation.menu()
    st.set_page_config(f"{page.title} · MLP Playground", _asset("icon.svg"), layout="wide")
    if visit.projector:
        st.html(f"<style class='projector'>{_asset('projector.css')}</style>")
    visit.workload.begin_run()
    visit.results = []
    _running.set(True)
    try:
        page.run()
    except Problem as problem:
        st.warning(explained(problem))
    except Exception:  # a fault of ours, after which the browser must still keep the work
        _report(visit, out_of_sight)
        raise
    finally:
        _running.set(False)
    _report(visit, out_of_sight)


def _report(visit: AppVisit, place: AbstractContextManager[object]) -> None:
    visit.workload.end_run()
    is_finished = not visit.busy and not visit.arrival.awaits_browser
    with place:
        browser.tell(visit, address.write(visit), address.preferences(visit))
        if is_finished and (news := visit.arrival.compare(visit.states[visit.page], visit.results)):
            st.toast(explained(news), icon=":material/info:", duration="infinite")
        while visit.problems:
            st.toast(explained(visit.problems.pop(0)), icon=":material/error:", duration="long")


def enter(lesson: Lesson) -> AppVisit:
    """Begin a page."""
    if not _running.get():  # a deep link that is the server's first request skips app.py
        navigation.menu()
        st.rerun()
    visit = session.visit()
    if visit.page != lesson.state.PAGE:
        address.enter(visit, lesson.state)
        visit.page, visit.cue = lesson.state.PAGE, None
    return visit


def _wait_for_a_lull(visit: AppVisit) -> None:
    """Hold back a run that only goes on with heavy work, until the server has time for it."""

    def is_time() -> bool:
        has_acted = session.catch_up(session.visit())  # Streamlit can also end the run here
        return has_acted or visit.workload.is_its_turn()

    turns.wait_until(is_time, LONG_WAIT if visit.waiting else SHORT_WAIT)


@cache
def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
