"""What a player's mistakes cost a game, by the situation in which they were made."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.kinds import GameKind
from analyzer.club.statistics import intervals
from analyzer.club.statistics.figure import Unit, interval, written
from analyzer.review.names import SITUATION_NAMES
from analyzer.review.results import Note, Situation
from parsers.messages import joined, msg, msg_n

T = TypeVar("T")

FEWEST_GAMES, ENOUGH_GAMES, MOST_GAMES = 5, 20, 300
LEAKS_SHOWN, _EXAMPLES = 3, 3


class Played(NamedTuple, Generic[T]):
    """One player's reviewed game. `game` is whatever the caller knows it by."""

    game: T
    hands: int
    notes: Sequence[Note]
    cost: float
    luck: float


class Leak(NamedTuple, Generic[T]):
    """In points a game."""

    situation: Situation
    value: float
    low: float
    high: float
    houou: float | None
    by_game: intervals.Floats
    examples: list[tuple[T, Note]]  # the costliest, one from a hand

    @property
    def name(self) -> str:
        return SITUATION_NAMES[self.situation]

    def trend(self, unit: Unit) -> str:
        """The later half of the games against the earlier."""
        earlier, later = (_mean(half) for half in np.array_split(self.by_game, 2))
        margin = np.hypot(earlier[2] - earlier[0], later[2] - later[0])
        given = {"earlier": written(earlier[0], unit), "later": written(later[0], unit)}
        if abs(later[0] - earlier[0]) <= margin:
            return msg("No clear change: {earlier} at first, {later} lately", **given)
        if later[0] < earlier[0]:
            return msg("Getting better: {earlier} at first, {later} lately", **given)
        return msg("Getting worse: {earlier} at first, {later} lately", **given)

    def beside(self, unit: Unit) -> list[str]:
        span = msg("95%: {span}", span=interval(self.low, self.high, unit))
        if self.houou is None:
            return [span]
        houou = msg("Houou {value}", value=written(self.houou, unit))
        return [span, houou, *[msg("may be chance")] * (self.low <= self.houou)]


def leaks(games: Sequence[Played[T]], kind: GameKind) -> list[Leak[T]]:
    """The largest first, by what they cost beyond a Houou player's. `games` are in order."""
    if len(games) < FEWEST_GAMES:
        return []
    hands, found = np.mean([game.hands for game in games]), []
    for situation in Situation:
        notes = [[n for n in game.notes if n.situation is situation and n.cost] for game in games]
        costs = np.array([sum(note.cost or 0 for note in own) for own in notes], float)
        a_hand = _houou().get(kind, {}).get(situation)
        houou = None if a_hand is None else float(a_hand * hands)
        value, low, high = _mean(costs)
        if value > (houou or 0):
            examples = _costliest(games, notes)
            found.append(Leak(situation, value, max(low, 0), high, houou, costs, examples))
    return sorted(found, key=lambda leak: (leak.houou or 0) - leak.value)


def _costliest(games: Sequence[Played[T]], notes: list[list[Note]]) -> list[tuple[T, Note]]:
    every = ((at, note) for at, own in enumerate(notes) for note in own)
    by_hand = {(at, n.hand): (games[at].game, n) for at, n in sorted(every, key=_cost)}
    return sorted(by_hand.values(), key=_cost, reverse=True)[:_EXAMPLES]


def _cost(example: tuple[object, Note]) -> float:
    return example[1].cost or 0


def _mean(values: intervals.Floats) -> tuple[float, float, float]:
    value, low, high = map(float, intervals.mean(values.sum(), len(values), (values**2).sum()))
    return value, low, high


@cache
def _houou() -> dict[str, dict[str, float]]:
    return tomllib.loads(files(__package__).joinpath("houou.toml").read_text(encoding="utf-8"))


def basis(games: int) -> str:
    """How far so many games can be trusted."""
    if games < FEWEST_GAMES:
        return msg_n(
            "{n:,} reviewed game is too few to show a habit. Leaks show from {fewest}.",
            "{n:,} reviewed games are too few to show a habit. Leaks show from {fewest}.",
            games,
            fewest=FEWEST_GAMES,
        )
    counted = msg_n(
        "Points given up a game, over {n:,} reviewed game.",
        "Points given up a game, over {n:,} reviewed games.",
        games,
    )
    few = msg("That is few: the order may change until you have {enough}.", enough=ENOUGH_GAMES)
    return joined((counted, few if games < ENOUGH_GAMES else ""))


def luck_and_skill(games: Sequence[Played[T]], kind: GameKind) -> str:
    luck, low, high = _mean(np.array([game.luck for game in games], float))
    signed = Unit.SIGNED.of(kind)
    given = {
        "cost": written(np.mean([game.cost for game in games]), Unit.WHOLE.of(kind)),
        "luck": written(luck, signed),
    }
    if len(games) < FEWEST_GAMES:
        return msg("Choices cost {cost} a game, and luck gave {luck}.", **given)
    span = interval(low, high, signed)
    return msg(
        "Choices cost {cost} a game, and luck gave {luck} (95%: {span}).", span=span, **given
    )


def played_by(data: ClubData, player: str) -> list[Played[int]]:
    """The latest reviewed games in which the member's tiles are known, by their numbers."""
    seats = data.seats[data.seats["player"] == player]
    seats = seats[seats["game"].isin(data.reviewed["game"])].tail(MOST_GAMES)
    found = []
    for game, seat in seats[["game", "seat"]].to_numpy().tolist():
        review = data.stored_review(game)
        if review and (own := review.seats[seat]).cost is not None and own.luck is not None:
            notes = [note for note in review.notes if note.seat == seat]
            found.append(Played(game, len(review.hands), notes, own.cost, own.luck))
    return found


def logs_played(data: ClubData) -> "pd.Series[int]":
    """By member, the most active first: their games that are recorded move by move."""
    logs = data.games.loc[data.games["depth"] == "moves", "game"]
    return data.seats.loc[data.seats["game"].isin(logs), "player"].value_counts()


def likely_owner(data: ClubData) -> str | None:
    """The one member who is in nine logs of ten, and in more than anybody else."""
    counts, logs = logs_played(data), (data.games["depth"] == "moves").sum()
    if counts.empty or counts.iloc[0] < 0.9 * logs or (counts == counts.iloc[0]).sum() > 1:
        return None
    return str(counts.index[0])
