"""Text and days that an organiser types."""

import datetime
import unicodedata
from collections.abc import Collection

from analyzer.club.store.database import ClubError
from parsers.limits import MAX_TEXT
from parsers.model.words import fold, quote, suggest
from parsers.text import readable_name

_MOST_LISTED = 12
FIRST_YEAR, LAST_YEAR = 1900, 2199


def typed_text(text: str, what: str) -> str:
    text = unicodedata.normalize("NFC", readable_name(text).strip())
    if not 0 < len(text) <= MAX_TEXT:
        raise ClubError(f"{what} should have from 1 to {MAX_TEXT:,} characters")
    return text


def plausible_day(date: datetime.date) -> datetime.date:
    if not FIRST_YEAR <= date.year <= LAST_YEAR:
        raise ClubError(f"the year {date.year} cannot be meant. Write it in full, as in 2026")
    return datetime.date(date.year, date.month, date.day)


def meant(text: str, choices: Collection[str], noun: str) -> str:
    """The choice that the text spells: exactly, or else the only one in another letter case."""
    for written in (text, typed := typed_text(text, f"the {noun}")):
        if written in choices:
            return written
    alike = [choice for choice in choices if fold(choice) == fold(typed)]
    if len(alike) == 1:
        return alike[0]
    hint = suggest(typed, alike or choices) if choices else ""
    if hint.startswith("Choose") and len(alike or choices) > _MOST_LISTED:
        hint = ""
    raise ClubError(f"there is no {noun} called {quote(typed)}. {hint}".rstrip())
