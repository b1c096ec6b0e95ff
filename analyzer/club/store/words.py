"""Text that an organiser types."""

import unicodedata
from collections.abc import Collection

from analyzer.club.store.database import ClubError
from parsers.limits import MAX_TEXT
from parsers.model.words import fold, quote, suggest
from parsers.text import readable_name

_MOST_LISTED = 12


def typed_text(text: str, what: str) -> str:
    text = unicodedata.normalize("NFC", readable_name(text).strip())
    if not 0 < len(text) <= MAX_TEXT:
        raise ClubError(f"{what} should have from 1 to {MAX_TEXT:,} characters")
    return text


def meant(text: str, choices: Collection[str], noun: str) -> str:
    """The choice that the text spells: exactly, or else the only one in another letter case."""
    for spelling in (text, typed := typed_text(text, f"the {noun}")):
        if spelling in choices:
            return spelling
    alike = [choice for choice in choices if fold(choice) == fold(typed)]
    if len(alike) == 1:
        return alike[0]
    hint = suggest(typed, alike or choices) if choices else ""
    if hint.startswith("Choose") and len(alike or choices) > _MOST_LISTED:
        hint = ""
    raise ClubError(f"there is no {noun} called {quote(typed)}. {hint}".rstrip())
