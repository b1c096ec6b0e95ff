"""What Tenhou's XML says twice, or more exactly than a record keeps it, and where that jars."""

from collections.abc import Sequence
from typing import Any

from parsers.formats.tenhou.meld_codes import TILE_IDS
from parsers.formats.tenhou.xml_tags import Tag
from parsers.model.events import Discard, Draw, Event, Win
from parsers.model.record import Contradiction, Hand
from parsers.model.tiles import NAMES

# The limits by Tenhou's numbers, and the han that reach each from mangan on.
_LIMITS = ("no limit hand", "a mangan", "a haneman", "a baiman", "a sanbaiman", "a yakuman")
_LIMIT_HAN = (5, 6, 8, 11, 13)
_NEAR_MANGAN = 1920  # basic points that some lobbies round up
_DISCARDS = "DEFG"
_DEALT = [
    (f"hai{seat}", {str(tile): f"{letter}{tile}" for tile in range(TILE_IDS)})
    for seat, letter in enumerate(_DISCARDS)
]
_IDS = {name: int(text) for _, names in _DEALT for text, name in names.items()}


def counters(tag: Tag, hand: Hand, sticks: int | None, event: int) -> Contradiction | None:
    """`ba` repeats the honba and the sticks on the table."""
    if "ba" not in tag.attributes:
        return None
    honba, lying = tag.numbers("ba", 2)[:2]
    if honba != hand.honba:
        message = f"The result counts {honba} honba, but the hand began with {hand.honba}."
    elif sticks not in (None, lying):
        message = f"The result counts the riichi sticks on the table as {lying}, not {sticks}."
    else:
        return None
    return Contradiction("wrong-progression", event, None, message)


def limit(tag: Tag, win: Win, event: int) -> Contradiction | None:
    """The third number of `ten` names the limit that the han and fu reach."""
    han, named = win.han or 0, tag.numbers("ten")[2:3]
    due = sum(han >= least for least in _LIMIT_HAN)
    fitting = {due}
    if due == 0 and (basic := (win.fu or 0) * 4 * 2 ** max(han, 0)) >= _NEAR_MANGAN:
        fitting = {0, 1} if basic == _NEAR_MANGAN else {1}
    elif due == len(_LIMIT_HAN) and "yakuman" not in tag.attributes:
        fitting.add(due - 1)  # a lobby may have no counted yakuman
    if not named or named[0] in fitting:
        return None
    message = f"The win is marked with the wrong limit: it is {_LIMITS[max(fitting)]}."
    return Contradiction("wrong-value", event, win.seat, message)


class TileIds:
    """Each tile has its own id, so the very tile must leave the wall once, and be held.

    A tile that a seat is given is kept as the name of the tag that would discard it.
    """

    def __init__(self) -> None:
        self.given: list[str] = []  # dealt, then drawn
        self.discarded: list[Any] = []
        self.turned: list[int] = []
        self._dealt = 0

    def deal(self, tag: Tag, indicator: int) -> None:
        self.given.clear()
        self.discarded.clear()
        self.turned = [indicator]
        for key, names in _DEALT[: tag.rules.seats]:
            try:
                self.given += [names[text] for text in tag.attributes[key].split(",")]
            except KeyError:  # oddly spelled, or no tiles at all
                self.given += [names[str(tile)] for tile in tag.numbers(key)]
        self._dealt = len(self.given)

    def contradiction(self, events: Sequence[Event]) -> Contradiction | None:
        ids = [*self.turned, *map(_IDS.__getitem__, self.given)]
        if len(set(ids)) < len(ids):
            at = next(at for at, tile in enumerate(ids) if tile in ids[:at])
            message = f"The log takes {_copy(ids[at])} from the wall twice."
            at -= len(self.turned)
            seat = _DISCARDS.index(self.given[at][0]) if at >= 0 else None
            event = _number(events, Draw, at - self._dealt) if at >= self._dealt else 0
            return Contradiction("too-many-copies", event, seat, message)
        names = self.discarded
        if len(set(names).intersection(self.given)) < len(names):
            at = next(n for n, one in enumerate(names) if one in names[:n] or one not in self.given)
            message = f"The log discards {_copy(_IDS[names[at]])} from a hand that did not hold it."
            seat = _DISCARDS.index(names[at][0])
            return Contradiction("tile-not-held", _number(events, Discard, at), seat, message)
        return None


def _number(events: Sequence[Event], kind: type, index: int) -> int:
    return [number for number, event in enumerate(events) if isinstance(event, kind)][index]


def _copy(tile: int) -> str:
    return f"the {NAMES[tile // 4]} with the id {tile}"
