"""The attributes of the XML tags that start and end a hand."""

import math
from collections.abc import Mapping
from functools import cache
from operator import add
from typing import Annotated

from msgspec import DecodeError, Meta, Struct
from msgspec.json import Decoder

from parsers.formats.tenhou.meld_codes import TILE_IDS, RedFives, decode_meld, tiles_by_id
from parsers.formats.tenhou.yaku import YAKU_IDS
from parsers.messages import msg
from parsers.model.events import Deal, DrawReason, Meld, NoWin, Points, Win
from parsers.model.patterns import YAKUMAN_HAN
from parsers.model.record import Hand
from parsers.model.rules import RiichiRules
from parsers.model.tiles import Tile, Tiles

HAND_KEYS = ("hai0", "hai1", "hai2", "hai3")
DRAW_REASONS = {
    "": DrawReason.EXHAUSTIVE,
    "nm": DrawReason.NAGASHI_MANGAN,
    "yao9": DrawReason.NINE_TERMINALS,
    "kaze4": DrawReason.FOUR_WINDS,
    "reach4": DrawReason.FOUR_RIICHI,
    "kan4": DrawReason.FOUR_KANS,
    "ron3": DrawReason.TRIPLE_RON,
}

# In brackets, an attribute's numbers are JSON, which is read in a fifth of the time.
_NUMBERS = Decoder(list[int]).decode
_IDS = Decoder(list[Annotated[int, Meta(ge=0, lt=TILE_IDS)]]).decode


@cache
def _id_to_tile(red_fives: RedFives) -> bytes:
    """For `bytes.translate`."""
    return bytes.maketrans(bytes(range(TILE_IDS)), bytes(tiles_by_id(red_fives)))


