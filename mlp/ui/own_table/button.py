"""The way in for a visitor's own table, and the choice of a slice through it."""

from functools import partial

import streamlit as st

from mlp.language import _
from mlp.runs.data import Data
from mlp.ui import parts, widgets
from mlp.ui.own_table import dialog
from mlp.ui.visit import AppVisit
from mlp.views import training
from mlp.views.parts import Menu


def show(visit: AppVisit) -> None:
    data: Data = visit.states[visit.page].data  # type: ignore[attr-defined]
    own = visit.store.find(data)
    label = _("Your data")
    if own and own.is_sample:
        label = _("Your data: a sample of {rows} rows", rows=len(own.data))
    with st.container(horizontal=True, gap="xsmall", width="content", key="your-data"):
        if own and data.shape.inputs > 2:
            parts.draw([Menu(_("Slice"), "content_cut", partial(training.slices, data, visit))])
        widgets.action(
            label, partial(visit.intake.open_on, visit.page), icon=":material/upload:",
            type="primary" if data.table and not own else "secondary", key="open-your-data",
        )  # fmt: skip
    if visit.intake.page == visit.page:
        dialog.show(data)
