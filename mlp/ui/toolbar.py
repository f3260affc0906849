"""The heading, and the tools that every page shares."""

from functools import partial

import streamlit as st

from mlp.exchange.history import History
from mlp.language import LANGUAGES, _
from mlp.ui import controls, files, guide, navigation, sharing
from mlp.ui.visit import Visit


def show(visit: Visit, heading: str) -> None:
    page = visit.page
    toolbar = st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"
    )
    with (
        toolbar,
        st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="heading"),
    ):
        if step := guide.current_step(visit):
            guide.show(visit, step)
        else:
            st.title(heading, anchor=False)
            guide.offer(visit)
    with toolbar, st.container(horizontal=True, gap="small", width="content", key="tools"):
        history = visit.histories[page]
        for label, key, move, steps in (
            (_("Undo"), "undo", History.undo, history.past),
            (_("Redo"), "redo", History.redo, history.future),
        ):
            controls.action(
                label, partial(visit.travel, page, move), icon=f":material/{key}:",
                type="tertiary", disabled=not steps, key=key,
            )  # fmt: skip
        controls.button(
            _("Reset page"),
            lambda state: state.cleared(),
            icon=":material/restart_alt:",
            type="tertiary",
            key="reset",
        )
        controls.action(
            _("Show answers") if visit.covered else _("Cover answers"),
            partial(visit.prefer, covered=not visit.covered),
            icon=":material/visibility:" if visit.covered else ":material/visibility_off:",
            type="tertiary", shortcut="A", key="cover",
        )  # fmt: skip
        files.menu(visit)
        sharing.menu(visit)
        controls.popover(
            _("View"), partial(_preferences, visit), ":material/tune:", type="tertiary", key="view"
        )


def _preferences(visit: Visit) -> None:
    for code, name in LANGUAGES.items():
        look = "primary" if code == visit.language else "secondary"
        controls.action(name, partial(visit.prefer, language=code), type=look, width="stretch")
    with st.container(horizontal=True, gap="xsmall"):  # the shell's script hears these
        for theme, name in {"Light": _("Light"), "Dark": _("Dark"), "System": _("Auto")}.items():
            st.button(name, key=f"theme-{theme}", width="stretch")
    controls.action(
        _("Leave projector mode") if visit.projector else _("Projector mode"),
        partial(visit.prefer, projector=not visit.projector),
        icon=":material/cast:", width="stretch", key="projector",
    )  # fmt: skip
    if visit.projector:  # the menu is hidden then
        for page in navigation.TITLES:
            navigation.link(page)
