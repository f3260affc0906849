"""The Files menu: take the network on show away with you, or bring one in."""

from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar, copy_context
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlp.errors import Problem
from mlp.exchange.loss_table import loss_table
from mlp.exchange.network_limits import require_within_limits
from mlp.exchange.saved_data import write_with_data
from mlp.exchange.scikit_learn import require_expressible, sklearn_script
from mlp.exchange.scripts import numpy_notebook, numpy_script
from mlp.language import _, worded
from mlp.lessons.data import Data
from mlp.lessons.runs import Timeline
from mlp.model import Model
from mlp.ui import controls, opening, session
from mlp.ui.plain_text import as_text, explained
from mlp.ui.visit import Visit

# The places that wait for the page's network, each with whether it wants the JSON file alone.
_places: ContextVar[tuple[tuple[DeltaGenerator, bool], ...]] = ContextVar("places", default=())


def menu(visit: Visit) -> None:
    """Draw the button. The page says what there is to save, with `offer` or `offer_runs`."""
    _places.set(())
    if has_network(visit.page):
        controls.popover(
            _("Files"), partial(_panel, visit), ":material/folder_open:",
            type="tertiary", key=opening.MENU_KEY,
        )  # fmt: skip


def has_network(page: str) -> bool:
    return page != "practice"


def keep_place(file_only: bool) -> None:
    """Have the page's downloads drawn here, once the page has said what they are."""
    place = st.empty()
    _places.set((*_places.get(), (place, file_only)))
    session.visit().afterwards.append(partial(_explain_if_unfilled, place))


def offer(model: Callable[[], Model]) -> None:
    """Offer the page's network. It is asked for only while a menu that wants it is open."""
    _fill(lambda file_only: _downloads(model(), None, file_only))


def offer_one_of(models: Mapping[str, Callable[[], Model]]) -> None:
    """Offer a choice among the networks on show, by their names."""

    def draw(file_only: bool) -> None:
        model = list(models.values())[_chosen(list(models), file_only)]
        _downloads(model(), None, file_only)

    _fill(draw)


def offer_runs(runs: Sequence[Timeline], epoch: int | None, names: Sequence[str] = ()) -> None:
    """Offer each run's network at this epoch. Several runs need a name each."""
    _fill(partial(_run_downloads, runs, epoch, names))


def _panel(visit: Visit) -> None:
    with st.container(width=440):
        save, from_file, from_paste = st.tabs([_("Save"), _("Open a file"), _("Paste matrices")])
    with save:
        keep_place(file_only=False)
        st.caption(_("For a slide, use “Save this picture”: the small arrow at the top of a plot."))
    with from_file:
        opening.from_file(visit)
    with from_paste:
        opening.from_paste(visit)


def _explain_if_unfilled(place: DeltaGenerator) -> None:
    if any(place is waiting for waiting, _file_only in _places.get()):
        place.info(_("This tab has no single network to save. Choose a tab that shows one."))


def _fill(draw: Callable[[bool], None]) -> None:
    for place, file_only in _places.get():
        with place.container():
            try:
                draw(file_only)
            except Problem as problem:
                st.info(explained(problem))
    _places.set(())


def _run_downloads(
    runs: Sequence[Timeline], epoch: int | None, names: Sequence[str], file_only: bool
) -> None:
    if any(run.progress < 1 for run in runs):
        raise Problem("The network can be saved as soon as its training ends.")
    run = runs[_chosen(names, file_only)]
    frame = run.index(epoch)
    st.markdown(_("The network at epoch {epoch}:", epoch=run.epochs[frame]))
    _downloads(run.task.model(run.networks[frame]), _built_in_data(), file_only)
    if not file_only:
        _download(_("Loss history (CSV)"), "loss.csv", partial(_loss_history, run))
        st.caption(
            _("The history has every epoch's training loss, and the timeline's test losses.")
        )


def _chosen(names: Sequence[str], file_only: bool) -> int:
    """What to save is no part of the page's state, so the widget keeps it."""
    if len(names) < 2:
        return 0
    return st.radio(
        _("Network"), range(len(names)), format_func=names.__getitem__,
        horizontal=True, key=f"saved-{file_only}-{len(names)}",
    )  # fmt: skip


def _built_in_data() -> Data | None:
    visit = session.visit()
    data = getattr(visit.states[visit.page], "data", None)
    return data if isinstance(data, Data) and not data.table else None


def _loss_history(run: Timeline) -> bytes:
    columns = {_("training loss"): run.losses}
    if len(run.task.test):
        test = np.full(run.epochs[-1] + 1, np.nan)
        test[run.epochs] = run.test.loss
        columns[_("test loss")] = test[1:]  # the table starts at epoch 1
    return loss_table(columns)


def _downloads(model: Model, data: Data | None, file_only: bool) -> None:
    reasons = []
    with st.container(horizontal=True, gap="xsmall"):
        if not file_only:
            _download(_("NumPy script"), "network.py", partial(numpy_script, model))
            _download(_("Notebook"), "network.ipynb", partial(numpy_notebook, model))
            try:
                require_expressible(model)
                _download(
                    _("scikit-learn code"), "network_sklearn.py", partial(sklearn_script, model)
                )
            except Problem as problem:
                reasons.append(_("No scikit-learn code: {reason}", reason=worded(problem)))
        try:
            require_within_limits(len(model.network.weights), model.network.parameters.size)
            write = partial(write_with_data, model, data)
            _download(_("Network file (JSON)"), "network.json", write, f"-{file_only}")
        except Problem as problem:
            reasons.append(_("No network file: {reason}", reason=worded(problem)))
    for reason in reasons:
        st.caption(as_text(reason))


def _download(label: str, name: str, write: Callable[[], str | bytes], key: str = "") -> None:
    """The file is written on the click, in another thread, which needs the visitor's language."""
    context = copy_context()
    st.download_button(
        label, lambda: context.copy().run(write), name, on_click="ignore",
        icon=":material/download:", width=210, key=f"save-{name}{key}",
    )  # fmt: skip
