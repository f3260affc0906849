"""The Files menu: take the network on show away with you."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar, copy_context
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlp.errors import Problem
from mlp.exchange.network_files import write_network
from mlp.exchange.scripts import numpy_notebook, numpy_script
from mlp.language import _, worded
from mlp.lessons.runs import Timeline
from mlp.model import Model
from mlp.ui import controls
from mlp.ui.visit import Visit

_saving: ContextVar[DeltaGenerator | None] = ContextVar("saving", default=None)  # while it is open


def menu(visit: Visit) -> None:
    """Draw the button. The page fills in what there is to save, with `offer` or `offer_runs`."""
    _saving.set(None)
    controls.popover(
        _("Files"), partial(_panel, visit), ":material/folder_open:", type="tertiary", key="files"
    )


def offer(model: Callable[[], Model]) -> None:
    """Offer the page's network. It is asked for only while the menu is open."""
    _fill(lambda: _downloads(model()))


def offer_runs(runs: Sequence[Timeline], epoch: int | None, names: Sequence[str] = ()) -> None:
    """Offer each run's network at this epoch. Several runs need a name each."""
    _fill(partial(_run_downloads, runs, epoch, names))


def _panel(visit: Visit) -> None:
    _saving.set(st.empty())


def _fill(draw: Callable[[], None]) -> None:
    if (place := _saving.get()) is not None:
        with place.container():
            try:
                draw()
            except Problem as problem:
                st.info(controls.as_text(worded(problem)))


def _run_downloads(runs: Sequence[Timeline], epoch: int | None, names: Sequence[str]) -> None:
    run = runs[0]
    _downloads(run.task.model(run.networks[run.index(epoch)]))


def _downloads(model: Model) -> None:
    _download(_("NumPy script"), "network.py", partial(numpy_script, model))
    _download(_("Notebook"), "network.ipynb", partial(numpy_notebook, model))
    _download(_("Network file (JSON)"), "network.json", partial(write_network, model))


def _download(label: str, name: str, write: Callable[[], str | bytes]) -> None:
    """The file is written on the click, in another thread, which needs the visitor's language."""
    context = copy_context()
    st.download_button(
        label, lambda: context.copy().run(write), name, on_click="ignore",
        icon=":material/download:", width="stretch", key=f"save-{name}",
    )  # fmt: skip
