"""Translation, with the language chosen per visitor and never per process."""

from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from mlp.errors import Problem

LANGUAGES = {"en": "English", "es": "Español", "pt": "Português", "zh-Hant": "繁體中文"}
LOCALES = Path(__file__).parent / "locales"

language: ContextVar[str] = ContextVar("language", default="en")


def _(text: str, /, **values: object) -> str:
    """Return `text` in the visitor's language, with its {placeholders} filled."""
    translated = _catalogue(language.get()).get(text, text)
    return translated.format(**values) if values else translated


def worded(problem: Problem) -> str:
    return _(problem.template, **problem.values)


def closest_language(tag: str) -> str:
    """Map a browser's tag, such as pt-BR or zh-TW, to a language that we have."""
    base = tag.lower().replace("_", "-").partition("-")[0]
    return next((code for code in LANGUAGES if code.partition("-")[0] == base), "en")


@cache
def _catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    with (LOCALES / f"{code.replace('-', '_')}.po").open("rb") as file:
        messages = read_po(file)
    return {str(entry.id): str(entry.string) for entry in messages if entry.id and entry.string}
