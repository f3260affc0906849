"""What surrounds every page: navigation, the address, the heading and the tools beside it."""

import gc
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import streamlit as st
from threadpoolctl import threadpool_limits

from mlp.errors import Problem
from mlp.language import _, language
from mlp.lessons.state import State
from mlp.ui import address, navigation, session, stage, toolbar, turns, work
from mlp.ui.plain_text import explained
from mlp.ui.visit import Visit

S = TypeVar("S", bound=State)

_running: ContextVar[bool] = ContextVar("running", default=False)

threadpool_limits(1)  # small matrices gain nothing from threads, and the visitors need the cores
gc.freeze()  # else every full collection pauses the server for 0.1 s, to look through the imports


def run() -> None:
    visit = session.visit()
    visit.goes_on = visit.busy and address.asks_for_more(visit)
    if visit.goes_on:
        work.wait_for_a_lull(visit)
    with turns.in_turn():
        _draw(visit)
    if not visit.busy:
        work.give_up_seat(visit)


def _draw(visit: Visit) -> None:
    if not visit.page:
        address.read_preferences(visit)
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
    visit.busy, visit.afterwards = False, []
    _running.set(True)
    try:
        page.run()
        while visit.afterwards:
            visit.afterwards.pop(0)()
    except Problem as problem:
        st.warning(explained(problem))
    finally:
        _running.set(False)
    with out_of_sight:
        address.tell_browser(visit)
        while visit.problems:
            st.toast(explained(visit.problems.pop(0)), icon=":material/error:", duration="long")


def enter(kind: type[S], heading: str) -> S:
    """Begin a page, and return its state. `heading` is marked with N_, and translated here."""
    if not _running.get():  # a deep link that is the server's first request skips app.py
        navigation.menu()
        st.rerun()
    visit = session.visit()
    arriving, visit.page = visit.page != kind.PAGE, kind.PAGE
    if arriving:
        visit.cue = None
    address.read_state(visit, kind, arriving)
    address.write(visit)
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
