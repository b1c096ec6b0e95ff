"""What only a whole file shows: odd dates, a game that is on two tabs, and doubtful names."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise

from msgspec.structs import replace

from parsers.formats.sheets.account import Account, LeftOutError
from parsers.formats.sheets.cells import NOBODY
from parsers.formats.sheets.days import YEAR
from parsers.formats.sheets.layout import Topic
from parsers.formats.sheets.questions import Question
from parsers.formats.sheets.sheet import Game
from parsers.model.names import likeness, spelling
from parsers.model.words import quote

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
                game.sheet.doubt(line, f"the date {day} is in the future", assumed)
            elif day in odd:
                game.sheet.doubt(line, f"the date {day} is far from those around it")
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


def with_settled_names(games: Sequence[Game], account: Account) -> Iterator[Game]:
    """One spelling for each person, and one person in each seat."""
    counts = Counter(player for game in games for player in game.record.players)
    settled = _spellings(games, counts, account)
    known = set(map(likeness, counts))
    for game in games:
        with suppress(LeftOutError):
            names = (settled.get(p) or _one_person(p, game, known) for p in game.record.players)
            yield game._replace(record=replace(game.record, players=tuple(names)))


def _spellings(games: Sequence[Game], counts: Counter[str], account: Account) -> dict[str, str]:
    """Names that differ as Benoît and benoit do get the commonest spelling, unless they met."""
    apart = set()
    for game in games:
        keys = [likeness(player) for player in set(game.record.players)]
        apart |= {key for key in keys if keys.count(key) > 1}

    def merit(typed: str) -> tuple[int, bool, bool, bool]:
        accented = spelling(typed) != likeness(typed)
        return counts[typed], spelling(typed) == typed.casefold(), accented, typed.istitle()

    best = {likeness(typed): typed for typed in sorted(counts, key=merit)}
    settled = {}
    for typed in counts:
        usual = best[likeness(typed)]
        if told := account.answer(Topic.NAME, typed):
            settled[typed] = told
        elif usual != typed and likeness(typed) not in apart:
            text = f"{quote(typed)} and {quote(usual)} were taken for one person, {quote(usual)}"
            account.ask(Question(Topic.NAME, typed, text, (usual, typed), assumed=usual))
            settled[typed] = account.answer(Topic.NAME, usual) or usual
    return settled


def _one_person(typed: str, game: Game, known: set[str]) -> str:
    parts = _JOINT.split(typed)
    if len(parts) < 2 or not (_PLAINLY_SHARED.search(typed) or known & set(map(likeness, parts))):
        return typed
    text = f"{quote(typed)} may be players who shared a seat, and a game counts for one of them"
    question = Question(
        Topic.NAME, typed, text, (*parts, NOBODY, typed), game.sheet.place(game.lines[:1])
    )
    return game.sheet.account.insist(question)
