"""Example games, shipped with the program. All of them are simulated or made up."""

from importlib.resources import files
from typing import NamedTuple

from parsers.messages import msg


class Sample(NamedTuple):
    file: str
    title: str
    description: str

    def read_bytes(self) -> bytes:
        return files(__name__).joinpath(self.file).read_bytes()


FIRST = Sample(
    "riichi.json",
    msg("Simulated riichi game"),
    msg("Four bots, East and South: riichi races, furiten, kans and a haneman."),
)
SAMPLES = (
    FIRST,
    Sample(
        "hong-kong.json",
        msg("Simulated Hong Kong game"),
        msg("Four rounds under Nine Dragons rules, with flowers, dice and competing claims."),
    ),
    Sample(
        "three-player.json",
        msg("Simulated three-player game"),
        msg("Riichi for three, with Norths set aside and big hands."),
    ),
    Sample(
        "mistakes.json",
        msg("Simulated beginners' game"),
        msg(
            "Four beginner bots walk into furiten, miss a win, and wait without a yaku or a live "
            "tile."
        ),
    ),
    Sample(
        "mistakes-hong-kong.json",
        msg("Simulated beginners' Hong Kong game"),
        msg("Under a 3-fan minimum, ready hands fall short of it and wins go by."),
    ),
    Sample(
        "tenhou.xml",
        msg("Simulated game in Tenhou's format"),
        msg("Another riichi game, with a double ron, written as Tenhou logs it."),
    ),
    Sample(
        "furiten-ron.json",
        msg("Simulated game with a furiten ron"),
        msg("A player wins on a discard while furiten, and nobody at the table notices."),
    ),
    Sample(
        "furiten-ron.xml",
        msg("Simulated game with a furiten ron, in Tenhou's format"),
        msg("The same game and the same foul, as XML."),
    ),
    Sample(
        "chombo.json",
        msg("Simulated game with a chombo"),
        msg("A false win is noticed and paid for at the table, so the game is valid."),
    ),
    Sample(
        "typed.json",
        msg("Made-up game, as typed at the table"),
        msg("One hand move by move and three from a score sheet. Copy it to type your own."),
    ),
)
"""The single games, in the order in which to offer them."""

SEASON = Sample(
    "club-season.zip",
    msg("Simulated club season"),
    msg("Nine bots meet on fourteen evenings for riichi, three-player and Hong Kong games."),
)
