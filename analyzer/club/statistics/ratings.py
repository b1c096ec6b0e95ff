"""Two ratings, worked out game by game over the games selected.

A seat that is no member plays as a newcomer each time, so it counts as an opponent and no more.
"""

from collections import defaultdict
from itertools import groupby, permutations
from statistics import fmean

import numpy as np
import pandas as pd
from openskill.models import PlackettLuce, PlackettLuceRating

from analyzer.club.data import ClubData, remembered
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


def r_change(r: float, played: int, table_mean: float, place: int, places: list[int]) -> float:
    """Players who share a place share its points."""
    shared = _PLACE_POINTS[len(places)][place - 1 :][: places.count(place)]
    return max(1 - 0.002 * played, 0.2) * (sum(shared) / len(shared) + (table_mean - r) / 40)


def _rated(
    model: PlackettLuce, before: list[PlackettLuceRating], places: list[int]
) -> list[PlackettLuceRating]:
    """A tie is the mean of every order that would break it.

    The model's own treatment of one can give third place more than the two who share first.
    """
    teams = [[skill] for skill in before]
    if len(set(places)) == len(places):
        return [skill for (skill,) in model.rate(teams, ranks=list(places))]
    outcomes = [
        model.rate(teams, ranks=list(order))
        for order in permutations(range(1, len(places) + 1))
        if all(0 <= rank - p < places.count(p) for rank, p in zip(order, places, strict=True))
    ]
    return [
        model.rating(fmean(team[0].mu for team in seat), fmean(team[0].sigma for team in seat))
        for seat in zip(*outcomes, strict=True)
    ]


@remembered
def rating_history(data: ClubData) -> pd.DataFrame:
    """Each member after each finished game: game, date, player, number, rating and skill."""
    seats = seat_games(data).dropna(subset="place")
    members = [name if isinstance(name, str) else None for name in seats["player"].tolist()]
    model = PlackettLuce()
    rs: dict[str | None, float] = defaultdict(lambda: START_R)
    played: dict[str | None, int] = defaultdict(int)
    skills: dict[str | None, PlackettLuceRating] = {}
    after = []
    rows = zip(seats["game"].tolist(), members, seats["place"].tolist(), strict=True)
    for _, table in groupby(rows, key=lambda row: row[0]):
        _, players, places = map(list, zip(*table, strict=True))
        table_mean = sum(rs[player] for player in players) / len(players)
        before = [skills[player] if player in skills else model.rating() for player in players]
        for player, place, skill in zip(
            players, places, _rated(model, before, places), strict=True
        ):
            if player is not None:
                rs[player] += r_change(rs[player], played[player], table_mean, place, places)
                played[player] += 1
                skills[player] = skill
                after.append((played[player], rs[player], skill.ordinal()))
    number, rating, skill_column = np.array(after).reshape(-1, 3).T
    history = seats.loc[seats["player"].notna(), ["game", "date", "player"]]
    return history.assign(number=number.astype(int), rating=rating, skill=skill_column)
