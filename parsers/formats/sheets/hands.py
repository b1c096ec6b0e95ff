"""Sheets with a row for each hand's outcome."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise

from parsers.errors import ReadError
from parsers.formats.sheets import cells, words
from parsers.formats.sheets.account import LeftOutError
from parsers.formats.sheets.body import Line
from parsers.formats.sheets.outcomes import HandRow
from parsers.formats.sheets.sheet import Game, Sheet
from parsers.formats.sheets.splits import days_of_play, doubted
from parsers.house_rules import RuleChoice, assumed, ended_on_time
from parsers.messages import COMMA, joined, msg
from parsers.model.events import Win
from parsers.model.names import likeness
from parsers.model.record import ASSUMED, Hand, Record
from parsers.sheet_layout import Role

_WINNERS = {"doubleron": 2, "tripleron": 3}
_OUTCOME = (Role.OUTCOME, Role.WINNER, Role.DISCARDER, Role.HAN, Role.FAN, Role.POINTS, Role.TENPAI)


def read(sheet: Sheet) -> Iterator[Game]:
    hong_kong = _is_hong_kong(sheet)
    games = [played for game in _lines_of_games(sheet) if (played := _played(sheet, game))]
    held = doubted(sheet, games, partial(_seats, sheet), not hong_kong)
    for lines in games:
        with suppress(LeftOutError), sheet.blaming(lines):
            sheet.check_wanted(lines)
            record = _game(sheet, lines, hong_kong)
            if lines[0].number not in held:
                yield Game(record, sheet, lines)


def _is_hong_kong(sheet: Sheet) -> bool:
    """The columns tell the family, unless they would do for both."""
    roles = (Role.FU, Role.RIICHI, Role.TENPAI, Role.HAN, Role.FAN)
    used = {role for role in roles if any(sheet.cell(line, role) for line in sheet.lines)}
    if used - {Role.HAN}:
        return not used & {Role.FU, Role.RIICHI, Role.TENPAI}
    if used or len(sheet.account.families) != 1:
        return not used and sheet.has(Role.FAN)
    return True in sheet.account.families


def _names(sheet: Sheet, line: Line) -> tuple[str, ...]:
    names = [
        cells.name(sheet.cell(line, Role.PLAYER, of)) for of in sheet.owners if isinstance(of, int)
    ]
    return (*names[:3], *(name for name in names[3:] if not cells.is_blank(name)))


def _seats(sheet: Sheet, line: Line) -> tuple[str, ...]:
    return tuple(map(likeness, _names(sheet, line)))


def _lines_of_games(sheet: Sheet) -> list[list[Line]]:
    # The players need only be named in a game's first row.
    columns = [column.index for column in sheet.table.columns if column.role is Role.PLAYER]
    for above, line in pairwise(sheet.lines):
        if all(line.cells.get(at, "").lower() in ("", *words.DITTO) for at in columns):
            line.cells.update({at: above.cells.get(at, "") for at in columns})
    games: list[list[Line]] = []
    game: list[Line] = []
    in_play: dict[tuple[object, ...], dict[tuple[str, ...], list[Line]]] = {}
    days = days_of_play(sheet, sheet.lines, partial(_seats, sheet))
    for line, day in zip(sheet.lines, days, strict=True):
        seats, tables = _seats(sheet, line), in_play.setdefault((day, sheet.label(line)), {})
        met = [seated for seated in tables if set(seated) & set(seats) or not seats]
        if game and sheet.told(line) == "join":
            tables[seats] = game
        # In a numbered game a changed name is a slip. Otherwise it starts another game.
        elif met and (seats in tables or sheet.cell(line, Role.GAME)):
            game = tables[met[0]]
        else:
            for seated in met:
                del tables[seated]
            game = tables[seats] = []
            games.append(game)
        game.append(line)
    return games


def _played(sheet: Sheet, lines: list[Line]) -> list[Line]:
    """Without the rows at the end that were filled in ahead. With no Outcome, those are draws."""
    end = len(lines)
    while (
        end and sheet.has(Role.OUTCOME) and not any(sheet.cell(lines[end - 1], r) for r in _OUTCOME)
    ):
        end -= 1
    if lines[end:]:
        sheet.pass_over(lines[end:])
    return lines[:end]


def _game(sheet: Sheet, lines: list[Line], hong_kong: bool) -> Record:
    """A game cannot be scored without one of its hands, so a bad row costs that game."""
    players = _names(sheet, lines[0]) or _named_in_play(sheet, lines)
    if not all(players):
        raise ReadError(msg("a seat has no player"))
    cells.check_players(players)
    if hong_kong and len(players) != 4:
        raise ReadError(msg("a Hong Kong game has four players"))
    stated = sheet.stated_rules(len(players), hong_kong)
    hands: dict[int, Hand] = {}
    faults = len(sheet.account.problems)
    for before, line in zip([None, *lines], lines, strict=False):
        with suppress(LeftOutError), sheet.blaming([line]):
            try:
                _add_hand(hands, sheet, line, before, players, hong_kong)
            except ReadError as error:
                raise ReadError(msg("{cause}. Its game is left out", cause=error.cause)) from None
    if len(sheet.account.problems) > faults:
        raise LeftOutError
    rules = (
        stated[0] if stated else RuleChoice("hkos" if hong_kong else "ema").for_seats(len(players))
    )
    record = Record(
        rules=rules,
        players=players,
        hands=tuple(hands.values()),
        finished=True,
        date=sheet.date(lines[0]),
        unstated=(*([] if stated else [ASSUMED]), *([] if sheet.has(Role.PLAYER) else ["seats"])),
        remarks=() if stated else (assumed(rules),),
        rows=tuple(hands),
        tab=sheet.tab,
    )
    return ended_on_time(record)


def _named_in_play(sheet: Sheet, lines: list[Line]) -> tuple[str, ...]:
    """Hong Kong payments do not depend on the seats, so it is enough to know the four players."""
    for among in (lines, sheet.lines):
        typed = (sheet.cell(line, role) for line in among for role in (Role.WINNER, Role.DISCARDER))
        names = {
            likeness(cell): cells.name(cell)
            for cell in typed
            if cells.seats_named(cell, ()) is None and words.plain(cell) not in words.OUTCOMES
        }
        if len(names) == 4:
            return tuple(names.values())
    raise ReadError(
        msg("the rows do not name just four players. Add the columns East, South, West and North")
    )


def _add_hand(
    hands: dict[int, Hand],
    sheet: Sheet,
    line: Line,
    before: Line | None,
    players: tuple[str, ...],
    hong_kong: bool,
) -> None:
    sheet.check_width([line])
    with suppress(LeftOutError):  # a question about dates holds back the whole game, later
        sheet.date(line)
    if _seats(sheet, line) not in ((), tuple(map(likeness, players))):
        raise ReadError(
            msg(
                "the seats are {names}, but the game started with {players}. East to North are "
                "the seats at the start, and new players need a new Game",
                names=joined(_names(sheet, line), COMMA),
                players=joined(players, COMMA),
            )
        )
    hand = HandRow(sheet, line, players, hong_kong).hand()
    last = next(reversed(hands), None)
    goes_on = last and before and _goes_on(sheet, before, line, hands[last])
    if last and goes_on and (both := _several_winners(hands[last], hand, len(players))):
        hands[last] = both
    else:
        hands[line.number] = hand


def _goes_on(sheet: Sheet, before: Line, line: Line, hand: Hand) -> bool:
    """Whether a row has the hand number of the one before, or both are halves of a double ron."""
    label = sheet.cell(line, Role.HAND)
    if label.isdigit():
        return label == sheet.cell(before, Role.HAND)
    first, second = (words.plain(sheet.cell(each, Role.OUTCOME)) for each in (before, line))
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
