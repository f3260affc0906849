"""The heading, and the tools that every page shares."""

from functools import partial

import streamlit as st

from mlp.language import LANGUAGES, _
from mlp.lessons import LESSONS
from mlp.stage.history import History
from mlp.ui import files, guide, navigation, sharing, widgets
from mlp.ui.visit import AppVisit
from mlp.views.lesson import Lesson, Screen


def show(visit: AppVisit, lesson: Lesson, screen: Screen) -> None:
    page = visit.page
    toolbar = st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"
    )
    with (
        toolbar,
        st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="heading"),
    ):
        if step := lesson.step(visit.states[page]):
            guide.show(visit, lesson, step)
        else:
            st.title(_(lesson.heading), anchor=False)
            guide.offer(visit, lesson)
    with toolbar, st.container(horizontal=True, gap="small", width="content", key="tools"):
        history = visit.histories[page]
        for label, key, move, steps in (
            (_("Undo"), "undo", History.undo, history.past),
            (_("Redo"), "redo", History.redo, history.future),
        ):
            widgets.action(
                label, partial(visit.travel, page, move), icon=f":material/{key}:",
                type="tertiary", disabled=not steps, key=key,
            )  # fmt: skip
        widgets.button(
            _("Reset page"),
            lambda state: state.cleared(),
            icon=":material/restart_alt:",
            type="tertiary",
            key="reset",
        )
        widgets.action(
            _("Show answers") if visit.covered else _("Cover answers"),
            partial(visit.prefer, covered=not visit.covered),
            icon=":material/visibility:" if visit.covered else ":material/visibility_off:",
            type="tertiary", shortcut="A", key="cover",
        )  # fmt: skip
        if lesson.has_networks:
            files.menu(visit, screen)
        sharing.menu(visit, screen if lesson.has_networks else None)
        widgets.popover(
            _("View"), partial(_preferences, visit), ":material/tune:", type="tertiary", key="view"
        )


def _preferences(visit: AppVisit) -> None:
    for code, name in LANGUAGES.items():
        look = "primary" if code == visit.language else "secondary"
        widgets.action(name, partial(visit.prefer, language=code), type=look, width="stretch")
    with st.container(horizontal=True, gap="xsmall"):  # the shell's script hears these
        for theme, name in {"Light": _("Light"), "Dark": _("Dark"), "System": _("Auto")}.items():
            st.button(name, key=f"theme-{theme}", width="stretch")
    widgets.action(
        _("Leave projector mode") if visit.projector else _("Projector mode"),
        partial(visit.prefer, projector=not visit.projector),
        icon=":material/cast:", width="stretch", key="projector",
    )  # fmt: skip
    if visit.projector:  # the menu is hidden then
        for page in LESSONS:
            navigation.link(page)
