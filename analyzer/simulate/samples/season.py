"""A simulated club's season: who came on which evening, and what they played."""

# All English: the samples' own text.

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

import parsers
from analyzer.simulate.game import simulate_game
from analyzer.simulate.randomness import Randomness
from parsers.model.record import Record
from parsers.model.rules import Length

# The members are bots, named after birds. Each keeps its style, and comes on so many evenings in
# a hundred.
MEMBERS = {
    "Sparrow": ("fast", 95),
    "Swift": ("fast", 70),
    "Magpie": ("fast", 60),
    "Crane": ("closed", 90),
    "Kestrel": ("closed", 75),
    "Heron": ("cautious", 90),
    "Owl": ("cautious", 70),
    "Duckling": ("beginner", 85),
    "Puffin": ("beginner", 55),
}
_FIRST_EVENING = datetime.datetime(2025, 1, 9, 18, 30)
_EVENINGS = 14
_BETWEEN_EVENINGS = datetime.timedelta(weeks=2)
_BETWEEN_GAMES = datetime.timedelta(minutes=75)
_RIICHI_GAMES = 3
_LAST_GAME = ("tenhou-sanma", "nine-dragons")  # in turn


class Fixture(NamedTuple):
    date: datetime.datetime
    title: str
    preset: str
    players: tuple[str, ...]

    @property
    def file(self) -> str:
        return f"{self.date:%Y-%m-%d-%H%M}-{self.preset}.json"

    def play(self) -> Record:
        rules = parsers.preset(self.preset)
        if rules.length is Length.FOUR_ROUNDS:  # too long for the end of an evening
            rules = replace(rules, length=Length.EAST_SOUTH)
        styles = [MEMBERS[name][0] for name in self.players]
        record = simulate_game(rules, self.file, styles, self.players)
        # Nobody at a club writes down the wall, and it would be a third of the archive.
        hands = tuple(replace(hand, wall=None) for hand in record.hands)
        return replace(record, hands=hands, date=self.date, title=self.title)


def fixtures() -> Iterator[Fixture]:
    for evening in range(_EVENINGS):
        chance = Randomness("season", evening)
        present: list[str] = []
        while len(present) < 4:
            present = [name for name, (_, comes) in MEMBERS.items() if chance.happens(comes)]
        queue = chance.shuffled(present)
        presets = ["tenhou"] * _RIICHI_GAMES + [_LAST_GAME[evening % len(_LAST_GAME)]]
        for game, preset in enumerate(presets):
            seats = parsers.preset(preset).seats
            players = chance.shuffled(queue[:seats])
            queue = queue[seats:] + players
            yield Fixture(
                date=_FIRST_EVENING + evening * _BETWEEN_EVENINGS + game * _BETWEEN_GAMES,
                title=f"Simulated club, evening {evening + 1}, game {game + 1}",
                preset=preset,
                players=tuple(players),
            )
