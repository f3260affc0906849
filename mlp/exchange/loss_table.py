"""The loss history as a CSV file that a spreadsheet opens."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest

from mlp.language import _

# A spreadsheet that expects semicolons or tabs starts a new cell after one, even inside quotes.
FORMULA_START = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[ "]*[=+\-@])')


def loss_table(columns: Mapping[str, Iterable[float]]) -> bytes:
    """Return a row for each epoch, from 1. A loss that is missing or infinite is an empty cell."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(FORMULA_START.sub("'", name) for name in (_("epoch"), *columns))
    for epoch, losses in enumerate(zip_longest(*columns.values(), fillvalue=math.nan), 1):
        table.writerow([epoch, *(float(loss) if math.isfinite(loss) else "" for loss in losses)])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents
