"""One row of a hand-by-hand sheet, as the outcome of a hand."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.sheets.cells import is_blank, name, seats_named, whole_number
from parsers.formats.sheets.grids import Row
from parsers.formats.sheets.headers import Header, cell_at, plain_word
from parsers.model.events import DrawReason, NoWin, Penalty, PenaltyKind, Points, Win
from parsers.model.record import Hand
from parsers.model.rules.riichi import STICK
from parsers.model.words import quote

_WORDS = {
    "ron": "ron discard dealin doubleron tripleron ロン 栄和 出銃 出冲 放炮",
    "tsumo": "tsumo selfdraw selfdrawn selfpick zimo ツモ 自摸",
    "draw": "draw drawn exhaustive exhaustivedraw ryuukyoku ryukyoku nowin 流局",
    "abort": "abort aborted abortive abortivedraw 途中流局",
    "nagashi": "nagashi nagashimangan 流し満貫",
    "chombo": "chombo chonbo falsewin チョンボ 詐糊",
}
_OUTCOMES = {word: outcome for outcome, words in _WORDS.items() for word in words.split()}
_LIMITS = {"mangan": 5, "haneman": 6, "baiman": 8, "sanbaiman": 11, "yakuman": 13}
_LIMITS |= dict(zip(("満貫", "跳満", "倍満", "三倍満", "役満"), _LIMITS.values(), strict=True))
_LIMITS["doubleyakuman"] = 26


class HandRow:
    def __init__(self, header: Header, row: Row, players: Sequence[str], hong_kong: bool) -> None:
        self._header = header
        self._row = row
        self._players = players
        self._hong_kong = hong_kong

    def hand(self) -> Hand:
        outcome = self._outcome()
        riichi = None if self._hong_kong else self._seats_if_recorded("riichi")
        events: list[Win | NoWin | Penalty]
        if outcome in ("ron", "tsumo"):
            events = [*self._wins(outcome)]
        elif outcome == "chombo":
            # The hand is void, and the sticks go back.
            events, riichi = [*self._chombos()], riichi and ()
        else:
            events = [self._draw(outcome)]
        if (changes := self._changes()) is not None:
            # The sheet's change is net of the stick put down; an event's deltas are not.
            paid = (STICK * (seat in (riichi or ())) for seat in range(len(changes)))
            events[-1] = replace(
                events[-1], deltas=tuple(map(sum, zip(changes, paid, strict=True)))
            )
        return Hand(events=tuple(events), riichi=riichi)

    def _cell(self, meaning: str) -> str:
        cell = self._header.cell(self._row, meaning)
        return "" if is_blank(cell) and cell not in self._players else cell

    def _seats(self, meaning: str) -> tuple[int, ...]:
        return seats_named(self._cell(meaning), self._players, meaning.capitalize())

    def _seats_if_recorded(self, meaning: str) -> tuple[int, ...] | None:
        return tuple(sorted(self._seats(meaning))) if meaning in self._header.columns else None

    def _outcome(self) -> str:
        typed = self._cell("outcome")
        if "outcome" not in self._header.columns or plain_word(typed) == "win":
            if self._cell("winner"):
                return "ron" if self._cell("discarder") else "tsumo"
            typed = typed or "draw"
        if plain_word(typed) not in _OUTCOMES:
            choices = (
                "discard, self-draw, draw, false win" if self._hong_kong else ", ".join(_WORDS)
            )
            raise ReadError(f"Outcome is {quote(typed)}. Choose from {choices}")
        return _OUTCOMES[plain_word(typed)]

    def _wins(self, outcome: str) -> list[Win]:
        winners, discarders = self._seats("winner"), self._seats("discarder")
        if not winners:
            raise ReadError("the hand was won, but there is no Winner")
        if outcome == "tsumo" and (len(winners) > 1 or len(discarders) == 1):
            raise ReadError("a self-draw has one Winner and no Discarder")
        if outcome == "ron" and (len(discarders) != 1 or discarders[0] in winners):
            raise ReadError("a win on a discard needs one Discarder, who is not the Winner")
        count = len(winners)
        hans = self._numbers("fan" if "fan" in self._header.columns else "han", count)
        values = zip(
            winners, hans, self._numbers("fu", count), self._numbers("score", count), strict=True
        )
        wins = []
        for seat, han, fu, points in values:
            if points is None and han is None:
                raise ReadError(f"the win has no {'Fan' if self._hong_kong else 'Han'}")
            if points is None and fu is None and not self._hong_kong and 0 < (han or 0) < 5:
                raise ReadError(f"a win of {han} han needs its Fu")
            source = discarders[0] if outcome == "ron" else seat
            liable = next(iter(self._seats("liable")), None)
            wins.append(Win(seat, source, han=han, fu=fu or None, points=points, liable=liable))
        return sorted(wins, key=lambda win: (win.seat - win.source) % len(self._players))

    def _numbers(self, meaning: str, count: int) -> list[int | None]:
        """One number for each winner."""
        cell, what = self._cell(meaning), "Points" if meaning == "score" else meaning.capitalize()
        if not cell:
            return [None] * count
        parts = re.split(r" ?[+;/&] ?|, ", cell) if count > 1 else [cell]
        if len(parts) != count:
            raise ReadError(f"{what} needs a number for each of the {count} winners, as in 3 + 2")
        return [_amount(part, what) for part in parts]

    def _chombos(self) -> list[Penalty]:
        offenders = self._seats("offender") or self._seats("discarder") or self._seats("winner")
        if not offenders:
            raise ReadError("a chombo or false win needs its Offender")
        return [Penalty(seat, PenaltyKind.CHOMBO) for seat in offenders]

    def _draw(self, outcome: str) -> NoWin:
        winners, ready = self._seats("winner"), self._seats_if_recorded("tenpai")
        if outcome == "nagashi":
            if not winners:
                raise ReadError("a nagashi mangan needs its Winner")
            return NoWin(DrawReason.NAGASHI_MANGAN, seats=winners, ready=ready)
        if winners or self._seats("discarder"):
            raise ReadError("a draw has no Winner and no Discarder")
        if outcome == "abort":
            return NoWin(DrawReason.ABORTED)
        if ready is None and not self._hong_kong:
            raise ReadError("a draw cannot be paid without a Tenpai column")
        return NoWin(DrawReason.EXHAUSTIVE, ready=None if self._hong_kong else ready)

    def _changes(self) -> Points | None:
        """What each seat gained or lost, from columns such as "East change" or a member's."""
        titles = [name(title) for title in self._header.row.cells]
        taken = self._header.columns.values()
        by_name = {title: column for column, title in enumerate(titles) if column not in taken}
        typed = [
            self._cell(f"change {seat}") or cell_at(self._row, by_name.get(player))
            for seat, player in enumerate(self._players)
        ]
        if all(map(is_blank, typed)):
            return None
        return tuple(0 if is_blank(cell) else whole_number(cell, "A change") for cell in typed)


def _amount(cell: str, what: str) -> int | None:
    if is_blank(cell):
        return None
    if what == "Han" and plain_word(cell) in _LIMITS:
        return _LIMITS[plain_word(cell)]
    amount = whole_number(re.sub(r"(?i) ?(han|faa?n|fu|[翻飜番符])$", "", cell), what)
    if not 0 <= amount <= (10_000_000 if what == "Points" else 200):
        raise ReadError(f"{what} cannot be {quote(cell)}")
    return amount
