"""From a file or pasted cells to a data set. Importing this loads pandas."""

from mlp.exchange.table_limits import MAX_BYTES
from mlp.exchange.tables.conversion import Prepared, to_dataset
from mlp.exchange.tables.delimited import ENCODINGS, SEPARATORS
from mlp.exchange.tables.numbers import Ambiguity, Mark
from mlp.exchange.tables.proposals import Choices, can_be_classes, propose, usable_columns
from mlp.exchange.tables.reading import Table, load_table, read_table

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "SEPARATORS",
    "Ambiguity",
    "Choices",
    "Mark",
    "Prepared",
    "Table",
    "can_be_classes",
    "load_table",
    "propose",
    "read_table",
    "to_dataset",
    "usable_columns",
]
