"""An entry of the glossary."""

from typing import NamedTuple


class Term(NamedTuple):
    """A meaning may be read while the answers are covered, so it tells no lesson's result.

    Forms are found as whole words in any case, so none may be an everyday word such as "step".
    Only a form in capitals, such as AND, is found in capitals alone.
    """

    forms: str  # each way of writing it, with | between them; the first is its heading
    meaning: str
    ink: str = ""  # a symbol's colour, if it has the same one in every picture
