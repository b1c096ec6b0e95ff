"""What only a whole file shows: odd dates, a game that is on two tabs, and doubtful names."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from operator import attrgetter

from msgspec.structs import replace

from parsers.formats.sheets.account import Account, LeftOutError
from parsers.formats.sheets.cells import NOBODY
from parsers.formats.sheets.days import YEAR
from parsers.formats.sheets.questions import Question
from parsers.formats.sheets.repeats import once_each
from parsers.formats.sheets.sheet import Game
from parsers.formats.sheets.spellings import same_people
from parsers.messages import msg
from parsers.model.names import likeness
from parsers.model.spelling import quote
from parsers.sheet_layout import Topic

_CLOSE = datetime.timedelta(days=62)
_FAR = datetime.timedelta(days=300)  # a slip in the year, less a holiday
_JOINT = re.compile(r"(?<=\w)(?: ?[+&/＋＆／・、] ?|, | and | et | und )(?=[^\W\d])")
_PLAINLY_SHARED = re.compile(r"\w [+&/] \w|\w\w[+&/＋＆／]\w\w")


def with_likely_dates(games: Sequence[Game]) -> Iterator[Game]:
    """The games of one table, without those whose date may be a slip."""
    dated = (game.record.date.date() for game in games if game.record.date)
    days = [day for day, _ in groupby(dated)]
    odd = _far_from_neighbours(days)
    tomorrow = datetime.date.today() + datetime.timedelta(days=1)  # it is today somewhere
    earliest = min(days, default=tomorrow)
    for game in games:
        day, line = game.record.date and game.record.date.date(), game.lines[0]
        with suppress(LeftOutError):
            if day and day > tomorrow:
                # Where every date lies a little ahead, this computer's clock may be behind.
                assumed = "keep" if earliest > tomorrow and day < tomorrow + 5 * YEAR else None
                game.sheet.doubt(line, msg("the date {day} is in the future", day=day), assumed)
            elif day in odd:
                game.sheet.doubt(line, msg("the date {day} is far from those around it", day=day))
            yield game


def _far_from_neighbours(days: Sequence[datetime.date]) -> set[datetime.date]:
    rises = sum(before < after for before, after in pairwise(days))
    if len(days) < 3 or min(rises, len(days) - 1 - rises) > 1 + len(days) / 10:
        return set()  # the sheet is not in order of play
    odd = set()
    for at, day in enumerate(days):
        middle = min(max(at, 1), len(days) - 2)
        one, other = (days[near] for near in range(middle - 1, middle + 2) if near != at)
        if abs(one - other) <= _CLOSE and min(abs(day - one), abs(day - other)) > _FAR:
            odd.add(day)
    return odd


def with_settled_names(games: Sequence[Game], account: Account, online: bool) -> list[Game]:
    """One person in each seat, one spelling for each person, and so each game once."""
    known = {likeness(player) for game in games for player in game.record.players}
    typed = []
    for game in games:
        with suppress(LeftOutError):
            names = tuple(_one_person(player, game, known) for player in game.record.players)
            typed.append(_named(game, names))
    as_typed = account.options.names_as_typed
    ask = attrgetter("assumed") if as_typed else account.ask
    same = same_people([game.record.players for game in typed], {}, ask, online=online)
    kept = once_each([_named(g, tuple(same.get(p, p) for p in g.record.players)) for g in typed])
    players = {id(game.lines): game.record.players for game in typed}
    return [_named(game, players[id(game.lines)]) for game in kept] if as_typed else kept


def _named(game: Game, players: tuple[str, ...]) -> Game:
    return game._replace(record=replace(game.record, players=players))


def _one_person(typed: str, game: Game, known: set[str]) -> str:
    if told := game.sheet.account.answer(Topic.NAME, typed):
        return typed if likeness(told) == likeness(typed) else told
    parts = _JOINT.split(typed)
    if len(parts) < 2 or not (_PLAINLY_SHARED.search(typed) or known & set(map(likeness, parts))):
        return typed
    text = msg(
        "{typed} may be players who shared a seat, and a game counts for one of them",
        typed=quote(typed),
    )
    question = Question(
        Topic.NAME, typed, text, (*parts, NOBODY, typed), game.sheet.place(game.lines[:1])
    )
    return game.sheet.account.insist(question)
