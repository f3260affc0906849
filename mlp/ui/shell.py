"""What surrounds every page: navigation, the address, the heading and the tools beside it."""

from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlp.errors import Problem
from mlp.language import _, language
from mlp.lessons.state import State
from mlp.ui import (
    address,
    browser,
    navigation,
    patches,
    process,
    session,
    stage,
    toolbar,
    turns,
    work,
)
from mlp.ui.plain_text import explained
from mlp.ui.visit import Visit

S = TypeVar("S", bound=State)

_running: ContextVar[bool] = ContextVar("running", default=False)

process.tune()


def run() -> None:
    patches.apply()
    visit = session.visit()
    visit.workload.goes_on = visit.busy and browser.asks_for_more(visit)
    if visit.workload.goes_on:
        work.wait_for_a_lull(visit)
    with turns.in_turn():
        _draw(visit)


def _draw(visit: Visit) -> None:
    if not visit.page:
        address.read(visit)
    browser.take_back_kept_work(visit)
    session.catch_up(visit)
    language.set(visit.language)
    out_of_sight = st.container(key="out-of-sight")
    with out_of_sight:
        stage.install(_asset("shell.css"))
        _rerun_on_reconnecting()
    page = navigation.menu()
    st.set_page_config(f"{page.title} · MLP Playground", _asset("icon.svg"), layout="wide")
    if visit.projector:
        st.html(f"<style>{_asset('projector.css')}</style>")
    visit.workload.begin_run()
    visit.results, visit.afterwards = [], []
    _running.set(True)
    try:
        page.run()
        while visit.afterwards:
            visit.afterwards.pop(0)()
    except Problem as problem:
        st.warning(explained(problem))
    except Exception:  # a fault of ours, after which the browser must still keep the work
        _report(visit, out_of_sight)
        raise
    finally:
        _running.set(False)
    _report(visit, out_of_sight)


def _report(visit: Visit, place: DeltaGenerator) -> None:
    visit.workload.end_run()
    is_finished = not visit.busy and not visit.arrival.awaits_browser
    with place:
        browser.tell(visit, address.write(visit), address.preferences(visit))
        if is_finished and (news := visit.arrival.compare(visit.states[visit.page], visit.results)):
            st.toast(explained(news), icon=":material/info:", duration="infinite")
        while visit.problems:
            st.toast(explained(visit.problems.pop(0)), icon=":material/error:", duration="long")


def enter(kind: type[S], heading: str) -> S:
    """Begin a page, and return its state. `heading` is marked with N_, and translated here."""
    if not _running.get():  # a deep link that is the server's first request skips app.py
        navigation.menu()
        st.rerun()
    visit = session.visit()
    if visit.page != kind.PAGE:
        address.enter(visit, kind)
        visit.page, visit.cue = kind.PAGE, None
    toolbar.show(visit, _(heading))
    return cast(S, visit.states[kind.PAGE])


@st.fragment(run_every="12h")
def _rerun_on_reconnecting() -> None:
    """A browser that holds a timer runs the page again as soon as it reconnects. So after a restart
    of the server, every control is listening again before the visitor's next action."""


def answers_covered() -> bool:
    return session.visit().covered


@cache
def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
