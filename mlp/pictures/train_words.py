"""A run's data and settings, in words."""

from mlp.language import _
from mlp.lessons.data import NAMES, Data
from mlp.lessons.plans import Leg
from mlp.pictures.names import OPTIMIZER_NAMES


def data_name(data: Data) -> str:
    if data.name in NAMES:
        return _(NAMES[data.name])
    return _("Your table") if data.table else _("Your drawing")


def differences(leg: Leg, other: Leg) -> str:
    """The settings of `leg` that `other` does not share."""
    pairs = zip(_settings(leg), _settings(other), strict=True)
    return ", ".join(own for own, theirs in pairs if own != theirs)


def _settings(leg: Leg) -> list[str]:
    return [
        _(OPTIMIZER_NAMES[leg.optimizer]),
        _("rate {rate}", rate=f"{leg.rate:.10g}"),
        _("batches of {rows}", rows=leg.batch) if leg.batch else _("all rows"),
        f"L1 = {leg.l1:.10g}",
        f"L2 = {leg.l2:.10g}",
    ]
