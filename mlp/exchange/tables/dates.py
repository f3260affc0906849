"""A column of dates is text in the frame. As an input, it is a number of days."""

import re

import pandas as pd

from mlp.errors import Problem

DATE = re.compile(
    r"\d{4}[-/.]\d\d?(?:[-/.]\d\d?(?:[ T]\d\d?:.*)?)?"  # 2024-01-31, with or without a time
    r"|\d\d?[-/. ](?:\d\d?|[A-Za-z]{3})[-/. ](?:\d\d){1,2}(?: \d\d?:[\d:]+)?"  # 31/01/2024
)
FORMATS = [
    f"{day_and_month} {year}{time}"
    for day_and_month in ("%d %m", "%m %d", "%d %b")
    for year in ("%Y", "%y")
    for time in ("", " %H:%M", " %H:%M:%S")
]
SAMPLE = 50


def looks_like_dates(column: pd.Series) -> bool:
    first = column.head(10 * SAMPLE).dropna().head(SAMPLE)
    return sum(bool(DATE.fullmatch(str(cell))) for cell in first) > len(first) / 2


def read_dates(column: pd.Series) -> pd.Series:
    """Read them in the format that fits the most. What does not fit it is missing."""
    spaced = column.str.replace("[-/.]", " ", regex=True)
    first = spaced.dropna().head(SAMPLE)
    readings = [parse(spaced, form) for form in FORMATS if parse(first, form).count()]
    readings.append(parse(column, "ISO8601"))
    best, *others = sorted(readings, key=pd.Series.count, reverse=True)
    for other in others:
        if other.count() == best.count() and not other.equals(best):
            raise Problem(
                "In {name}, “{example}” could have the day or the month first, "
                "so write the dates like 2024-01-31.",
                name=column.name,
                example=column[best.notna() & (other != best)].iloc[0],
            )
    return best


def parse(cells: pd.Series, form: str) -> pd.Series:
    return pd.to_datetime(cells, format=form, errors="coerce", utc=True)
