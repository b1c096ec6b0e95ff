"""What the settings of both rule families share."""

from enum import StrEnum


class Length(StrEnum):
    ONE_HAND = "one-hand"
    EAST = "east"
    EAST_SOUTH = "east-south"
    FOUR_ROUNDS = "four-rounds"
    TIMED = "timed"  # the family's usual length at most, but the game may stop after any hand
