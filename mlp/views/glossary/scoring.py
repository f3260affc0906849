"""Words for judging a classifier, one class at a time."""

from mlp.errors import N_
from mlp.views.glossary.term import Term

TERMS = (
    Term(
        N_("precision"),
        N_("Of the rows that the network put in a class, the share that truly belong to it."),
    ),
    Term(
        N_("recall"),
        N_("Of the rows that truly belong to a class, the share that the network put in it."),
    ),
)
