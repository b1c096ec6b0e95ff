"""What Tenhou's XML says twice, or more exactly than a record keeps it, and where that jars."""

from bisect import bisect_right

from parsers.formats.tenhou.meld_codes import TILE_IDS
from parsers.formats.tenhou.xml_tags import Tag
from parsers.messages import msg
from parsers.model.events import Win
from parsers.model.record import Contradiction, Hand
from parsers.model.tiles import NAMES

# The limits by Tenhou's numbers, and the han that reach each from mangan on.
_LIMITS = (
    msg("no limit hand"),
    msg("a mangan"),
    msg("a haneman"),
    msg("a baiman"),
    msg("a sanbaiman"),
    msg("a yakuman"),
)
_LIMIT_HAN = (5, 6, 8, 11, 13)
_NEAR_MANGAN = 1920  # basic points that some lobbies round up

# Each tile has its own id, so the very tile must leave the wall once, and be held to be discarded.
# Its place is a seat, or one of these.
IN_WALL, FACE_UP = -1, -2
_ALL_IN_WALL = [IN_WALL] * TILE_IDS


def counters(tag: Tag, hand: Hand, sticks: int | None, event: int) -> Contradiction | None:
    """`ba` repeats the honba and the sticks on the table."""
    if "ba" not in tag.attributes:
        return None
    honba, lying = tag.numbers("ba", 2)[:2]
    if honba != hand.honba:
        message = msg(
            "The result counts {honba} honba, but the hand began with {other_honba}.",
            honba=honba,
            other_honba=hand.honba,
        )
    elif sticks not in (None, lying):
        message = msg(
            "The result counts the riichi sticks on the table as {lying}, not {sticks}.",
            lying=lying,
            sticks=sticks,
        )
    else:
        return None
    return Contradiction("wrong-progression", event, None, message)


def limit(tag: Tag, win: Win, event: int) -> Contradiction | None:
    """The third number of `ten` names the limit that the han and fu reach."""
    han, named = win.han or 0, tag.numbers("ten")[2:3]
    due = bisect_right(_LIMIT_HAN, han)
    fitting = {due}
    if due == 0 and (basic := (win.fu or 0) * 4 * 2 ** max(han, 0)) >= _NEAR_MANGAN:
        fitting = {0, 1} if basic == _NEAR_MANGAN else {1}
    elif due == len(_LIMIT_HAN) and "yakuman" not in tag.attributes:
        fitting.add(due - 1)  # a lobby may have no counted yakuman
    if not named or named[0] in fitting:
        return None
    message = msg(
        "The win is marked with the wrong limit: it is {limits}.", limits=_LIMITS[max(fitting)]
    )
    return Contradiction("wrong-value", event, win.seat, message)


def deal(hands: list[list[int]], indicator: int, places: list[int]) -> Contradiction | None:
    """Put every tile in its place for a new hand."""
    places[:] = _ALL_IN_WALL
    places[indicator] = FACE_UP
    found = None
    for seat, dealt in enumerate(hands):
        for tile in dealt:
            if places[tile] != IN_WALL:
                found = taken_twice(tile, 0, seat)
            places[tile] = seat
    return found


def taken_twice(tile: int, event: int, seat: int | None) -> Contradiction:
    message = msg("The log takes {copy} from the wall twice.", copy=_copy(tile))
    return Contradiction("too-many-copies", event, seat, message)


def not_held(tile: int, event: int, seat: int) -> Contradiction:
    message = msg("The log discards {copy} from a hand that did not hold it.", copy=_copy(tile))
    return Contradiction("tile-not-held", event, seat, message)


def _copy(tile: int) -> str:
    return msg("the {tile} with the id {id}", tile=NAMES[tile // 4], id=tile)
