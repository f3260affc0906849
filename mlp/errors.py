"""The one error that the playground raises for bad input, and the commonest checks."""

import math
from collections.abc import Collection, Iterable
from numbers import Integral


def N_(text: str) -> str:
    """Mark a text for the translation catalogues. A page translates it when it shows it."""
    return text


class Problem(ValueError):
    """A sentence with its values kept apart, so that a page can say it in any language."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


def require_known(name: object, known: Collection[str], argument: str) -> None:
    if not isinstance(name, str) or name not in known:
        raise Problem(
            "{argument} is {name}, but it must be one of: {known}.",
            argument=argument,
            name=repr(name),
            known=", ".join(known),
        )


def require_list(value: object, argument: str) -> None:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise Problem(
            "{argument} is {value}, but it must be a list, with an item for each layer.",
            argument=argument,
            value=repr(value),
        )


def require_at_least(least: int, value: float, name: str, kind: type) -> None:
    if not (isinstance(value, kind) and least <= value < math.inf):
        whole = N_("{name} is {value}, but it must be a whole number, {least} or more.")
        real = N_("{name} is {value}, but it must be a number, {least} or more.")
        raise Problem(
            whole if kind is Integral else real, name=name, value=repr(value), least=least
        )
