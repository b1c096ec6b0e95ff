"""What a sheet says of the end of a game, in its own numbers, before any rules are applied."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from parsers.errors import ReadError
from parsers.formats.sheets import cells, words
from parsers.formats.sheets.body import AMOUNTS, Line
from parsers.formats.sheets.entries import Entries, Entry, figures, lines_of, typed
from parsers.formats.sheets.sheet import Sheet
from parsers.formats.sheets.sums import Figures
from parsers.messages import msg
from parsers.model.spelling import quote
from parsers.sheet_layout import Role

_FIGURES = (*AMOUNTS, Role.UMA, Role.PENALTY, Role.BONUS)


class Ending(NamedTuple):
    lines: Sequence[Line]
    players: tuple[str, ...]  # by seat, where the sheet gives the seats
    figures: dict[Role, Figures]
    sticks: Decimal | None = None
    places: tuple[int, ...] | None = None
    order: tuple[int, ...] | None = None  # of columns such as "1st" to "4th", beside the seats
    seated: bool = False
    reads_two_ways: bool = False  # as gains of 1.000 do


def ending(sheet: Sheet, entries: Entries, blanks: bool = False) -> Ending:
    """With `blanks`, a player without a score has gained nothing."""
    lines = lines_of(entries)
    for entry in entries:
        with sheet.blaming([entry.line]):
            _check(sheet, entry, blanks)
    with sheet.blaming(lines):
        seats = _numbered(sheet, entries, Role.SEAT)
        order = sorted(range(len(entries)), key=lambda at: seats[at] if seats else at)
        seated = [entries[at] for at in order]
        places = _numbered(sheet, seated, Role.PLACE)
    found = {role: figures(sheet, seated, role) for role in _FIGURES if sheet.has(role)}
    sticks = {cells.number(sheet.cell(line, Role.STICKS)) or Decimal(0) for line in lines}
    both_ways = {
        len(cells.readings(c)) > 1 for c in typed(sheet, entries, sheet.main) if cells.number(c)
    }
    by_place = seats and isinstance(entries[0].of, int) and not sheet.goes_by_wind
    return Ending(
        lines=lines,
        players=tuple(entry.player for entry in seated),
        figures={role: some for role, some in found.items() if role is sheet.main or any(some)},
        sticks=max(sticks, key=abs) if sheet.has(Role.STICKS) else None,
        places=places,
        order=tuple(at + 1 for at in order) if by_place else None,
        seated=bool(seats) or sheet.goes_by_wind,
        reads_two_ways=both_ways == {True} and not sum(found[sheet.main]),
    )


def _check(sheet: Sheet, entry: Entry, blanks: bool) -> None:
    own = {role: sheet.cell(entry.line, role, entry.of) for role in _FIGURES if sheet.has(role)}
    for role, cell in own.items():
        cells.amount(cell, msg("score") if role in (Role.MINUS, Role.SCORE) else role)
    if not entry.player:
        raise ReadError(
            msg("the score {next} has no player", next=quote(next(filter(None, own.values()), "")))
        )
    if not blanks and all(cells.is_blank(own.get(role, "")) for role in (sheet.main, Role.MINUS)):
        raise ReadError(msg("{player} has no score", player=quote(entry.player)))


def _numbered(sheet: Sheet, entries: Entries, role: Role) -> tuple[int, ...] | None:
    """Seats or places from 1, if the game has them all."""
    texts, found = typed(sheet, entries, role), []
    if any(map(cells.is_blank, texts)) or len(entries) > 4:
        return None
    for text in texts:
        wind = words.wind_of(text) if role is Role.SEAT else None
        if not (number := words.place_of(text) if wind is None else wind + 1):
            raise ReadError(msg("{text} is no {role}", text=quote(text), role=role))
        found.append(number)
    if role is Role.PLACE:
        return tuple(1 + sum(other < place for other in found) for place in found)
    if len(set(found)) < len(found):
        raise ReadError(msg("two players have the same seat"))
    return tuple(found)
