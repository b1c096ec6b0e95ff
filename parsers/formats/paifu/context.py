"""What a typed hand has said so far, which gives meaning to wind letters and short moves."""

from dataclasses import dataclass, field

from parsers.errors import ReadError
from parsers.messages import COMMA, joined, msg
from parsers.model.events import AddedKong, Bonus, ConcealedKong, Discard, Draw, Event
from parsers.model.spelling import narrow, quote
from parsers.model.tiles import WIND_NAMES

WINDS = {
    spelling: wind
    for wind, (name, sign) in enumerate(zip(WIND_NAMES, "東南西北", strict=True))
    for spelling in (name.lower(), name[0].lower(), sign)
}


@dataclass
class Context:
    seats: int = 4
    dealer: int | None = 0
    events: list[Event] = field(default_factory=list)
    as_dealt: bool = False

    def seat(self, value: object) -> int:
        """A seat's number, or the seat that has that wind in this hand."""
        word = narrow(str(value)).strip().lower() if isinstance(value, int | float | str) else ""
        word = word.removesuffix(".0")
        if word in ("0", "1", "2", "3")[: self.seats]:
            return int(word)
        if WINDS.get(word, self.seats) >= self.seats:
            raise ReadError(
                msg(
                    "{value} is not a seat. Write 0 to {seats}, or a wind: {winds}",
                    value=quote(value),
                    seats=self.seats - 1,
                    winds=joined("ESWN"[: self.seats], COMMA),
                )
            )
        if self.dealer is None:
            raise ReadError(
                msg(
                    'who {value} is depends on the dealer. Give this hand a "round", such as '
                    '"East 2", or write seat numbers',
                    value=quote(value),
                )
            )
        return (self.dealer + WINDS[word]) % self.seats

    def last_move(self) -> Draw | Discard | AddedKong | ConcealedKong | Bonus | None:
        """The latest move that brought a tile into play."""
        for event in reversed(self.events):
            if isinstance(event, Draw | Discard | AddedKong | ConcealedKong | Bonus):
                return event
        return None

    def source_of_win(self) -> int:
        if last := self.last_move():
            return last.seat
        raise ReadError(
            msg('a win needs "from": who discarded the tile, or the winner if self-drawn')
        )
