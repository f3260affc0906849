"""Columns of text, in which one label may have been typed in several ways."""

import re
import unicodedata

from mlp.exchange.tables.arrow import Cells, has_character, pa, pc
from mlp.states.typed import INVISIBLE

# "None" and "-" are not here: in a column of text they are often labels.
MISSING = frozenset(["", "?", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null"])
# A spreadsheet words its errors in its own language: #DIV/0!, #¡VALOR!, #NOME?, #N/D.
ERROR = re.compile(r"^#(?:[^\s!?]{3,20}[!?]|N/?[A-Z]|##+)$")
MAX_SPELLINGS = 50  # with more, the column holds names or free text
UNSEEN = re.compile(rf"\x1b\[[\d;]*m|[\0{INVISIBLE}]")  # with a terminal's colour codes


def blank_out(cells: Cells, words: frozenset[str]) -> Cells:
    """Replace these words, and a spreadsheet's errors, with nulls."""
    found = pc.is_in(cells, pa.array(list(words)))
    if has_character(cells, "#"):
        found = pc.or_(found, pc.match_substring_regex(cells, ERROR.pattern))
    return pc.if_else(found, None, cells) if pc.any(found).as_py() else cells


def read_labels(cells: Cells) -> tuple[Cells, dict[str, str]]:
    """Return the column with each label in its commonest spelling, and what was respelt."""
    cells = blank_out(cells, MISSING)
    counts = pc.value_counts(cells.drop_null())
    if len(counts) > MAX_SPELLINGS:
        return cells, {}
    commonest: dict[str, tuple[str, int]] = {}
    respelt = {}
    for entry in sorted(counts.to_pylist(), key=lambda entry: -entry["counts"]):
        label, count = entry["values"], entry["counts"]
        key = comparable(label)
        usual, usual_count = commonest.setdefault(key, (label, count))
        # In short codes, such as the genotypes AA, Aa and aa, case has a meaning.
        is_slip = len(key) > 2 or key in ("no", "si", "sí") or count <= usual_count / 20
        if label != usual and is_slip:
            respelt[label] = usual
        tidy = unicodedata.normalize("NFC", UNSEEN.sub("", respelt.get(label, label)))
        if tidy != label:
            cells = pc.if_else(pc.equal(cells, label), pa.scalar(tidy), cells)
    return cells, respelt


def comparable(label: str) -> str:
    return unicodedata.normalize("NFKC", UNSEEN.sub("", label)).casefold().removesuffix(".")
