"""The controls that every page that trains shares."""

from collections.abc import Callable
from typing import Any

from mlp import datasets
from mlp.language import _
from mlp.lessons.data import MOST_CLASSES, MOST_ROWS, NAMES, Data, Shape
from mlp.lessons.races import Race
from mlp.pictures.names import translated
from mlp.pictures.outcomes import short
from mlp.ui import controls, session, stage, work

RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
EPOCHS = (1, 10, 30, 100, 300, 500, 1000, 3000, 10_000)


def change_data(change: Callable[[Data, Any], Data]) -> controls.Setter:
    """Each such page's state has `data` and `with_data`."""
    return lambda state, value: state.with_data(change(state.data, value))


def _set(field: str) -> controls.Setter:
    return change_data(lambda data, value: data.but(**{field: value}, removed=()))


def data_name(data: Data) -> None:
    own = session.visit().table
    names = translated(NAMES) | ({"table": _("Your table")} if own or data.table else {})

    def choose(data: Data, name: str) -> Data:
        return data.named(name, Shape.of(own.data) if own and name == "table" else None)

    controls.select(_("Data"), names, data.name, change_data(choose), 200)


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
        controls.amount(
            _("Share for testing"), (0, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9), data.test, _set("test"), 140
        )
        if data.name in datasets.ANY_CLASSES:
            classes = change_data(lambda data, count: data.but(classes=count, added=(), removed=()))
            controls.amount(_("Classes"), range(2, MOST_CLASSES + 1), data.classes, classes)
        controls.whole(_("Seed of the data"), data.seed, 0, 999_999, _set("seed"))
    if data.shape.inputs > 2:
        inputs = work.task(data).training.inputs
        names = {column: f"{column + 1}. {short(name)}" for column, name in enumerate(inputs)}
        with controls.bar():
            for side, label in enumerate((_("Across"), _("Up"))):
                controls.select(
                    label,
                    names,
                    data.axes[side],
                    change_data(lambda data, column, side=side: data.showing(side, column)),
                    200,
                )  # type: ignore[misc]


def race_options(state: Race) -> None:
    with controls.bar():
        controls.amount(_("Learning rate"), RATES, state.rate, "rate")
        controls.amount(
            _("Epochs"),
            EPOCHS,
            state.epochs,
            lambda state, count: state.but(epochs=count, epoch=None),
        )
    data_options(state.data)


def new_weights() -> None:
    stage.play_button(_("New initial weights"), lambda state: state.reseeded(), ":material/casino:")
