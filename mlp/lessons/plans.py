"""What to train: a bounded list of legs, each some edits and then some epochs."""

import math
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from mlp.errors import Problem
from mlp.lessons.editing import MOST_EDITS, Edits, check_edits, with_edit
from mlp.lessons.state import Recipe
from mlp.sizes import count_params

MOST_EPOCHS, MOST_LEGS = 20_000, 24
MOST_HIDDEN_LAYERS, MOST_NEURONS = 8, 128
MOST_SECONDS = 60  # the work limit, by the estimate below

Penalty = Annotated[float, Field(ge=0, le=100)]
Rate = Annotated[float, Field(gt=0, le=1000)]
Neurons = Annotated[int, Field(ge=1, le=MOST_NEURONS)]
Epoch = Annotated[int, Field(ge=0, le=MOST_EPOCHS * MOST_LEGS)]


class Leg(Recipe):
    edits: Edits = ()  # made before the first epoch
    epochs: Annotated[int, Field(ge=0, le=MOST_EPOCHS)] = 300
    optimizer: Literal["sgd", "momentum", "adam"] = "adam"
    rate: Rate = 0.03
    batch: Annotated[int, Field(ge=0, le=50_000)] = 0  # 0 is all the rows
    l1: Penalty = 0
    l2: Penalty = 0

    def method(self) -> Self:
        """The same settings, whatever the edits and the length."""
        return self.model_copy(update={"edits": (), "epochs": 0})


Legs = tuple[Leg, ...]


def total_epochs(legs: Legs) -> int:
    return sum(leg.epochs for leg in legs)


def cut(legs: Legs, epoch: int) -> Legs:
    """Keep what happened up to this epoch, with any edits made at it."""
    kept = []
    for leg in legs:
        if epoch > 0 or (epoch == 0 and leg.edits):
            kept.append(leg.but(epochs=min(leg.epochs, epoch)))
        epoch -= leg.epochs
    return tuple(kept)


def extended(legs: Legs, more: Leg) -> Legs:
    """Train on. With unchanged settings the last leg grows, so the optimizer keeps its memory."""
    if legs and legs[-1].epochs == 0:
        return (*legs[:-1], more.but(edits=legs[-1].edits))
    if legs and legs[-1].method() == more.method() and legs[-1].epochs + more.epochs <= MOST_EPOCHS:
        return (*legs[:-1], legs[-1].but(epochs=legs[-1].epochs + more.epochs))
    return (*legs, more)


def edited(legs: Legs, index: int, value: float) -> Legs:
    """Set one parameter at the end of the run."""
    if not legs or legs[-1].epochs:
        legs = (*legs, Leg(epochs=0))
    return (*legs[:-1], legs[-1].but(edits=with_edit(legs[-1].edits, index, value)))


def slowed(legs: Legs, until: int) -> tuple[Legs, float]:
    """Give a tenth of its rate to the fastest training between the last edit and this epoch.

    Return the legs, with every edit still in them, and that new rate.
    """
    last = max(len(cut(legs, until)), 1)
    first = max((k for k in range(last) if legs[k].edits), default=0)
    fastest = max(leg.rate for leg in legs[first:last])
    rate = float(f"{fastest / 10:.3g}")
    later = (leg.but(rate=rate) if leg.rate == fastest else leg for leg in legs[first:])
    return (*legs[:first], *later), rate


def estimated_seconds(sizes: Sequence[int], rows: int, legs: Legs, members: int = 1) -> float:
    """How long one ordinary core takes. The same everywhere, so that a link's fate is too."""
    parameters, rows = count_params(sizes), max(rows, 1)
    a_step = 12e-6 * len(sizes) + members * (4e-9 * parameters + 1e-6 * len(sizes))
    a_row = members * (0.1e-9 * parameters + 4e-9 * sum(sizes) + 10e-9)
    return sum(
        leg.epochs * (math.ceil(rows / (leg.batch or rows)) * a_step + rows * a_row) for leg in legs
    )


def check_work(seconds: float, epochs: int) -> None:
    if seconds > MOST_SECONDS:
        raise Problem(
            "That is too much training for a shared server: lower the epochs to {epochs}, "
            "or use fewer rows, fewer neurons or a larger batch.",
            epochs=int(epochs * MOST_SECONDS / seconds),
        )


def check_legs(sizes: Sequence[int], rows: int, legs: Legs) -> None:
    if len(legs) > MOST_LEGS or sum(len(leg.edits) for leg in legs) > MOST_EDITS:
        raise Problem("This run holds as many changes as it can: rewind it, or reset it.")
    for leg in legs:
        check_edits(leg.edits, count_params(sizes))
    check_work(estimated_seconds(sizes, rows, legs), total_epochs(legs))
