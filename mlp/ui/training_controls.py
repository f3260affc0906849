"""The controls that every page that trains shares."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from mlp import datasets
from mlp.language import _
from mlp.lessons.data import MOST_CLASSES, MOST_ROWS, NAMES, Data
from mlp.lessons.races import Race
from mlp.lessons.typed import write_sizes
from mlp.pictures.long_names import short
from mlp.pictures.names import translated
from mlp.ui import controls, session, stage, work
from mlp.ui.own_table import dialog

RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
EPOCHS = (1, 10, 30, 100, 300, 500, 1000, 3000, 10_000)


def change_data(change: Callable[[Data, Any], Data]) -> controls.Setter:
    """Each such page's state has `data` and `with_data`."""
    return lambda state, value: state.with_data(change(state.data, value))


def _set(field: str) -> controls.Setter:
    return change_data(lambda data, value: data.but(**{field: value}))


def data_name(data: Data, has_drawing: bool = False) -> None:
    locker = session.visit().locker
    names = translated(NAMES)
    if data.name == "blank" or has_drawing:
        names["blank"] = _("Your drawing")
    if locker.latest or data.table:
        names["table"] = _("Your table")

    def choose(state: Any, name: str) -> Any:
        if name == "table" and locker.latest:
            return session.visit().on_table(state, locker.latest)
        return state.with_data(state.data.named(name))

    controls.select(_("Data"), names, data.name, choose, 200)


def your_data(data: Data) -> None:
    """The way in for a visitor's own table, and the choice of a slice through it."""
    visit = session.visit()
    own = visit.locker.find(data)
    label = _("Your data")
    if own and own.is_sample:
        label = _("Your data: a sample of {rows} rows", rows=len(own.data))
    with st.container(horizontal=True, gap="xsmall", width="content", key="your-data"):
        if own and data.shape.inputs > 2:
            controls.popover(_("Slice"), partial(_slice, data), ":material/content_cut:")
        controls.action(
            label, partial(visit.intake.open_on, visit.page), icon=":material/upload:",
            type="primary" if data.table and not own else "secondary", key="open-your-data",
        )  # fmt: skip
    if visit.intake.page == visit.page:
        dialog.show(data)


def data_options(data: Data) -> None:
    with controls.bar():
        if data.is_drawn:
            controls.amount(
                _("Noise"), (0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1), data.noise, _set("noise")
            )
            controls.amount(
                _("Points"),
                (20, 50, 100, 200, 400, 500, 1000, 2000, 10_000, MOST_ROWS),
                data.rows,
                _set("rows"),
            )
        if data.holds_rows_out:
            shares = (0, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
            controls.amount(_("Share for testing"), shares, data.test, _set("test"), 140)
        if data.name in (*datasets.ANY_CLASSES, "blank"):
            controls.amount(_("Classes"), range(2, MOST_CLASSES + 1), data.classes, _set("classes"))
        if data.holds_rows_out:
            controls.seed(_("Seed of the data"), data.seed, _set("seed"))
    if data.shape.inputs > 2 and not data.table:
        _slice(data)


def _slice(data: Data) -> None:
    inputs = work.task(data).training.inputs
    names = {column: f"{column + 1}. {short(name)}" for column, name in enumerate(inputs)}
    with controls.bar():
        for side, label in enumerate((_("Across"), _("Up"))):
            controls.select(
                label, names, data.axes[side], change_data(partial(_showing, side)), 200
            )


def _showing(side: int, data: Data, column: int) -> Data:
    return data.showing(side, column)


def hidden_sizes(hidden: tuple[int, ...]) -> None:
    controls.text(_("Hidden sizes"), write_sizes(hidden), lambda s, text: s.typed(text), 120)


def rate(value: float, update: controls.Setter) -> None:
    controls.amount(_("Learning rate"), RATES, value, update, 120)


def race_options(state: Race) -> None:
    controls.popover(_("Noise and rate"), partial(_race_options, state), ":material/settings:")


def _race_options(state: Race) -> None:
    with controls.bar():
        rate(state.rate, "rate")
        controls.amount(
            _("Epochs"),
            EPOCHS,
            state.epochs,
            lambda state, count: state.but(epochs=count, epoch=None),
        )
    data_options(state.data)


def new_weights() -> None:
    stage.play_button(_("New initial weights"), lambda state: state.reseeded(), ":material/casino:")
