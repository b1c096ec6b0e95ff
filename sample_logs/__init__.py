"""Example games, shipped with the program. All of them are simulated or made up."""

from importlib.resources import files
from typing import NamedTuple


class Sample(NamedTuple):
    file: str
    title: str
    description: str

    def read_bytes(self) -> bytes:
        return files(__name__).joinpath(self.file).read_bytes()


FIRST = Sample(
    "riichi.json",
    "Simulated riichi game",
    "Four bots, East and South: riichi races, furiten, kans and a haneman.",
)
SAMPLES = (
    FIRST,
    Sample(
        "hong-kong.json",
        "Simulated Hong Kong game",
        "Four rounds under Nine Dragons rules, with flowers, dice and competing claims.",
    ),
    Sample(
        "three-player.json",
        "Simulated three-player game",
        "Riichi for three, with Norths set aside and big hands.",
    ),
    Sample(
        "mistakes.json",
        "Simulated beginners' game",
        "Four beginner bots walk into furiten, miss a win, and wait without a yaku or a live tile.",
    ),
    Sample(
        "mistakes-hong-kong.json",
        "Simulated beginners' Hong Kong game",
        "Under a 3-fan minimum, ready hands fall short of it and wins go by.",
    ),
    Sample(
        "tenhou.xml",
        "Simulated game in Tenhou's format",
        "Another riichi game, with a double ron, written as Tenhou logs it.",
    ),
    Sample(
        "furiten-ron.json",
        "Simulated game with a furiten ron",
        "A player wins on a discard while furiten, and nobody at the table notices.",
    ),
    Sample(
        "furiten-ron.xml",
        "Simulated game with a furiten ron, in Tenhou's format",
        "The same game and the same foul, as XML.",
    ),
    Sample(
        "chombo.json",
        "Simulated game with a chombo",
        "A false win is noticed and paid for at the table, so the game is valid.",
    ),
    Sample(
        "typed.json",
        "Made-up game, as typed at the table",
        "One hand move by move and three from a score sheet. Copy it to type your own.",
    ),
)
"""The single games, in the order in which to offer them."""

SEASON = Sample(
    "club-season.zip",
    "Simulated club season",
    "Nine bots meet on fourteen evenings for riichi, three-player and Hong Kong games.",
)
