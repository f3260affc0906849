"""A file or pasted cells, read as the visitor has picked. Importing this loads pandas."""

import threading
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Any

from mlp.errors import Problem
from mlp.exchange.table_limits import require_size
from mlp.exchange.tables import Choices, Table, load_table, propose, to_dataset, usable_columns
from mlp.exchange.tables.workbook import ZIP, is_workbook, unpacked_size
from mlp.lessons.data import Shape
from mlp.lessons.own_tables import OwnTable
from mlp.lessons.picks import Picks
from mlp.ui.own_table.locker import MB, Locker

# The memory that reading takes at its peak, for each byte of text or of an unpacked workbook.
PEAK_A_BYTE, PEAK_A_WORKBOOK_BYTE, MOST_PEAK = 11, 3, 250 * MB
MOST_TO_CHOOSE = 100 * MB  # the reader's most cells, as floats

_turn = threading.Lock()  # with one reading at a time, only one peak counts against the budget


@dataclass(frozen=True, eq=False)
class Draft:
    """What the dialog shows. It has either a table to use, or the reason why there is none."""

    name: str
    source: bytes | str
    file: str  # the source's fingerprint
    picks: Picks
    table: Table
    usable: list[str]
    nbytes: int
    choices: Choices | None = None
    own: OwnTable | None = None
    left_out: int = 0
    missing: tuple[tuple[str, int], ...] = ()
    problem: Problem | None = None

    @property
    def columns(self) -> list[str]:
        return list(self.table.frame.columns)


def take_in(locker: Locker, name: str, source: bytes | str, awaited: Shape | None) -> None:
    """If this is the file that the page was using, read it as it was read then."""
    require_size(len(source))
    content = source.encode(errors="replace") if isinstance(source, str) else source
    file = sha256(content).hexdigest()[:16]
    picks = awaited.picks if awaited and awaited.file == file else Picks()
    with locker.reserving(len(content)), _turn, locker.reserving(_peak(content)):
        locker.draft = _chosen(_read(name, source, file, picks))


def read_again(locker: Locker, **changes: Any) -> None:
    if draft := locker.draft:
        picks = draft.picks.but(**changes)
        with _turn, locker.reserving(_peak(draft.source)):
            locker.draft = _chosen(_read(draft.name, draft.source, draft.file, picks))


def choose_again(locker: Locker, **changes: Any) -> None:
    if draft := locker.draft:
        with _turn, locker.reserving(min(_peak(draft.source), MOST_TO_CHOOSE)):
            locker.draft = _chosen(replace(draft, picks=draft.picks.but(**changes)))


def _peak(source: bytes | str) -> int:
    if isinstance(source, str) or not is_workbook(source):
        return 4 * MB + PEAK_A_BYTE * len(source)
    size = unpacked_size(source) if source.startswith(ZIP) else 4 * len(source)
    return min(20 * MB + PEAK_A_WORKBOOK_BYTE * size, MOST_PEAK)


def _read(name: str, source: bytes | str, file: str, picks: Picks) -> Draft:
    """Picks go by place and the reader by name, so a first reading supplies the names."""
    read = partial(load_table, source, encoding=picks.encoding, has_header=picks.has_header)
    table = read()
    sheet = dict(enumerate(table.sheets)).get(-1 if picks.sheet is None else picks.sheet)
    if sheet not in (None, table.sheet):
        del table
        table = read(sheet=sheet)
    if picks.marks:
        names = dict(enumerate(table.frame.columns))
        del table
        table = read(sheet=sheet, decimal_marks={names.get(k, ""): m for k, m in picks.marks})
    return Draft(name, source, file, picks, table, usable_columns(table.frame), 0)


def _chosen(draft: Draft) -> Draft:
    held = len(draft.source) + draft.table.nbytes
    draft = Draft(
        draft.name, draft.source, draft.file, draft.picks, draft.table, draft.usable, held
    )
    try:
        choices = _choices(draft)
        draft = replace(draft, choices=choices)
        prepared = to_dataset(draft.table.frame, choices)
    except Problem as problem:  # a copy, since its traceback would keep large arrays alive
        return replace(draft, problem=Problem(problem.template, **problem.values))
    own = OwnTable.of(prepared.dataset, draft.file, draft.picks)
    missing = tuple(prepared.missing.items())
    return replace(
        draft, own=own, left_out=prepared.left_out, missing=missing, nbytes=held + own.nbytes
    )


def _choices(draft: Draft) -> Choices:
    """Whatever has not been picked is proposed."""
    picks, names = draft.picks, dict(enumerate(draft.columns))
    choices = propose(draft.table.frame, None if picks.target is None else names.get(picks.target))
    if picks.inputs is not None:
        choices = replace(choices, inputs=tuple(names[k] for k in picks.inputs if k in names))
    return choices if picks.classes is None else replace(choices, classes=picks.classes)
