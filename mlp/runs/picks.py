"""What a visitor chose in a table's preview."""

from typing import Annotated, Literal

from pydantic import Field

from mlp.states.base import Recipe

MOST_INPUTS = 500

Column = Annotated[int, Field(ge=0, lt=MOST_INPUTS)]
Columns = Annotated[tuple[Column, ...], Field(max_length=MOST_INPUTS)]


class Picks(Recipe):
    """How a file was read. None is what the reader proposes. Columns are stored by position,
    because their names are private and so stay out of links."""

    encoding: Annotated[str, Field(max_length=16)] | None = None
    separator: Annotated[str, Field(max_length=1)] | None = None
    has_header: bool | None = None
    keep_footer: bool = False
    sheet: Annotated[int, Field(ge=0)] | None = None
    marks: Annotated[tuple[tuple[Column, Literal[".", ","]], ...], Field(max_length=500)] = ()
    labels: Columns | None = None  # those in which a word among numbers is a label
    target: Column | None = None
    inputs: Columns | None = None
    classes: bool | None = None
