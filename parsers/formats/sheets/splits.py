"""Where one game of hands ends and the next begins, and the doubts that a slip there raises."""

import datetime
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise

from parsers.formats.sheets.body import Line
from parsers.formats.sheets.sheet import Sheet
from parsers.messages import msg

_LONGEST_BREAK = datetime.timedelta(hours=3)  # between two hands of a game
_BROKEN = msg(
    "the date or the game's number changes while the players stay, which cuts a game short. "
    "If that is a slip, the row belongs to the game above it"
)
_ALONE = msg("the game has only one hand, and would get a whole uma")


def days_of_play(
    sheet: Sheet, lines: Sequence[Line], players: Callable[[Line], Hashable]
) -> list[datetime.date | None]:
    """The day of each row's game, which must not go in without one of its hands.

    So a row stays with its neighbours if its date is unreadable, or just past midnight.
    """
    dates = [sheet.moment(line) for line in lines]
    days = [date.date() if date else None for date in dates]
    games = [(sheet.label(line), players(line)) for line in lines]
    neighbours = [(a, b) for a, b in pairwise(range(len(lines))) if games[a] == games[b]]
    for above, below in neighbours:
        before, after = dates[above], dates[below]
        if after is None or (before and abs(after - before) < _LONGEST_BREAK):
            days[below] = days[above]
    for above, below in reversed(neighbours):
        days[above] = days[above] or days[below]
    return days


def doubted(
    sheet: Sheet, games: list[list[Line]], players: Callable[[Line], Hashable], with_uma: bool
) -> set[int]:
    """The first rows of the games that wait for an answer.

    A mistyped number or a dragged date makes a game of one hand, and takes it from another.
    """
    games = [game for game in games if all(sheet.told(line) != "skip" for line in game)]
    game_of = {line.number: game for game in games for line in game}
    lines = sorted((line for game in games for line in game), key=lambda line: line.number)
    held, asked = set(), set()
    for above, line in pairwise(lines):
        earlier, game = game_of[above.number], game_of[line.number]
        broken = 1 in (len(earlier), len(game)) or earlier[-1].number > line.number
        if game[0] is line and broken and players(above) == players(line):
            both = {earlier[0].number, line.number}
            asked |= both
            held |= both if sheet.holds_back(line, _BROKEN, ("join", "keep")) else set()
    if with_uma and any(len(game) > 1 for game in games):
        alone = (game[0] for game in games if len(game) == 1 and game[0].number not in asked)
        held |= {line.number for line in alone if sheet.holds_back(line, _ALONE)}
    return held
