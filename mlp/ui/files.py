"""The Files dialog: take the network on show away with you, or bring one in."""

from collections.abc import Callable, Sequence
from contextvars import copy_context
from functools import partial

import numpy as np
import streamlit as st

from mlp.errors import Problem
from mlp.exchange.loss_table import loss_table
from mlp.exchange.network_limits import require_within_limits
from mlp.exchange.saved_data import write_with_data
from mlp.exchange.scikit_learn import require_expressible, sklearn_script
from mlp.exchange.scripts import numpy_notebook, numpy_script
from mlp.language import _, language, worded
from mlp.model import Model
from mlp.runs.data import Data
from mlp.runs.plan_runs import Timeline
from mlp.ui import opening, session
from mlp.views.lesson import Screen
from mlp.views.offers import Offer
from mlp.views.plain_text import as_text, explained


def show(screen: Screen) -> None:
    close = partial(opening.close, session.visit())
    st.dialog(_("Files"), width="medium", on_dismiss=close)(_panel)(screen)


def _panel(screen: Screen) -> None:
    visit = session.visit()
    language.set(visit.language)
    if session.catch_up(visit):
        st.rerun()
    # Streamlit takes a dialog away while a slow page runs again. The key brings its tab back.
    names = [_("Save"), _("Open a file"), _("Paste matrices")]
    save, from_file, from_paste = st.tabs(names, key="files-tabs")
    with save, st.container(gap="xsmall"):
        _save(screen)
        st.space("xsmall")
        st.caption(_("For a slide, use “Save this picture”: the small arrow at the top of a plot."))
    with from_file:
        opening.from_file(visit)
    with from_paste:
        opening.from_paste(visit)


def _save(screen: Screen) -> None:
    try:
        if offers := screen.offers():
            _offer(list(offers.values())[_chosen(list(offers))])
        else:
            st.info(_("This tab has no single network to save. Choose a tab that shows one."))
    except Problem as problem:
        st.info(explained(problem))


def _offer(one: Offer) -> None:
    model = one.model()
    if one.run:
        st.markdown(_("The network at epoch {epoch}:", epoch=one.epoch))
    _downloads(model, one.data)
    if one.run:
        about = _("Every epoch's training loss, and the chart's losses on held-out rows.")
        _download(_("Loss history (CSV)"), about, "loss.csv", partial(_loss_history, one.run))


def _chosen(names: Sequence[str]) -> int:
    """What to save is no part of the page's state, so the widget keeps it."""
    if len(names) < 2:
        return 0
    return st.radio(
        _("Network"), range(len(names)), format_func=names.__getitem__,
        horizontal=True, key=f"saved-{len(names)}",
    )  # fmt: skip


def _loss_history(run: Timeline) -> bytes:
    columns = {_("training loss"): run.losses}
    if len(run.task.validation):
        held_out = np.full(run.epochs[-1] + 1, np.nan)
        held_out[run.epochs] = run.validation.loss
        name = _("test loss") if run.task.is_two_way else _("validation loss")
        columns[name] = held_out[1:]  # the table starts at epoch 1
    return loss_table(columns)


def _downloads(model: Model, data: Data | None) -> None:
    about = _("A short Python program that gives this network's answers.")
    _download(_("NumPy script"), about, "network.py", partial(numpy_script, model))
    about = _("The same program, for Jupyter or Colab.")
    _download(_("Notebook"), about, "network.ipynb", partial(numpy_notebook, model))
    try:
        require_expressible(model)
        about, write = _("This network as a scikit-learn model."), partial(sklearn_script, model)
        _download(_("scikit-learn code"), about, "network_sklearn.py", write)
    except Problem as problem:
        st.caption(as_text(_("No scikit-learn code: {reason}", reason=worded(problem))))
    try:
        require_within_limits(len(model.network.weights), model.network.parameters.size)
        about = _("The weights, to open here again or to send to someone.")
        _download(
            _("Network file (JSON)"), about, "network.json", partial(write_with_data, model, data)
        )
    except Problem as problem:
        st.caption(as_text(_("No network file: {reason}", reason=worded(problem))))


def _download(label: str, about: str, name: str, write: Callable[[], str | bytes]) -> None:
    """The file is written on the click, in another thread, which needs the visitor's language."""
    context = copy_context()
    button, beside = st.columns([2, 3], gap="xsmall", vertical_alignment="center")
    button.download_button(
        label, lambda: context.copy().run(write), name, on_click="ignore",
        icon=":material/download:", width="stretch", key=f"save-{name}",
    )  # fmt: skip
    beside.caption(about)
