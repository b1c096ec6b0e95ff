"""Small clubs for the tests of statistics, charts and reports."""

import datetime
from functools import cache

from msgspec.structs import replace

import analyzer
import parsers
from analyzer.club.data import ClubData
from analyzer.club.frames import penalty_frame
from parsers.model.events import Win
from parsers.model.record import Hand
from sample_logs import SEASON
from tests.analyzer.typed import PLAYERS, typed_record

AWKWARD = ("=1+1", "<script>alert(1)</script>", "![x](y)", "007", "O'Brien", "<b>%{y}&amp;", "絵美")
NOTES = [
    (0, 5, 0, "missed-win", "blunder"),
    (1, 7, 0, "furiten-tenpai", "inaccuracy"),
    (1, 9, 0, "furiten-tenpai", "info"),
    (1, 8, 1, "furiten-tenpai", "mistake"),
]


def totals(*scores, players=PLAYERS, day=None, rules="ema"):
    """A game of which only the final scores are known, given in thousands."""
    record = typed_record(rules=rules, final_scores=tuple(round(1000 * s) for s in scores))
    date = day and datetime.datetime.fromisoformat(day)
    return analyzer.replay(replace(record, players=tuple(players), date=date))


def sheet(*endings, rules="ema", **fields):
    hands = [end if isinstance(end, Hand) else Hand(events=(end,)) for end in endings]
    return analyzer.replay(typed_record(*hands, rules=rules, **{"finished": True} | fields))


def win(seat, source, han=1, fu=30, **claims):
    return Win(seat, source, han=han, fu=fu, **claims)


def club(*replays, **more):
    return ClubData.from_replays(replays, **more)


@cache
def season_replays():
    records = parsers.read_bytes(SEASON.read_bytes(), SEASON.file)
    return [analyzer.replay(record) for record in records]


@cache
def season():
    """The simulated season, with made-up notes on every third game."""
    replays = season_replays()
    return club(*replays, notes=dict.fromkeys(range(0, len(replays), 3), NOTES))


@cache
def awkward():
    """Six riichi games whose names would do harm if they were taken for anything but text."""
    games = [replay.record for replay in season_replays() if replay.rules.preset == "tenhou"]
    games = [game for game in games if len(game.players) == 4][:18:3]
    names = AWKWARD * 2
    renamed = (replace(game, players=names[n : n + 4]) for n, game in enumerate(games))
    return club(
        *map(analyzer.replay, renamed),
        name="</title><img src=x>",
        notes=dict.fromkeys(range(6), NOTES),
        penalties=penalty_frame([("007", -5, "=HYPERLINK(1)\x07", "2025-01-09", "riichi")]),
    )
