"""Streamlit's widgets, tied to the state. Each shows a value and says how a new one changes it.

`update` is a field's name, a dotted path such as "data.noise", or a function (state, value).
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlp.language import _
from mlp.lessons.state import LAST_SEED, Recipe, require_between
from mlp.lessons.typed import read_whole
from mlp.ui import session
from mlp.ui.plain_text import explained
from mlp.ui.visit import Binding, Update

T = TypeVar("T")
Setter = str | Callable[[Any, Any], Any]
Width = int | Literal["stretch"]

_GONE = object()


def bar() -> DeltaGenerator:
    """A row of controls that wraps on a narrow screen."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="small")


def tabs(names: Mapping[str, str], value: str) -> DeltaGenerator:
    """Show the page's tabs, and return the open one. The others are not computed."""
    by_label = {label: name for name, label in names.items()}
    binding = _bind("tab", names[value], lambda state, label: state.but(tab=by_label.get(label)))
    made = st.tabs(list(by_label), default=names[value], key=binding.key, on_change="rerun")
    return made[list(names).index(value)]


def popover(label: str, fill: Callable[[], None], icon: str, **look: Any) -> None:
    """A button that opens a small panel, which is computed only while it is open."""
    key = look.pop("key", f"{session.visit().page} {label}")
    panel = st.popover(label, icon=icon, key=key, on_change="rerun", **look)
    if panel.open:
        with panel:
            fill()


def select(
    label: str, options: Mapping[T, str], value: T | None, update: Setter, width: Width = 170
) -> None:
    """`value` may be None, for a list of things to pick that shows no current choice."""
    binding = _bind(label, value, update)
    index = None if value is None else list(options).index(value)
    chosen = st.selectbox(
        label, list(options), index, options.__getitem__, binding.key,
        placeholder="…", filter_mode=None, width=width,
    )  # fmt: skip
    _hear(binding, chosen)


def presets(
    label: str,
    options: Mapping[str, tuple[str, Any]],
    state: Any,
    width: Width = 260,
    then: Callable[[], None] = lambda: None,
) -> None:
    """Offer states, with names marked by N_. A name stays shown while the state is that preset."""
    names = {key: _(name) for key, (name, preset) in options.items()}
    same = [
        key for key, (name, preset) in options.items() if not state.differs_in_substance(preset)
    ]

    def choose(state: Any, key: str | None) -> Any:
        if key is None:
            return state
        then()
        preset = options[key][1]
        has_own_tab = preset.tab != type(preset)().tab
        return state.replaced_by(preset.but(tab=preset.tab if has_own_tab else state.tab))

    select(label, names, same[0] if same else None, choose, width)


def choice(label: str, options: Mapping[T, str], value: T, update: Setter) -> None:
    """A few options, all in view."""
    binding = _bind(label, value, update)
    chosen = st.segmented_control(
        label, list(options), default=value, required=True,
        format_func=options.__getitem__, key=binding.key,
    )  # fmt: skip
    _hear(binding, chosen)


def radio(label: str, options: Mapping[str, str], value: str, update: Setter) -> None:
    """Options as long as sentences, one under another. At first none need be chosen."""
    index = list(options).index(value) if value in options else None
    binding = _bind(label, None if index is None else value, update)
    _hear(binding, st.radio(label, list(options), index, options.__getitem__, binding.key))


def several(label: str, options: Mapping[T, str], values: Sequence[T], update: Setter) -> None:
    binding = _bind(label, list(values), update)
    chosen = st.pills(
        label, list(options), selection_mode="multi", default=list(values),
        format_func=options.__getitem__, key=binding.key,
    )  # fmt: skip
    _hear(binding, chosen)


def many(label: str, options: Sequence[str], values: Sequence[str], update: Setter) -> None:
    """Several from a long list, in the order of choosing. Options are shown as plain text."""
    binding = _bind(label, list(values), update)
    chosen = st.multiselect(label, options, values, key=binding.key, placeholder="…", wrap=True)
    _hear(binding, chosen)


def amount(label: str, usual: Sequence[T], value: T, update: Setter, width: Width = 110) -> None:
    """One of the usual numbers, or the one that a link brought."""
    numbers: list[Any] = sorted({*usual, value})
    select(label, {number: f"{number:g}" for number in numbers}, value, update, width)


