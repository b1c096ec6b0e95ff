"""One row of a hand-by-hand sheet, as the outcome of a hand."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.sheets import cells, words
from parsers.formats.sheets.body import Line
from parsers.formats.sheets.sheet import Sheet
from parsers.messages import COMMA, joined, msg
from parsers.model.events import DrawReason, NoWin, Penalty, PenaltyKind, Points, Win
from parsers.model.names import likeness
from parsers.model.record import Hand
from parsers.model.rules.riichi import STICK
from parsers.model.spelling import quote
from parsers.sheet_layout import Role

_LIMIT_HAN = 5
_LEAST_FU = 20


class HandRow:
    def __init__(self, sheet: Sheet, line: Line, players: Sequence[str], hong_kong: bool) -> None:
        self._sheet = sheet
        self._line = line
        self._players = players
        self._hong_kong = hong_kong

    def hand(self) -> Hand:
        outcome = self._outcome()
        riichi = None if self._hong_kong else self._seats_if_recorded(Role.RIICHI)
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

    def _cell(self, role: Role) -> str:
        cell = self._sheet.cell(self._line, role)
        if cell in self._players:
            return cell
        # "Self-draw" may stand for the discarder, and "draw" for the winner.
        stands_in = role is not Role.OUTCOME and words.plain(cell) in words.OUTCOMES
        return "" if cells.is_blank(cell) or stands_in else cell

    def _seats(self, role: Role) -> tuple[int, ...]:
        cell, what = self._cell(role), role.capitalize()
        if (seats := cells.seats_named(cell, self._players)) is None:
            players = joined(self._players, COMMA)
            raise ReadError(
                msg(
                    "{what} is {cell}, but the players are {players}",
                    what=what,
                    cell=quote(cell),
                    players=players,
                )
            )
        if len(set(seats)) < len(seats):
            raise ReadError(msg("{what} names a player twice", what=what))
        return seats

    def _seats_if_recorded(self, role: Role) -> tuple[int, ...] | None:
        return tuple(sorted(self._seats(role))) if self._sheet.has(role) else None

    def _outcome(self) -> str:
        typed = self._cell(Role.OUTCOME)
        if not self._sheet.has(Role.OUTCOME) or words.plain(typed) == "win":
            if self._seats(Role.WINNER):
                if not self._sheet.has(Role.DISCARDER):
                    raise ReadError(
                        msg("a win cannot be paid without a column of Discarder or Outcome")
                    )
                return "ron" if 0 < len(self._seats(Role.DISCARDER)) < 3 else "tsumo"
            in_place = words.plain(self._sheet.cell(self._line, Role.WINNER))
            otherwise = "chombo" if self._cell(Role.OFFENDER) else "draw"
            typed = typed or words.OUTCOMES.get(in_place, otherwise)
        if words.plain(typed) not in words.OUTCOMES:
            choices = "ron, tsumo, draw, abort, nagashi, chombo"  # English: words to type
            if self._hong_kong:
                choices = "discard, self-draw, draw, false win"  # English: words to type
            raise ReadError(
                msg(
                    "Outcome is {typed}. Choose from {choices}", typed=quote(typed), choices=choices
                )
            )
        return words.OUTCOMES[words.plain(typed)]

    def _wins(self, outcome: str) -> list[Win]:
        winners, discarders = self._seats(Role.WINNER), self._seats(Role.DISCARDER)
        if not winners:
            raise ReadError(msg("the hand was won, but there is no Winner"))
        if outcome == "tsumo" and (len(winners) > 1 or len(discarders) == 1):
            raise ReadError(msg("a self-draw has one Winner and no Discarder"))
        if outcome == "ron" and (len(discarders) != 1 or discarders[0] in winners):
            raise ReadError(msg("a win on a discard needs one Discarder, who is not the Winner"))
        count = len(winners)
        hans = self._numbers(Role.FAN if self._cell(Role.FAN) else Role.HAN, count)
        values = zip(
            winners,
            hans,
            self._numbers(Role.FU, count),
            self._numbers(Role.POINTS, count),
            strict=True,
        )
        wins = []
        for seat, han, fu, points in values:
            if points is None and han is None:
                raise ReadError(
                    msg("the win has no Fan") if self._hong_kong else msg("the win has no Han")
                )
            if (
                points is None
                and fu is None
                and not self._hong_kong
                and 0 < (han or 0) < _LIMIT_HAN
            ):
                raise ReadError(msg("a win of {han} han needs its Fu", han=han))
            if fu and fu < _LEAST_FU and (han or 0) >= _LIMIT_HAN:
                raise ReadError(
                    msg(
                        "no hand has {han} han and {fu} fu. Have they changed places?",
                        han=han,
                        fu=fu,
                    )
                )
            source = discarders[0] if outcome == "ron" else seat
            liable = next(iter(self._seats(Role.LIABLE)), None)
            wins.append(Win(seat, source, han=han, fu=fu or None, points=points, liable=liable))
        return sorted(wins, key=lambda win: (win.seat - win.source) % len(self._players))

    def _numbers(self, role: Role, count: int) -> list[int | None]:
        """One number for each winner."""
        cell, what = self._cell(role), role.capitalize()
        if not cell:
            return [None] * count
        parts = re.split(r" ?[+;/&] ?|, ", cell) if count > 1 else [cell]
        if len(parts) != count:
            raise ReadError(
                msg(
                    "{what} needs a number for each of the {count} winners, as in 3 + 2",
                    what=what,
                    count=count,
                )
            )
        return [_amount(part, what) for part in parts]

    def _chombos(self) -> list[Penalty]:
        offenders = (
            self._seats(Role.OFFENDER) or self._seats(Role.DISCARDER) or self._seats(Role.WINNER)
        )
        if not offenders:
            raise ReadError(msg("a chombo or false win needs its Offender"))
        return [Penalty(seat, PenaltyKind.CHOMBO) for seat in offenders]

    def _draw(self, outcome: str) -> NoWin:
        winners, ready = self._seats(Role.WINNER), self._seats_if_recorded(Role.TENPAI)
        if outcome == "nagashi":
            if not winners:
                raise ReadError(msg("a nagashi mangan needs its Winner"))
            return NoWin(DrawReason.NAGASHI_MANGAN, seats=winners, ready=ready)
        if winners or self._seats(Role.DISCARDER):
            raise ReadError(msg("a draw has no Winner and no Discarder"))
        if outcome == "abort":
            return NoWin(DrawReason.ABORTED)
        if ready is None and not self._hong_kong:
            raise ReadError(msg("a draw cannot be paid without a Tenpai column"))
        return NoWin(DrawReason.EXHAUSTIVE, ready=None if self._hong_kong else ready)

    def _changes(self) -> Points | None:
        """What each seat gained or lost, from columns such as "East change" or a member's."""
        sheet, line = self._sheet, self._line
        by_name = {likeness(name): of for of, name in line.members.items()}
        typed = [
            sheet.cell(line, Role.CHANGE, by_name.get(likeness(player), seat))
            for seat, player in enumerate(self._players)
        ]
        if all(map(cells.is_blank, typed)):
            return None
        unit = 1 if self._hong_kong else sheet.unit(Role.CHANGE) or 1
        return tuple(_whole(cell, "change", unit) for cell in typed)


def _whole(cell: str, what: str, unit: int = 1) -> int:
    if cells.kind(cell) is cells.Kind.TEXT or (value := cells.amount(cell, what) * unit) % 1:
        raise ReadError(
            msg(
                "{capitalize} should be a whole number, not {cell}",
                capitalize=what.capitalize(),
                cell=quote(cell),
            )
        )
    return int(value)


def _amount(cell: str, what: str) -> int | None:
    if cells.is_blank(cell):
        return None
    if what == "Han" and words.plain(cell) in words.LIMITS:  # English: a column's role
        return words.LIMITS[words.plain(cell)]
    amount = _whole(re.sub(r"(?i) ?(han|faa?n|fu|[翻飜番符판부])$", "", cell), what)
    if not 0 <= amount <= (10_000_000 if what == "Points" else 200):  # English: a column's role
        raise ReadError(f"{what} cannot be {quote(cell)}")
    return amount
