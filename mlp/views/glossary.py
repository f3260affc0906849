"""The one glossary. The page finds these terms and symbols in whatever text it shows."""

from typing import NamedTuple

from mlp.errors import N_


class Term(NamedTuple):
    forms: str  # each way of writing it, with | between them; the first is its heading
    meaning: str
    ink: str = ""  # a symbol's colour, if it has the same one in every picture


TERMS = (
    Term(
        N_("weight|weights"),
        N_("A number that says how strongly one input counts in a neuron's sum."),
    ),
    Term("$σ$", N_("Sigma, the sigmoid function. It squeezes any number to between 0 and 1.")),
)
