"""How a meld lies on the table: each tile with its pose, from the owner's left to right."""

from analyzer.engine.state import Position
from parsers.model.events import Meld, MeldKind
from parsers.model.tiles import NAMES, sort_tiles


def laid_out(meld: Meld, seat: int, start: Position) -> list[tuple[str, str]]:
    """The called tile is turned, on the side that it came from; an added tile lies above it."""
    own = list(sort_tiles(meld.tiles))
    if meld.kind is MeldKind.CONCEALED_KONG:
        # A red five sorts first, and should be among the two that stay face up.
        own = own[-1:] + own[:-1]
        return [(NAMES[tile], "" if 0 < place < 3 else "back") for place, tile in enumerate(own)]
    turned = []
    for tile, pose in ((meld.called, "turned"), (meld.added, "turned added")):  # English: CSS
        if tile is not None and tile in own:
            own.remove(tile)
            turned.append((NAMES[tile], pose))
    seats = len(start.scores)
    distance = seats - 1 if meld.source is None else (meld.source - seat) % seats
    place = 0 if distance == seats - 1 else len(own) if distance == 1 else 1
    upright = [(NAMES[tile], "") for tile in own]
    return upright[:place] + turned + upright[place:]
