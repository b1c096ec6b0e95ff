"""The attributes of the XML tags that start and end a hand."""

import math
from collections.abc import Mapping
from functools import cache
from operator import add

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


@cache
def _tiles_by_text(red_fives: RedFives) -> dict[str, Tile]:
    return {str(tile_id): tile for tile_id, tile in enumerate(tiles_by_id(red_fives))}


class Tag:
    """One element's attributes. Whatever is wrong with them is a ValueError that names one."""

    def __init__(self, attributes: Mapping[str, str], rules: RiichiRules) -> None:
        self.attributes = attributes
        self.rules = rules
        self._by_text = _tiles_by_text(rules.red_fives)

    def text(self, key: str) -> str:
        if key not in self.attributes:
            raise ValueError(msg("it has no {key} attribute", key=key))
        return self.attributes[key]

    def numbers(self, key: str, at_least: int = 0) -> list[int]:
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

    def tile(self, key: str) -> Tile:
        return (self.tiles(key) or self._tiles(key, self.numbers(key, 1)))[0]

    def tiles(self, key: str) -> Tiles:
        try:
            return tuple(map(self._by_text.__getitem__, self.attributes[key].split(",")))
        except KeyError:  # the slower way reads odd spellings, and names what is wrong
            return self._tiles(key, self.numbers(key))

    def tiles_if_any(self, key: str) -> Tiles | None:
        return self.tiles(key) if key in self.attributes else None

    def _tiles(self, key: str, ids: list[int]) -> Tiles:
        if ids and not 0 <= min(ids) <= max(ids) < TILE_IDS:
            raise ValueError(
                msg("{key} names a tile outside 0-{tile_ids}", key=key, tile_ids=TILE_IDS - 1)
            )
        return tuple(map(tiles_by_id(self.rules.red_fives).__getitem__, ids))

    def scores(self) -> Points:
        seats = self.rules.seats
        return tuple([100 * score for score in self.numbers("ten", seats)[:seats]])

    def start_of_hand(self, seed: list[int]) -> Hand:
        """INIT"""
        seats = self.rules.seats
        round_number, honba, sticks, first_die, second_die, indicator = seed[:6]
        if min(round_number, honba, sticks) < 0:
            raise ValueError(msg("seed holds a negative round, honba or stick count"))
        hands = tuple(map(self.tiles, HAND_KEYS[:seats]))
        return Hand(
            events=(Deal(hands, self._tiles("seed", [indicator])[0]),),
            wind=round_number // 4,
            dealer=self.seat("oya"),
            honba=honba,
            sticks=sticks,
            scores=self.scores(),
            dice=(first_die + 1, second_die + 1),
        )

    def win(self) -> Win:
        """AGARI"""
        seat, tile = self.seat("who"), self.tile("machi")
        concealed = list(self.tiles("hai"))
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
            pairs = [(number, YAKUMAN_HAN) for number in self.numbers("yakuman")]
        else:
            numbers = self.numbers("yaku")
            if len(numbers) % 2:
                raise ValueError(msg("yaku should hold pairs of a yaku number and its han"))
            pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
        for number, _ in pairs:
            if not 0 <= number < len(YAKU_IDS):
                raise ValueError(msg("{number} is not one of Tenhou's yaku numbers", number=number))
        # After riichi, ura dora are listed even when there are none.
        return tuple((YAKU_IDS[number], han) for number, han in pairs if han)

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
