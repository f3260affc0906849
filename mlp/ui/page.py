"""One lesson's page, and beside it what only Streamlit can show: surfaces and dialogs."""

import logging
from dataclasses import dataclass
from functools import partial

import streamlit as st

from mlp.language import _, worded
from mlp.lessons import CHAPTER_OF, LESSONS
from mlp.page import frame
from mlp.page.writer import Node, Writer
from mlp.runs.data import Data
from mlp.stage.packing import pack_page
from mlp.stage.talk import Shown
from mlp.states.base import State
from mlp.ui import address, files, navigation, sharing, shell, wording
from mlp.ui.own_table import dialog
from mlp.ui.visit import AppVisit
from mlp.views import training
from mlp.views.lesson import Lesson, Screen
from mlp.views.parts import Columns, Menu, Prose, SharedLink, Surface, walk


def show(name: str) -> None:
    lesson = LESSONS[name]
    visit = shell.enter(lesson)
    visit.workload.begin_run()
    visit.results = []
    try:
        screen = lesson.screen(visit.states[name], visit)
        _write(visit, lesson, screen)
    except Exception:  # a fault of ours, after which Undo must still be there
        logging.getLogger(__name__).exception("The page %s could not be drawn.", name)
        sorry = _("This view has met a fault of ours. Your work is kept, and Undo leads back.")
        screen = Screen([], [Prose(sorry, "warning")], dict)
        _write(visit, lesson, screen)
    visit.workload.end_run()
    _surfaces(screen, visit.projector)
    if visit.intake.page == name and lesson.view(visit.states[name]).takes_table:
        dialog.show(_data(visit))
    elif visit.shows_files:
        files.show(screen)


def _write(visit: AppVisit, lesson: Lesson, screen: Screen) -> None:
    writer = Writer(visit, LESSONS, _App(visit, lesson), Shown(visit.page))
    nodes = frame.page(writer, screen, CHAPTER_OF)
    is_finished = not visit.busy and not visit.arrival.awaits_browser
    if is_finished and (news := visit.arrival.compare(visit.states[visit.page], visit.results)):
        visit.problems.append(news)
    tree = {
        "nodes": nodes,
        "alerts": [worded(problem) for problem in visit.problems],
        "projector": visit.projector,
        "hasDialog": visit.shows_files or visit.intake.page == visit.page,
    }
    writer.shown.tree = pack_page(tree)
    visit.shown, visit.runs = writer.shown, visit.runs + 1


@dataclass(frozen=True)
class _App:
    """This host's surroundings."""

    visit: AppVisit
    lesson: Lesson

    def href(self, page: str, tab: str = "", state: State | None = None, step: int = 0) -> str:
        language = address.preferences(self.visit).get("lang", "")
        return navigation.href(page, language, tab, state, step)

    def tools(self, writer: Writer) -> list[Node]:
        has_networks = self.lesson.has_networks
        files = [sharing.files_button(writer, self.visit, _("Files"))] if has_networks else []
        return [*files, sharing.share_menu(writer, self.visit, has_networks)]

    def own_table(self, writer: Writer) -> list[Node]:
        visit, data = self.visit, _data(self.visit)
        own, label = visit.store.find(data), _("Your data")
        if own and own.is_sample:
            label = _("Your data: a sample of {rows} rows", rows=len(own.data))
        slices = Menu(_("Slice"), "scatter_plot", partial(training.slices, data, visit))
        way_in = writer.command(
            label, partial(visit.intake.open_on, visit.page), icon="upload", opens=True,
            look="primary" if data.table and not own else "",
        )  # fmt: skip
        return [*writer.nodes([slices] if own and data.shape.inputs > 2 else []), way_in]

    def shared_link(self, writer: Writer, part: SharedLink) -> list[Node]:
        return sharing.shared_link(writer, self.visit, part)


def _data(visit: AppVisit) -> Data:
    data: Data = visit.states[visit.page].data  # type: ignore[attr-defined]
    return data


def _surfaces(screen: Screen, projector: bool) -> None:
    """Plotly's charts, beneath the page, or in the right half that it has left for one."""
    found = walk(screen.body)
    if not (surfaces := [part for part in found if isinstance(part, Surface)]):
        return
    columns = [column for one in found if isinstance(one, Columns) for column in one.columns]
    is_beside = any(column and not isinstance(column[0], Surface) for column in columns)
    row = st.container(key="surface-beside" if is_beside else "surfaces")
    places = row.columns(1 if is_beside else max(len(surfaces), len(columns)))
    config = {"displaylogo": False, "scrollZoom": False, "toImageButtonOptions": {"scale": 3}}
    config |= wording.chart_toolbar()
    for place, surface in zip(places, surfaces, strict=False):
        figure, summary = surface.figure, surface.summary
        title = {"text": surface.title, "x": 0.5, "xanchor": "center", "y": 0.97}
        layout = figure["layout"] | {"title": title}
        if projector:
            layout |= {"font": {"size": 18}}
        place.plotly_chart(
            figure | {"layout": layout}, height=surface.height, config=config, alt=summary,
            key=f"chart {summary}",
        )  # fmt: skip
