"""What a visitor chose in a table's preview."""

from typing import Annotated, Literal

from pydantic import Field

from mlp.lessons.state import Recipe

MOST_INPUTS = 500

Column = Annotated[int, Field(ge=0, lt=MOST_INPUTS)]


class Picks(Recipe):
    """How a file was read. None is what the reader proposes. Places stand for names, which are
    private and so stay out of links."""

    encoding: Annotated[str, Field(max_length=16)] | None = None
    has_header: bool | None = None
    sheet: Annotated[int, Field(ge=0)] | None = None
    marks: Annotated[tuple[tuple[Column, Literal[".", ","]], ...], Field(max_length=500)] = ()
    target: Column | None = None
    inputs: Annotated[tuple[Column, ...], Field(max_length=MOST_INPUTS)] | None = None
    classes: bool | None = None
