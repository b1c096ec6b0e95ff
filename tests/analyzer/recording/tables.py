"""Short ways to write what a scorer enters."""

import datetime

from msgspec.structs import replace

from analyzer.recording.entries import Entry, Winner
from analyzer.recording.picked import Picked, PickedMeld
from analyzer.recording.sheet import Sheet
from parsers import preset
from parsers.model.events import MeldKind
from parsers.model.rules.settings import plain_settings
from parsers.model.tiles import NAMES, parse_tiles

PLAYERS = ("Ann", "Bo", "Cy", "Di")
EVENING = datetime.datetime(2025, 3, 7, 19, 30, 5)


def sheet(name, *entries, **changes):
    rules = replace(preset(name), **changes)
    return Sheet(
        players=PLAYERS[: rules.seats],
        settings=plain_settings(rules),
        started=EVENING,
        hands={f"hand{number}": entry for number, entry in enumerate(entries)},
    )


def win(seat, source, han=None, fu=None, riichi=(), **more):
    return Entry("win", riichi=riichi, source=source, wins=(Winner(seat, han, fu, **more),))


def names(notation):
    return tuple(NAMES[tile] for tile in parse_tiles(notation))


def tiles(hand, *melds, flags=(), **lists):
    sets = (meld.split(":") for meld in melds)
    return Picked(
        hand=names(hand),
        melds=tuple(PickedMeld(MeldKind(kind), names(notation)) for kind, notation in sets),
        flags=flags,
        **{key: names(notation) for key, notation in lists.items()},
    )
