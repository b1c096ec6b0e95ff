"""Two ratings, worked out game by game over the games selected.

A seat that is no member plays as a newcomer each time, so it counts as an opponent and no more.
Skill is Weng and Lin's Plackett-Luce update, as OpenSkill has it for teams of one. The tests hold
it to that library, which takes several times as long over a game.
"""

from functools import cache
from itertools import permutations
from math import exp, sqrt
from statistics import fmean

import numpy as np
import pandas as pd

from analyzer.club.data import ClubData, remembered
from analyzer.club.frames import same_start
from analyzer.club.kinds import GameKind
from analyzer.club.statistics.totals import seat_games
from parsers.messages import msg

START_R = 1500.0
R_DEFINITION = msg(
    "Tenhou's R. Everyone starts at 1500. A game adds 30, 10, −10 or −30 by place (30, 0 or −30 "
    "for three players) and a fortieth of how far the table's average is above one's own R. "
    "The step shrinks over the first 400 games."
)
SKILL_DEFINITION = msg(
    "OpenSkill's Plackett-Luce estimate less three times its uncertainty. Everyone starts at 0, "
    "and it rises both with good places and with the games that confirm them."
)

_PLACE_POINTS = {3: (30, 0, -30), 4: (30, 10, -10, -30)}

Skill = tuple[float, float]
"""The mean and the variance."""

_START_SKILL = (25.0, (25 / 3) ** 2)
_LUCK, _DRIFT = (25 / 6) ** 2, (25 / 300) ** 2  # the variances that OpenSkill calls beta and tau


def r_change(r: float, played: int, table_mean: float, points: float) -> float:
    return (1 - 0.002 * played if played < 400 else 0.2) * (points + (table_mean - r) / 40)


@cache
def _place_points(places: tuple[int, ...]) -> list[float]:
    """Players who share a place share its points."""
    points = _PLACE_POINTS[len(places)]
    return [fmean(points[place - 1 :][: places.count(place)]) for place in places]


def _ranked(before: list[Skill]) -> list[Skill]:
    """After a game that they finished in this order."""
    spread = sqrt(sum([variance for _, variance in before]) + len(before) * (_LUCK + _DRIFT))
    strengths = [exp(mean / spread) for mean, _ in before]
    # Each place is drawn by strength, among those who have none yet.
    left, chances, squares, after = sum(strengths), 0.0, 0.0, []
    for (mean, variance), strength in zip(before, strengths, strict=True):
        chances += 1 / left
        squares += 1 / (left * left)
        left -= strength
        variance += _DRIFT
        weight, expected = sqrt(variance) / spread, strength * chances
        learned = weight * weight * weight * (expected - strength * strength * squares)
        after.append((mean + variance / spread * (1 - expected), variance * (1 - learned)))
    return after


def _rated(before: list[Skill], places: tuple[int, ...]) -> list[Skill]:
    """`places` ascend. A tie is the mean of every order that would break it.

    OpenSkill's own treatment of one can give third place more than the two who share first.
    """
    if len(set(places)) == len(places):
        return _ranked(before)
    outcomes: list[list[Skill]] = [[] for _ in places]
    for order in permutations(range(len(places))):
        if tuple(places[seat] for seat in order) == places:
            for seat, skill in zip(order, _ranked([before[seat] for seat in order]), strict=True):
                outcomes[seat].append(skill)
    return [
        (fmean(mean for mean, _ in own), fmean(sqrt(variance) for _, variance in own) ** 2)
        for own in outcomes
    ]


def _rate(players: np.ndarray, places: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Each seat's number of games, R, mean and variance after its game.

    A row is a game, first place first. Members count from 0, and -1 is nobody, whose figures are
    the last in each list and never change. `known` has the answer for the first games.
    """
    latest = np.tile([0, START_R, *_START_SKILL], (players.max(initial=0) + 2, 1))
    earlier = players[: len(known)].ravel()
    last = ~pd.Index(earlier).duplicated("last") & (earlier >= 0)
    latest[earlier[last]] = known.reshape(-1, 4)[last]
    played, rs, means, variances = latest.T.tolist()
    skills: list[Skill] = list(zip(means, variances, strict=True))
    after: list[float] = []
    # Column by column, since a list for each game would keep the garbage collector busy.
    tables, orders = (
        zip(*rows[len(known) :].T.tolist(), strict=True) for rows in (players, places)
    )
    for table, order in zip(tables, orders, strict=True):
        table_mean = sum([rs[player] for player in table]) / len(table)
        rated = _rated([skills[player] for player in table], order)
        for player, points, skill in zip(table, _place_points(order), rated, strict=True):
            if player >= 0:
                rs[player] += r_change(rs[player], played[player], table_mean, points)
                played[player] += 1
                skills[player] = skill
            after += (played[player], rs[player], *skill)
    return np.concatenate([known, np.reshape(after, (-1, *known.shape[1:]))])


_last_rated: dict[GameKind, tuple[np.ndarray, np.ndarray]] = {}


def _rate_on(players: np.ndarray, places: np.ndarray, kind: GameKind) -> np.ndarray:
    """A club mostly grows at its end, so the games are rated from the first one that differs."""
    games = np.hstack([players, places])
    before, after = _last_rated.get(kind, (games[:0], np.empty((0, kind.rules.seats, 4))))
    after = _rate(players, places, after[: same_start(before, games)])
    _last_rated[kind] = games, after
    return after


@remembered
def rating_history(data: ClubData) -> pd.DataFrame:
    """Each member after each finished game: game, date, player, number, rating and skill."""
    seats = seat_games(data)[["game", "date", "player", "place"]].dropna(subset="place")
    players = pd.factorize(seats["player"])[0].reshape(-1, data.kind.rules.seats)
    places = seats.pop("place").to_numpy(int).reshape(players.shape)
    by_place = np.arange(len(places))[:, None], places.argsort(kind="stable")
    after = np.empty((*players.shape, 4))
    after[by_place] = _rate_on(players[by_place], places[by_place], data.kind)
    number, rating, mean, variance = after.reshape(-1, 4).T
    skill = mean - 3 * np.sqrt(variance)
    return seats.assign(number=number.astype(int), rating=rating, skill=skill)[players.ravel() >= 0]