class Tag(Struct, gc=False):
    """One element's attributes. Whatever is wrong with them is a ValueError that names one."""

    attributes: Mapping[str, str]
    rules: RiichiRules

    def text(self, key: str) -> str:
        if key not in self.attributes:
            raise ValueError(msg("it has no {key} attribute", key=key))
        return self.attributes[key]

    def numbers(self, key: str, at_least: int = 0) -> list[int]:
        try:
            if len(numbers := _NUMBERS(f"[{self.attributes[key]}]")) >= (at_least or 1):
                return numbers
        except (KeyError, DecodeError):
            pass
        return self._odd_numbers(key, at_least)

    def _odd_numbers(self, key: str, at_least: int) -> list[int]:
        """The slower way, which reads such spellings as +01, and names what is wrong."""
        text = self.text(key)
        try:
            numbers = list(map(int, text.split(","))) if text else []
        except ValueError:
            raise ValueError(
                msg("{key}={text!r} should hold whole numbers", key=key, text=text[:40])
            ) from None
        if len(numbers) < at_least:
            raise ValueError(
                msg(
                    "{key}={text!r} should hold at least {at_least} numbers",
                    key=key,
                    text=text[:40],
                    at_least=at_least,
                )
            )
        return numbers

    def number(self, key: str) -> int:
        text = self.attributes.get(key, "")
        return int(text) if text.isdecimal() and len(text) < 10 else self.numbers(key, 1)[0]

    def seat(self, key: str) -> int:
        seat = self.number(key)
        if not 0 <= seat < self.rules.seats:
            raise ValueError(
                msg(
                    "{key}={seat} is no seat at a table of {seats}",
                    key=key,
                    seat=seat,
                    seats=self.rules.seats,
                )
            )
        return seat

    def ids(self, key: str, at_least: int = 0) -> list[int]:
        try:
            if ids := _IDS(f"[{self.attributes[key]}]"):
                return ids
        except (KeyError, DecodeError):
            pass
        return _in_set(key, self._odd_numbers(key, at_least))

    def tile(self, key: str) -> Tile:
        return self._tiles(self.ids(key, 1))[0]

    def tiles_if_any(self, key: str) -> Tiles | None:
        return self._tiles(self.ids(key)) if key in self.attributes else None

    def _tiles(self, ids: list[int]) -> Tiles:
        return tuple(bytes(ids).translate(_id_to_tile(self.rules.red_fives)))

    def scores(self) -> Points:
        seats = self.rules.seats
        return tuple([100 * score for score in self.numbers("ten", seats)[:seats]])

    def start_of_hand(self, seed: list[int]) -> tuple[Hand, list[list[int]]]:
        """INIT, and the ids that each seat was dealt."""
        seats = self.rules.seats
        round_number, honba, sticks, first_die, second_die, indicator = seed[:6]
        if min(round_number, honba, sticks) < 0:
            raise ValueError(msg("seed holds a negative round, honba or stick count"))
        dealt = [*map(self.ids, HAND_KEYS[:seats])]
        deal = Deal(tuple(map(self._tiles, dealt)), *self._tiles(_in_set("seed", [indicator])))
        hand = Hand(
            events=(deal,),
            wind=round_number // 4,
            dealer=self.seat("oya"),
            honba=honba,
            sticks=sticks,
            scores=self.scores(),
            dice=(first_die + 1, second_die + 1),
        )
        return hand, dealt

    def win(self) -> Win:
        """AGARI"""
        seat, tile = self.seat("who"), self.tile("machi")
        concealed = list(self._tiles(self.ids("hai")))
        if tile in concealed:
            concealed.remove(tile)
        codes = self.numbers("m") if "m" in self.attributes else []
        melds = [decode_meld(seat, code, self.rules.red_fives) for code in reversed(codes)]
        fu, points = self.numbers("ten", 2)[:2]
        patterns = self._patterns()
        deltas, scores = self._payment()
        return Win(
            seat,
            self.seat("fromWho"),
            tile,
            ura=self.tiles_if_any("doraHaiUra"),
            indicators=self.tiles_if_any("doraHai"),
            concealed=tuple(concealed),
            melds=tuple(meld for meld in melds if isinstance(meld, Meld)),
            han=sum(han for _, han in patterns),
            fu=fu,
            points=points,
            patterns=patterns,
            liable=self.seat("paoWho") if "paoWho" in self.attributes else None,
            deltas=deltas,
            scores=scores,
        )

    def _patterns(self) -> tuple[tuple[str, int], ...]:
        if "yakuman" in self.attributes:
            numbers = self.numbers("yakuman")
            hans = [YAKUMAN_HAN] * len(numbers)
        else:
            pairs = self.numbers("yaku")
            if len(pairs) % 2:
                raise ValueError(msg("yaku should hold pairs of a yaku number and its han"))
            numbers, hans = pairs[::2], pairs[1::2]
        patterns = []
        for at, number in enumerate(numbers):
            if not 0 <= number < len(YAKU_IDS):
                raise ValueError(msg("{number} is not one of Tenhou's yaku numbers", number=number))
            if hans[at]:  # after riichi, ura dora are listed even when there are none
                patterns.append((YAKU_IDS[number], hans[at]))
        return tuple(patterns)

    def no_win(self) -> NoWin:
        """RYUUKYOKU"""
        kind = self.attributes.get("type", "")
        if kind not in DRAW_REASONS:
            raise ValueError(
                msg("type={kind!r} is not a kind of draw that we know", kind=kind[:40])
            )
        reason = DRAW_REASONS[kind]
        shown = tuple(map(self.tiles_if_any, HAND_KEYS[: self.rules.seats]))
        showing = tuple(seat for seat, tiles in enumerate(shown) if tiles is not None)
        declared = reason in (DrawReason.NINE_TERMINALS, DrawReason.TRIPLE_RON)
        exhaustive = reason in (DrawReason.EXHAUSTIVE, DrawReason.NAGASHI_MANGAN)
        deltas, scores = self._payment()
        return NoWin(
            reason,
            seats=showing if declared and showing else None,
            ready=showing if exhaustive else None,
            shown=shown,
            deltas=deltas,
            scores=scores,
        )

    def _payment(self) -> tuple[Points, Points]:
        numbers = self.numbers("sc", 2 * self.rules.seats)
        points = [100 * number for number in numbers[: 2 * self.rules.seats]]
        return tuple(points[1::2]), tuple(map(add, points[::2], points[1::2]))

    def final_standing(self) -> tuple[Points, tuple[float, ...]]:
        """The scores and results in `owari`."""
        text, count = self.text("owari"), 2 * self.rules.seats
        try:
            numbers = [float(item) for item in text.split(",")[:count]]
        except ValueError:
            numbers = []
        if len(numbers) < count or not all(math.isfinite(100 * number) for number in numbers):
            raise ValueError(
                msg("owari={text!r} should hold a score and a result for each seat", text=text[:60])
            )
        return tuple(round(100 * score) for score in numbers[::2]), tuple(numbers[1::2])


def _in_set(key: str, ids: list[int]) -> list[int]:
    if ids and not 0 <= min(ids) <= max(ids) < TILE_IDS:
        raise ValueError(
            msg("{key} names a tile outside 0-{tile_ids}", key=key, tile_ids=TILE_IDS - 1)
        )
    return ids
