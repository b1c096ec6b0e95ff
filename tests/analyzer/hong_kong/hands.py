"""Short ways to write Hong Kong rules and winning hands in tests."""

from msgspec.structs import replace

from analyzer.hands.winning import Circumstance, WinningHand
from parsers.model.events import Meld, MeldKind
from parsers.model.rules.presets import preset
from parsers.model.tiles import parse_tile, parse_tiles


def house(name="nine-dragons", fan=None, **settings):
    rules = preset(name)
    return replace(rules, fan=replace(rules.fan, **(fan or {})), **settings)


def winning(text, *flags, drawn=False, flowers="1f", seat=1):
    """`TILES WIN KIND:TILES[:FROM]...`, held by South with East's flower unless said."""
    concealed, tile, *melds = text.split()
    return WinningHand(
        concealed=parse_tiles(concealed),
        tile=parse_tile(tile),
        self_drawn=drawn,
        seat_wind=seat,
        round_wind=0,
        melds=tuple(_meld(*meld.split(":")) for meld in melds),
        bonus=parse_tiles(flowers),
        circumstances=frozenset(map(Circumstance, flags)),
    )


def _meld(kind, tiles, source=None):
    return Meld(MeldKind(kind), parse_tiles(tiles), source=source and "ESWN".index(source))
