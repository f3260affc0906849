"""The one error that the playground raises for bad input."""

from collections.abc import Collection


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
