"""Streamlit's widgets, tied to the state."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlp.language import _
from mlp.states.base import require_between
from mlp.states.typed import read_whole
from mlp.ui import session
from mlp.ui.visit import Binding
from mlp.views.controls import updated
from mlp.views.parts import Control, Setter, Update
from mlp.views.plain_text import explained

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


def popover(label: str, fill: Callable[[], None], icon: str | None, **look: Any) -> None:
    """A button that opens a small panel, which is computed only while it is open."""
    key = look.pop("key", f"{session.visit().page} {label}")
    panel = st.popover(label, icon=icon, key=key, on_change="rerun", **look)
    if panel.open:
        with panel:
            fill()


def control(one: Control) -> None:
    label, value, names = one.label, one.value, one.options.__getitem__
    if one.kind == "whole":
        return _whole(one)
    if one.kind == "text":
        return _text(label, value, one.update, one.width)
    binding, options = _bind(label, value, one.update), list(one.options)
    binding.plays, key = one.plays, binding.key
    index = options.index(value) if one.kind in ("select", "radio") and value is not None else None
    chosen: object
    match one.kind:
        case "select":
            chosen = st.selectbox(
                label,
                options,
                index,
                names,
                key,
                placeholder="…",
                filter_mode=None,
                width=one.width,
            )
        case "radio":
            chosen = st.radio(label, options, index, names, key)
        case "choice":
            chosen = st.segmented_control(
                label, options, default=value, required=True, format_func=names, key=key
            )
        case "several":
            chosen = st.pills(
                label, options, selection_mode="multi", default=value, format_func=names, key=key
            )
        case "toggle":
            chosen = st.toggle(label, value, key=key)
    _hear(binding, chosen)


def many(label: str, options: Sequence[str], values: Sequence[str], update: Setter) -> None:
    """Several from a long list, in the order of choosing. Options are shown as plain text."""
    binding = _bind(label, list(values), update)
    chosen = st.multiselect(label, options, values, key=binding.key, placeholder="…", wrap=True)
    _hear(binding, chosen)


def _whole(one: Control) -> None:
    """Python reads the text, because a browser's number field takes 1.000 for 1 and 1 2 for 12."""
    least, most = one.limits

    def typed(state: Any, text: str) -> Any:
        return updated(one.update, state, require_between(least, most, read_whole(text)))

    key = f"whole-{session.visit().page}-{one.label}"
    with st.container(
        horizontal=True, vertical_alignment="bottom", gap=None, width=one.width, key=key
    ):
        _text(one.label, str(one.value), typed, "stretch")
        for name, sign, by in ((_("One less"), "remove", -1), (_("One more"), "add", 1)):
            button(
                f"{name}: {one.label}", partial(typed, text=str(one.value + by)),
                key=f"{sign} {key}", icon=f":material/{sign}:",
                disabled=not least <= one.value + by <= most,
            )  # fmt: skip


def _text(label: str, value: str, update: Setter, width: int | Literal["stretch"]) -> None:
    binding = _bind(label, value, update, explains_itself=True)
    with st.container(width=width, gap=None, key=f"field-{binding.key}"):
        _hear(binding, st.text_input(label, value, key=binding.key, autocomplete="off"))
        if binding.problem:
            st.error(explained(binding.problem))


def button(label: str, update: Update, plays: bool = False, **look: Any) -> None:
    visit = session.visit()
    action(label, partial(visit.change_or_tell, visit.page, update, plays), **look)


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


def _bind(label: str, value: object, update: Setter, explains_itself: bool = False) -> Binding:
    visit = session.visit()
    name = f"{visit.page} {visit.language} {label}"
    setter = partial(updated, update)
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
