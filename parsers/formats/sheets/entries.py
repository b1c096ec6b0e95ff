"""From a sheet's lines to the players of each game or hand, with their figures."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parsers.formats.sheets import cells
from parsers.formats.sheets.body import AMOUNTS, Line
from parsers.formats.sheets.days import some_moment
from parsers.formats.sheets.sheet import Sheet
from parsers.formats.sheets.sums import Figures, Sum, figures_in, sum_of
from parsers.sheet_layout import Owner, Role


class Entry(NamedTuple):
    player: str
    line: Line
    of: Owner


Entries = list[Entry]


def tables(sheet: Sheet) -> list[Entries]:
    """The players of each row; or of each few rows, where every player has one."""
    if sheet.owners == [None]:
        return list(_of_several_rows(sheet))
    return [entries for line in sheet.lines if (entries := _of_row(sheet, line))]


def lines_of(entries: Sequence[Entry]) -> list[Line]:
    return list({entry.line.number: entry.line for entry in entries}.values())


def typed(sheet: Sheet, entries: Sequence[Entry], role: Role) -> list[str]:
    return [sheet.cell(entry.line, role, entry.of) for entry in entries]


def figures(sheet: Sheet, entries: Sequence[Entry], role: Role) -> Figures:
    values = figures_in(typed(sheet, entries, role), sheet.account.starts)
    if role is not sheet.main or not sheet.has(Role.MINUS):
        return values
    losses = figures_in(typed(sheet, entries, Role.MINUS))
    return tuple(value - abs(loss) for value, loss in zip(values, losses, strict=True))


def is_scored(sheet: Sheet, entry: Entry) -> bool:
    return not all(cells.is_blank(sheet.cell(entry.line, role, entry.of)) for role in AMOUNTS)


def _entry(sheet: Sheet, line: Line, of: Owner) -> Entry:
    if isinstance(of, str):
        return Entry(line.members[of], line, of)
    parts = (sheet.cell(line, role, of) for role in (Role.PLAYER, Role.SURNAME))
    return Entry(cells.name(" ".join(filter(None, parts))), line, of)


def _of_row(sheet: Sheet, line: Line) -> Entries:
    if line.members:
        filled = dict.fromkeys(map(sheet.owner_at, line.cells))
        entries = [_entry(sheet, line, of) for of in filled if of in line.members]
        entries = [entry for entry in entries if is_scored(sheet, entry)]
    else:
        entries = [_entry(sheet, line, of) for of in sheet.owners if not isinstance(of, str)]
        entries = [e for e in entries if is_scored(sheet, e) or not cells.is_blank(e.player)]
    # A formula gives 0 for a member who was absent, or a seat that was empty.
    scored = [
        entry
        for entry in entries
        if (entry.player and not line.members)
        or any(cells.number(text) != 0 for text in _amounts(sheet, entry))
    ]
    return scored if len(scored) == 4 or not line.members else entries


def _amounts(sheet: Sheet, entry: Entry) -> Iterator[str]:
    texts = (sheet.cell(entry.line, role, entry.of) for role in AMOUNTS)
    return (text for text in texts if not cells.is_blank(text))


def _of_several_rows(sheet: Sheet) -> Iterator[Entries]:
    """Rows belong together by date, game and table, however the sheet is sorted."""
    groups: dict[tuple[object, ...], Entries] = {}
    for line in sheet.lines:
        entry, day = _entry(sheet, line, None), sheet.calendar.typed[line.number]
        if is_scored(sheet, entry) or not cells.is_blank(entry.player):
            moment = some_moment(day)
            key = (moment.date() if moment else day, sheet.label(line), sheet.cell(line, Role.HAND))
            groups.setdefault(key, []).append(entry)
    for entries in groups.values():
        by_time: dict[object, Entries] = {}
        for entry in entries if len(entries) > 4 else ():
            by_time.setdefault(sheet.moment(entry.line), []).append(entry)
        # Each player may have sent their own row, at a time of their own.
        timed = by_time and all(len(group) >= 3 for group in by_time.values())
        for group in by_time.values() if timed else [entries]:
            yield from _parted(sheet, group) if len(group) > 4 else [group]


def _parted(sheet: Sheet, entries: Entries) -> list[Entries]:
    """Several games under one label. Their sums part them, from either end up to a mistake."""
    first = list(_sound(sheet, entries))
    rest = entries[sum(map(len, first)) :]
    last = [table[::-1] for table in _sound(sheet, rest[::-1])][::-1]
    rest = rest[: len(rest) - sum(map(len, last))]
    size = next((n for n in _sizes(sheet) if len(rest) % n == 0), len(rest))
    return [*first, *(rest[start : start + size] for start in range(0, len(rest), size)), *last]


def _sizes(sheet: Sheet) -> tuple[int, int]:
    chosen = sheet.account.options.rules
    return (3, 4) if chosen and chosen.rules.seats == 3 else (4, 3)


def _sound(sheet: Sheet, entries: Entries) -> Iterator[Entries]:
    def merit(table: Entries) -> int:
        total = sum_of(figures(sheet, table, sheet.main), sheet.account.starts)
        distinct = len({entry.player for entry in table}) == len(table) >= 3
        return total.weight if distinct and (total is not Sum.SHORT or len(table) == 4) else 0

    start, sizes = 0, _sizes(sheet)
    while merit(table := max((entries[start : start + n] for n in sizes), key=merit)):
        yield table
        start += len(table)
