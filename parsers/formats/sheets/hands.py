"""Sheets with a row for each hand."""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from parsers.errors import ReadError
from parsers.formats.sheets import cells
from parsers.formats.sheets.grids import Row
from parsers.formats.sheets.headers import plain_word
from parsers.formats.sheets.outcomes import HandRow
from parsers.formats.sheets.sheet import Sheet
from parsers.model.events import Win
from parsers.model.record import ASSUMED, Hand, Record
from parsers.model.rules import RiichiRules
from parsers.model.rules.house import RuleChoice, assumed, ended_on_time

_SEATS = tuple(f"player {seat}" for seat in range(4))
_WINNERS = {"doubleron": 2, "tripleron": 3}
_LONGEST_BREAK = datetime.timedelta(hours=3)  # between two hands of a game


def read(sheet: Sheet) -> Iterator[Record | ReadError]:
    hong_kong = _is_hong_kong(sheet)
    for rows in _rows_of_games(sheet):
        try:
            yield from _game(sheet, rows, hong_kong)
        except ReadError as error:
            yield sheet.fault(error, rows)


def _is_hong_kong(sheet: Sheet) -> bool:
    """The columns tell the family, unless they would do for both."""
    header = sheet.header
    used = {key for key in header.columns if any(header.cell(row, key) for row in sheet.rows)}
    if used & {"fu", "riichi", "tenpai"} or "fan" in used:
        return not used & {"fu", "riichi", "tenpai"}
    choices = [choice for choice in (sheet.options.rules, *sheet.options.usual_rules) if choice]
    if "han" in used or not choices:
        return "han" not in used and "fan" in header.columns
    return not isinstance(choices[0].rules, RiichiRules)


def _players(sheet: Sheet, row: Row) -> tuple[str, ...]:
    names = [sheet.player(sheet.header.cell(row, seat)) for seat in _SEATS]
    return tuple(names[:3] if names[3] in ("", "-") else names)


def _rows_of_games(sheet: Sheet) -> list[list[Row]]:
    rows = _with_seats(sheet)
    games: list[list[Row]] = []
    in_play: dict[tuple[object, ...], dict[tuple[str, ...], list[Row]]] = {}
    for row, day in zip(rows, _days(sheet, rows), strict=True):
        players, tables = _players(sheet, row), in_play.setdefault((day, sheet.label(row)), {})
        met = [seated for seated in tables if set(seated) & set(players)]
        # In a numbered game a changed name is a slip. Otherwise it starts another game.
        if met and (players in tables or sheet.header.cell(row, "game")):
            tables[met[0]].append(row)
        else:
            for seated in met:
                del tables[seated]
            games.append(tables.setdefault(players, [row]))
    return games


def _with_seats(sheet: Sheet) -> list[Row]:
    """The players need only be named in a game's first row."""
    columns = [sheet.header.columns[seat] for seat in _SEATS if seat in sheet.header.columns]
    rows = list(sheet.filled_down("date", "game", "table"))
    for above, row in pairwise(rows):
        if not any(row.cells[column] for column in columns):
            for column in columns:
                row.cells[column] = above.cells[column]
    return rows


def _days(sheet: Sheet, rows: list[Row]) -> list[datetime.date | None]:
    """The day of each row's game, which must not go in without one of its hands.

    So a row stays with its neighbours if its date is unreadable, or just past midnight.
    """
    dates: list[datetime.datetime | None] = [None] * len(rows)
    for index, row in enumerate(rows):
        with suppress(ReadError):
            dates[index] = sheet.date(row)
    days = [date.date() if date else None for date in dates]
    games = [(sheet.label(row), _players(sheet, row)) for row in rows]
    neighbours = [(a, b) for a, b in pairwise(range(len(rows))) if games[a] == games[b]]
    for above, below in neighbours:
        before, after = dates[above], dates[below]
        if after is None or (before and abs(after - before) < _LONGEST_BREAK):
            days[below] = days[above]
    for above, below in reversed(neighbours):
        days[above] = days[above] or days[below]
    return days


def _game(sheet: Sheet, rows: list[Row], hong_kong: bool) -> list[Record | ReadError]:
    """A game cannot be scored without one of its hands, so a bad row costs that game."""
    players = _players(sheet, rows[0])
    if not all(players):
        raise ReadError("a seat has no player")
    cells.check_players(players)
    if hong_kong and len(players) != 4:
        raise ReadError("a Hong Kong game has four players")
    date = sheet.date(rows[0])
    stated = sheet.stated_rules(len(players), hong_kong)
    hands: dict[int, Hand] = {}
    faults: list[Record | ReadError] = []
    for before, row in zip([None, *rows], rows, strict=False):
        try:
            _add_hand(hands, sheet, row, before, players, hong_kong)
        except ReadError as error:
            faults.append(sheet.fault(ReadError(f"{error.cause}. Its game is left out"), [row]))
    default = RuleChoice("hkos" if hong_kong else "ema")
    rules = stated[0] if stated else default.for_seats(len(players))
    record = Record(
        rules=rules,
        players=players,
        hands=tuple(hands.values()),
        finished=True,
        date=date,
        unstated=() if stated else (ASSUMED,),
        remarks=() if stated else (assumed(rules),),
        rows=tuple(hands),
        tab=sheet.name,
    )
    return faults or [ended_on_time(record)]


def _add_hand(
    hands: dict[int, Hand],
    sheet: Sheet,
    row: Row,
    before: Row | None,
    players: tuple[str, ...],
    hong_kong: bool,
) -> None:
    sheet.check_width(row)
    sheet.date(row)
    if (named := _players(sheet, row)) != players:
        raise ReadError(
            f"the seats are {', '.join(named)}, but the game started with {', '.join(players)}. "
            "East to North are the seats at the start, and new players need a new Game"
        )
    hand = HandRow(sheet.header, row, players, hong_kong).hand()
    last = next(reversed(hands), None)
    goes_on = last and before and _goes_on(sheet, before, row, hands[last])
    if last and goes_on and (joined := _several_winners(hands[last], hand, len(players))):
        hands[last] = joined
    else:
        hands[row.number] = hand


def _goes_on(sheet: Sheet, before: Row, row: Row, hand: Hand) -> bool:
    """Whether a row has the hand number of the one before, or both are halves of a double ron."""
    label = sheet.header.cell(row, "hand")
    if label.isdigit():
        return label == sheet.header.cell(before, "hand")
    first, second = (plain_word(sheet.header.cell(each, "outcome")) for each in (before, row))
    return first == second and len(hand.events) < _WINNERS.get(first, 1)


def _several_winners(first: Hand, second: Hand, seats: int) -> Hand | None:
    """Two rows as one hand, if they are wins on the same discard."""
    events = (*first.events, *second.events)
    wins = [event for event in events if isinstance(event, Win) and event.seat != event.source]
    if len({win.seat for win in wins}) < len(events) or len({win.source for win in wins}) > 1:
        return None
    riichi = first.riichi if second.riichi is None else {*(first.riichi or ()), *second.riichi}
    wins.sort(key=lambda win: (win.seat - win.source) % seats)
    return Hand(events=tuple(wins), riichi=None if riichi is None else tuple(sorted(riichi)))
