"""Draw a view's parts with Streamlit."""

from collections.abc import Sequence
from typing import assert_never

import streamlit as st

from mlp.language import _
from mlp.lessons import LESSONS
from mlp.pictures.scene import Formula
from mlp.ui import navigation, session, sharing, stage, widgets
from mlp.views.parts import (
    Action,
    Bar,
    Box,
    Code,
    Columns,
    Contents,
    Control,
    Download,
    Menu,
    PageLink,
    Part,
    Progress,
    Prose,
    SharedLink,
    Stage,
    Surface,
)


def draw(parts: Sequence[Part]) -> None:
    for part in parts:
        _draw(part)


def _draw(part: Part) -> None:
    match part:
        case Stage():
            stage.show(part)
        case Control():
            widgets.control(part)
        case Action():
            widgets.button(
                part.label, part.update, part.plays, icon=_icon(part.icon),
                disabled=part.disabled, type="primary" if part.primary else "secondary",
            )  # fmt: skip
        case Menu():
            widgets.popover(part.label, lambda: draw(part.parts()), _icon(part.icon))
        case Prose():
            _prose(part)
        case Formula():
            st.latex(part.tex)
        case Code():
            language = "python" if part.is_python else None
            st.code(part.text, language, wrap_lines=part.wraps, height=part.height or "content")
        case Surface():
            _surface(part)
        case Progress():
            st.progress(part.share, part.words)
        case PageLink():
            state = part.made(LESSONS[part.page].state()) if part.made else None
            navigation.link(part.page, part.label, _icon("arrow_forward"), part.tab, state)
        case Contents():
            _contents()
        case SharedLink():
            sharing.show_link(part.state, part.for_others)
        case Download():
            st.download_button(
                part.label, part.text, part.file_name, on_click="ignore", icon=_icon("download")
            )
        case Bar():
            with st.container(
                horizontal=True, vertical_alignment=part.align, key=part.name or None
            ):
                draw(part.parts)
        case Box():
            name = part.name or None
            with st.container(key=name, height=part.height or "content", border=part.framed):
                draw(part.parts)
        case Columns():
            places = st.columns(list(part.shares) or len(part.columns), gap=part.gap)
            for place, column in zip(places, part.columns, strict=True):
                with place:
                    draw(column)
        case _:
            assert_never(part)


def _icon(name: str) -> str | None:
    return f":material/{name}:" if name else None


def _prose(prose: Prose) -> None:
    match prose.look:
        case "plain":
            st.markdown(prose.markdown)
        case "note":
            st.caption(prose.markdown)
        case "heading":
            st.subheader(prose.markdown, anchor=False)
        case "info":
            st.info(prose.markdown)
        case "warning":
            st.warning(prose.markdown)


def _surface(surface: Surface) -> None:
    """A Plotly chart that leaves the scroll wheel to the page."""
    config = {"displaylogo": False, "scrollZoom": False, "toImageButtonOptions": {"scale": 3}}
    figure, summary = surface.figure, surface.summary
    if session.visit().projector:
        figure = figure | {"layout": figure["layout"] | {"font": {"size": 18}}}
    st.markdown(f"**{surface.title}**", text_alignment="center")
    st.plotly_chart(
        figure, height=surface.height, config=config, alt=summary, key=f"chart {summary}"
    )


def _contents() -> None:
    for page, lesson in LESSONS.items():
        if page != session.visit().page:
            with st.container(gap=None, key=f"lesson-{page}"):
                navigation.link(page, icon=_icon("arrow_forward"))
                st.caption(_(lesson.about))
