"""The heading, and the tools that every page shares."""

from functools import partial

import streamlit as st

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
        controls.action(
            _("Undo"), partial(visit.undo, page), icon=":material/undo:", type="tertiary",
            disabled=not visit.undos[page], key="undo",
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
    controls.action(
        _("Leave projector mode") if visit.projector else _("Projector mode"),
        partial(visit.prefer, projector=not visit.projector),
        icon=":material/cast:", width="stretch", key="projector",
    )  # fmt: skip
    if visit.projector:  # the menu is hidden then
        for page in navigation.TITLES:
            navigation.link(page)
