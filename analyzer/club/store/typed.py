"""Text and days that an organiser types."""

import datetime
import unicodedata
from collections.abc import Collection

from analyzer.club.hints import hint
from analyzer.club.store.database import ClubError
from parsers.limits import MAX_TEXT
from parsers.messages import joined, msg
from parsers.model.spelling import fold, quote
from parsers.text import readable_name

FIRST_YEAR, LAST_YEAR = 1900, 2199


def typed_text(text: str, what: str) -> str:
    text = unicodedata.normalize("NFC", readable_name(text).strip())
    if not 0 < len(text) <= MAX_TEXT:
        raise ClubError(
            msg(
                "{what} should have from 1 to {max_text:,} characters", what=what, max_text=MAX_TEXT
            )
        )
    return text


def plausible_day(date: datetime.date) -> datetime.date:
    if not FIRST_YEAR <= date.year <= LAST_YEAR:
        raise ClubError(
            msg("the year {year} cannot be meant. Write it in full, as in 2026", year=date.year)
        )
    return datetime.date(date.year, date.month, date.day)


def meant(text: str, choices: Collection[str], noun: str) -> str:
    """The choice that the text spells: exactly, or else the only one in another letter case."""
    for written in (text, typed := typed_text(text, msg("the {noun}", noun=noun))):
        if written in choices:
            return written
    alike = [choice for choice in choices if fold(choice) == fold(typed)]
    if len(alike) == 1:
        return alike[0]
    refusal = msg("there is no {noun} called {typed}.", noun=noun, typed=quote(typed))
    raise ClubError(joined((refusal, hint(typed, alike or choices))))
