"""Every text in the source is in every catalogue, with the same placeholders."""

from functools import cache
from string import Formatter

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po

from mlp.language import LANGUAGES, LOCALES, closest_language, read_catalogue
from tests.support.driver import ROOT


@cache
def source_texts():
    keywords = DEFAULT_KEYWORDS | {"Problem": None}
    return {
        found[2]
        for folder in ("mlp", "pages")
        for found in extract_from_dir(ROOT / folder, keywords=keywords)
    }


def placeholders(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code != "en"])
def test_a_catalogue_has_every_text_with_its_placeholders(code):
    path = LOCALES / f"{code.replace('-', '_')}.po"
    with path.open("rb") as file:
        catalogue = {
            entry.id: entry.string
            for entry in read_po(file)
            if entry.id and entry.string and not entry.fuzzy
        }
    assert read_catalogue(path) == catalogue, "the app reads it otherwise than Babel does"
    assert len(source_texts()) > 500
    assert source_texts() - set(catalogue) == set(), "missing: run `make texts`, then translate"
    assert set(catalogue) - source_texts() == set(), "no longer used: run `make texts`"
    assert [
        text for text, theirs in catalogue.items() if placeholders(text) != placeholders(theirs)
    ] == []


EDITED = r"""msgid "Weight"
msgstr "Peso"
#. A translator's note, with msgid "Layer"
#, python-brace-format
msgid ""
"Say \"{name}\"\n"
  "twice"
msgstr "Di "{name}"\n"

"dos veces"

msgid "Still to do"
msgstr ""

#~ msgid "Gone"
#~ msgstr "Ido"

msgid "\\nabla"
msgstr "\\nabla\ty \phi"
"""


@pytest.mark.parametrize(("encoding", "newline"), [("utf_8", "\n"), ("utf_8_sig", "\r\n")])
def test_a_catalogue_is_read_as_editors_save_it(tmp_path, encoding, newline):
    (tmp_path / "es.po").write_text(EDITED, encoding, newline=newline)
    assert read_catalogue(tmp_path / "es.po") == {
        "Weight": "Peso",
        'Say "{name}"\ntwice': 'Di "{name}"\ndos veces',
        "\\nabla": "\\nabla\ty \\phi",
    }


def test_a_browsers_language_finds_its_catalogue():
    tags = ["pt-BR", "es-419", "zh-TW", "zh_Hant", "EN-gb", "fr", "", "../es"]
    assert [closest_language(tag) for tag in tags] == [
        "pt",
        "es",
        "zh-Hant",
        "zh-Hant",
        "en",
        "en",
        "en",
        "en",
    ]