def whole(
    label: str, value: int, least: int, most: int, update: Setter, width: Width = 130
) -> None:
    """Python reads the text, because a browser's number field takes 1.000 for 1 and 1 2 for 12."""
    setter = _as_function(update)

    def typed(state: Any, text: str) -> Any:
        return setter(state, require_between(least, most, read_whole(text)))

    key = f"whole-{session.visit().page}-{label}"
    with st.container(horizontal=True, vertical_alignment="bottom", gap=None, width=width, key=key):
        text(label, str(value), typed, "stretch")
        for name, sign, by in ((_("One less"), "remove", -1), (_("One more"), "add", 1)):
            button(
                f"{name}: {label}", partial(typed, text=str(value + by)), key=f"{sign} {key}",
                icon=f":material/{sign}:", disabled=not least <= value + by <= most,
            )  # fmt: skip


def seed(label: str, value: int, update: Setter) -> None:
    whole(label, value, 0, LAST_SEED, update, 150)


def toggle(label: str, value: bool, update: Setter) -> None:
    binding = _bind(label, value, update)
    _hear(binding, st.toggle(label, value, key=binding.key))


def text(label: str, value: str, update: Setter, width: Width = 170) -> None:
    """What cannot be used stays in the field, with the reason beneath it."""
    binding = _bind(label, value, update, explains_itself=True)
    with st.container(width=width, gap=None, key=f"field-{binding.key}"):
        _hear(binding, st.text_input(label, value, key=binding.key, autocomplete="off"))
        if binding.problem:
            st.error(explained(binding.problem))


def button(label: str, update: Update, **look: Any) -> None:
    visit = session.visit()
    action(label, partial(visit.change_or_tell, visit.page, update), **look)


def action(label: str, do: Callable[[], object], **look: Any) -> None:
    """A button for what is not a change of state."""
    visit = session.visit()
    name = look.get("key", label)
    known = name in visit.buttons
    pressed = st.button(label, on_click=visit.clicks.append, args=(do,), **look)
    visit.buttons.add(name)
    if pressed and not known:  # pressed just after a restart, before it had a callback
        do()
        st.rerun()


def chart(title: str, figure: Any, summary: str, height: int) -> None:
    """A Plotly chart that leaves the scroll wheel to the page."""
    config = {"displaylogo": False, "scrollZoom": False, "toImageButtonOptions": {"scale": 3}}
    if session.visit().projector:
        figure = figure | {"layout": figure["layout"] | {"font": {"size": 18}}}
    st.markdown(f"**{title}**", text_alignment="center")
    st.plotly_chart(figure, height=height, config=config, alt=summary, key=f"chart {summary}")


def _bind(label: str, value: object, update: Setter, explains_itself: bool = False) -> Binding:
    visit = session.visit()
    name = f"{visit.page} {visit.language} {label}"
    setter = _as_function(update)
    binding = visit.bindings.get(name)
    if binding is None or _out_of_step(binding, value):
        generation = binding.generation + 1 if binding else 0
        binding = Binding(visit.page, name, generation, value, value, setter, explains_itself)
        visit.bindings[name] = binding
    elif session.widget_value(binding.key, _GONE) is _GONE:  # Streamlit forgot it while hidden
        binding.heard, binding.problem = value, None
    binding.shown, binding.update, binding.answered = value, setter, False
    return binding


def _out_of_step(binding: Binding, value: object) -> bool:
    if binding.explains_itself:
        return not binding.answered and value != binding.shown
    return value != binding.heard


def _hear(binding: Binding, value: object) -> None:
    """After a restart, a widget can arrive with a change made before we knew of it."""
    if session.visit().hear_widget(binding, value):
        st.rerun()


def _as_function(update: Setter) -> Callable[[Any, Any], Any]:
    return partial(_set_path, update) if isinstance(update, str) else update


def _set_path(path: str, recipe: Recipe, value: object) -> Recipe:
    name, dot, rest = path.partition(".")
    return recipe.but(**{name: _set_path(rest, getattr(recipe, name), value) if dot else value})
