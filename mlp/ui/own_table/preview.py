"""What was read from a table, with a control for each decision that went into it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from mlp.exchange.tables import ENCODINGS, Ambiguity, Mark, can_be_classes
from mlp.exchange.tables.numbers import OTHER
from mlp.exchange.tables.proposals import is_numeric
from mlp.language import _, worded
from mlp.lessons.own_tables import OwnTable
from mlp.pictures.long_names import short
from mlp.ui import controls, session
from mlp.ui.own_table.drafts import Draft, choose_again, read_again
from mlp.ui.plain_text import as_text

ROWS_SHOWN, COLUMNS_SHOWN, MOST_LISTED = 4, 40, 6
UNCHOSEN = {"target": None, "inputs": None, "classes": None}
UNREAD = UNCHOSEN | {"marks": ()}  # after a change that gives the table other columns


def reading(draft: Draft) -> None:
    table = draft.table
    with controls.bar():
        if table.encoding:
            recode = _picking(read_again, lambda name: {"encoding": name})
            controls.choice(_("Encoding"), ENCODINGS, table.encoding, recode)
        if table.sheet is not None and len(table.sheets) > 1:
            sheets = _numbered(list(table.sheets))
            places = {label: place for place, label in enumerate(sheets.values())}
            turn = _picking(read_again, lambda label: UNREAD | {"sheet": places[label]})
            controls.select(_("Sheet"), {k: k for k in places}, sheets[table.sheet], turn, 220)
        header = _picking(read_again, lambda on: UNREAD | {"has_header": on})
        controls.toggle(_("The first row holds names"), table.has_header, header)
    rows, columns = table.frame.shape
    name = short(draft.name, 60) or _("Pasted cells")
    st.text(_("{name}: {rows} rows × {columns} columns", name=name, rows=rows, columns=columns))
    st.html(f'<div class="first-rows" tabindex="0">{_first_rows(draft)}</div>')
    for note in table.notes[:MOST_LISTED]:
        st.text(" ".join(worded(note).split()))
    if len(table.notes) > MOST_LISTED:
        st.text(_("More notes like these: {count}.", count=len(table.notes) - MOST_LISTED))
    if table.ambiguous:
        _doubts(draft)


def _first_rows(draft: Draft) -> str:
    def cell(value: object) -> str:
        return f"{value:.12g}" if isinstance(value, float) else short(str(value), 40)

    head = draft.table.frame.iloc[:ROWS_SHOWN, :COLUMNS_SHOWN].astype(object)
    shown = head.map(cell, na_action="ignore").rename(columns=cell)
    return shown.to_html(index=False, na_rep="—", border=0, escape=True)


def _doubts(draft: Draft) -> None:
    # Updates outlive their controls, so they must not hold on to the draft.
    doubts, columns, labels = draft.table.ambiguous, draft.columns, _numbered(draft.columns)

    def read_as(changed: dict[str, Mark]) -> dict[str, Any]:
        marks = {doubt.column: doubt.taken for doubt in doubts} | changed
        return {"marks": tuple((columns.index(name), mark) for name, mark in marks.items())}

    def read_one_as(doubt: Ambiguity, mark: Mark) -> dict[str, Any]:
        return read_as({doubt.column: mark})

    with st.container(horizontal=True, vertical_alignment="bottom", key="doubts"):
        for doubt in doubts:
            label = _(
                "In {column}, “{cell}” means", column=labels[doubt.column], cell=doubt.example
            )
            readings = {mark: f"{value:g}" for mark, value in doubt.readings.items()}
            update = _picking(read_again, partial(read_one_as, doubt))
            controls.choice(as_text(label), readings, doubt.taken, update)
        if len(doubts) > 1:
            swapped = read_as({doubt.column: OTHER[doubt.taken] for doubt in doubts})
            swap = _picking(read_again, lambda nothing: swapped)
            controls.button(_("Read them all the other way"), lambda state: swap(state, None))


def choices(draft: Draft) -> None:
    """The widgets' values are the columns' labels, so another table never inherits a choice."""
    chosen, labels = draft.choices, _numbered(draft.columns)
    places = {label: place for place, label in enumerate(labels.values())}
    target = chosen.target if chosen else None
    offered = [name for name in labels if name in draft.usable or name == target]
    with st.container(horizontal=True, gap="small"):
        retarget = _picking(choose_again, lambda label: UNCHOSEN | {"target": places.get(label)})
        options = {labels[name]: labels[name] for name in offered}
        controls.select(
            _("Column to predict"), options, labels[target] if target else None, retarget, 250
        )
        if chosen is None:
            return
        column, kinds = draft.table.frame[chosen.target], {}
        if can_be_classes(column) or chosen.classes:
            kinds[True] = _("Classes")
        if is_numeric(column):
            kinds[False] = _("A number")
        kind = _picking(choose_again, lambda classes: {"classes": classes})
        controls.choice(_("As"), kinds, chosen.classes, kind)
        controls.many(
            _("From these inputs"),
            [
                labels[n]
                for n in labels
                if n != target and (n in draft.usable or n in chosen.inputs)
            ],
            [labels[name] for name in chosen.inputs],
            _picking(choose_again, lambda names: {"inputs": tuple(places[n] for n in names)}),
        )


def summary(draft: Draft, own: OwnTable) -> str:
    data = own.data
    said = [_("Rows: {rows}. Inputs: {inputs}.", rows=own.all_rows, inputs=len(data.inputs))]
    if data.labels:
        said.append(_("Classes: {names}.", names=", ".join(map(short, data.labels))))
    if draft.left_out:
        worst = sorted(draft.missing, key=lambda gaps: -gaps[1])
        where = [f"{short(name, 40)} ({count})" for name, count in worst[:MOST_LISTED]]
        said.append(
            _(
                "Rows left out: {count}, for missing values in {columns}.",
                count=draft.left_out,
                columns=", ".join(where + ["…"] * (len(worst) > MOST_LISTED)),
            )
        )
    if own.is_sample:
        said.append(_("Training and testing use a random sample of {rows} rows.", rows=len(data)))
    return " ".join(said)


def _numbered(names: list[str]) -> dict[str, str]:
    """Shortened names may be alike, and their numbers tell them apart."""
    return {name: f"{place}. {short(name, 40)}" for place, name in enumerate(names, start=1)}


def _picking(
    redo: Callable[..., None], changes: Callable[[Any], dict[str, Any]]
) -> Callable[[Any, Any], Any]:
    """A control's update that changes the draft, and leaves the page's state as it is."""
    visit = session.visit()

    def update(state: Any, value: Any) -> Any:
        visit.intake.attempt(lambda: redo(visit.locker, **changes(value)))
        return state

    return update
