"""Which column to predict, and from which others."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlp.errors import Problem
from mlp.exchange.table_limits import MAX_CLASSES

# From the surest to the least sure.
TARGET_NAMES = (
    r"target|labels?|class|clase|classe|outcome|etiqueta|r[oó]tulo|objetivo|alvo"
    r"|類別|类别|標籤|标签|目標|目标",
    r"species|esp[eé]cies?|variety|diagnosis|survived|quality|calidad|qualidade|churn"
    r"|output|salida|sa[ií]da|result|resultado|response|y ?\d",
)
ID_NAME = re.compile(
    r"(?:.* )?(?:id|uuid|idx)|id .*|index|[ií]ndice|(?:row|serial|sample|case) (?:no|number)"
    r"|row ?names?|row|unnamed.*|c[oó]digo|.*[編编序學学][號号]"
)
REMARKS = re.compile(r"(?:remark|note|nota|comment|coment[aá]rio)s?|observa[cç].*|[備备][註注]")
UNNAMED = re.compile(r"col \d+")


@dataclass(frozen=True)
class Choices:
    target: str
    inputs: tuple[str, ...]
    classes: bool  # whether the target is classes or a number


def usable_columns(frame: pd.DataFrame) -> list[str]:
    """Return the columns that may be chosen: numbers that vary, and text with few values."""
    return [
        str(name)
        for name, column in frame.items()
        if (column.min() < column.max() if is_numeric(column) else can_be_classes(column))
    ]


def can_be_classes(column: pd.Series) -> bool:
    # The first rows settle it for most columns, which saves counting them all.
    return column.head(200).nunique() <= MAX_CLASSES and 2 <= column.nunique() <= MAX_CLASSES


def is_numeric(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column)


def propose(frame: pd.DataFrame, target: str | None = None) -> Choices:
    """Propose a target, unless one is given, and the inputs and kind of task that suit it."""
    usable = usable_columns(frame)
    ids = [name for name in usable if is_id(frame, name)]
    candidates = [name for name in usable if name not in ids]
    if target is None:
        target = propose_target(frame, candidates)
    require_columns(frame, [target])
    others = [name for name in candidates if name != target and not are_twins(name, target)]
    full = [name for name in others if frame[name].count() >= len(frame) / 2] or others
    inputs = [name for name in full if is_numeric(frame[name])] or full
    if not inputs:  # in a table of x and y alone, x may well be 1, 2, 3…
        inputs = [name for name in ids if name != target and not is_named_as_id(name)][:1]
    if not inputs:
        raise Problem("The table has no column from which to predict {target}.", target=target)
    column = frame[target]
    return Choices(target, tuple(inputs), not is_numeric(column) or looks_like_classes(column))


def require_columns(frame: pd.DataFrame, names: list[str]) -> None:
    for name in names:
        if name not in frame.columns:
            raise Problem("The table has no column called {name}.", name=name)


def propose_target(frame: pd.DataFrame, candidates: list[str]) -> str:
    """Go by name, then by place. A column with one class may win, so that it is refused."""
    columns = [name for name in frame.columns if not REMARKS.fullmatch(words_of(name))]
    last = str((columns or frame.columns)[-1])
    candidates = [name for name in candidates if name in columns]
    for pattern in TARGET_NAMES:
        for name in [*candidates, *frame.columns]:
            is_named = re.fullmatch(pattern, words_of(name))
            if is_named and (name in candidates or frame[name].nunique() == 1):
                return str(name)
    if not candidates:
        raise Problem("The table has no column that varies, other than names and row numbers.")
    first = candidates[0]
    if frame[last].nunique() == 1 and not any(looks_like_classes(frame[n]) for n in candidates):
        return last if not is_numeric(frame[last]) or len(candidates) < 3 else candidates[-1]
    if last in candidates and looks_like_classes(frame[last]):
        return last
    for name in candidates:
        if words_of(name) == "y" and "z" not in map(words_of, candidates):
            return name
    # A table that ends in names or remarks usually leads with what was measured.
    ends_in_remarks = last not in candidates and not is_numeric(frame[last])
    if looks_like_classes(frame[candidates[-1]]) and is_numeric(frame[candidates[-1]]):
        return candidates[-1]
    return first if ends_in_remarks or looks_like_classes(frame[first]) else candidates[-1]


def looks_like_classes(column: pd.Series) -> bool:
    """Few labels, or few whole numbers that repeat and are not years."""
    if not can_be_classes(column) or not is_numeric(column):
        return can_be_classes(column)
    values = column.dropna().unique()
    are_years = values.min() > 1900 and values.max() < 2100
    return bool((values % 1 == 0).all() and len(values) <= column.count() / 2 and not are_years)


def words_of(name: str) -> str:
    """Spell PassengerId and passenger_id alike."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name[:100]).strip().lower()


def are_twins(name: str, target: str) -> bool:
    """Y2 is a second target beside Y1, not an input."""
    return all(re.fullmatch(r"(?:y|target|output) ?\d+", words_of(n)) for n in (name, target))


def is_named_as_id(name: str) -> bool:
    return name == "#" or ID_NAME.fullmatch(words_of(name)) is not None


def is_id(frame: pd.DataFrame, name: str) -> bool:
    column = frame[name]
    if not is_numeric(column):
        return len(column) > 2 and column.is_unique
    values = column.dropna().to_numpy()
    if (values[:200] % 1 != 0).any():
        return False
    if is_named_as_id(name):
        return True
    is_first = name == frame.columns[0]
    if not is_first and float(values.max()) - float(values.min()) != len(values) - 1:
        return False
    distinct = len(np.unique(values))
    counts_rows = 3 < distinct == len(values) == float(values.max()) - float(values.min()) + 1
    if counts_rows:
        return bool(is_first or values.min() in (0, 1))
    if not (is_first and UNNAMED.fullmatch(name)) or distinct < 0.9 * len(values):
        return False
    alone_unnamed = not UNNAMED.fullmatch(frame.columns[-1])  # an index saved by R or pandas
    return bool(alone_unnamed or np.median(values) > 100_000)
