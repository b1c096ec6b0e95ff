"""What a scorer can do to a game, and what that does to its sheet.

A change may arrive long after it was made. So it says what it was meant for, and is refused
where another phone has altered just that.
"""

import datetime
from typing import Annotated, Literal, TypeAlias, assert_never

from msgspec import Meta, Struct
from msgspec.structs import replace

from analyzer.club.store.decisions import Key
from analyzer.recording.entries import Entry, EntryError, Seats
from analyzer.recording.sheet import Sheet, finish, play
from parsers.limits import MAX_HANDS, MAX_POINTS
from parsers.messages import msg
from parsers.model.rules import Length

Id: TypeAlias = Key
Scores = tuple[Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)], ...]
Names = Annotated[tuple[str, ...], Meta(max_length=4)]

Cause = Literal[
    "wrong",  # it cannot be so
    "taken",  # a hand that its phone did not know of stands in its place
    "changed",  # what it was meant for is no longer as its phone knew it
    "gone",  # the hand that it corrects has been deleted
    "ended",  # the game has been saved or discarded
    "missing",  # the club has no such game
    "passed",  # it was refused once, for a cause that has passed
]


class ClashError(EntryError):
    """A change that may be right in itself. Only the table can say what is to become of it."""

    def __init__(self, cause: Cause, message: str, rival: str | None = None) -> None:
        super().__init__(message)
        self.cause, self.rival = cause, rival


class _Change(Struct, frozen=True, kw_only=True, tag_field="do", tag=str.lower):
    id: Id


class Start(_Change, frozen=True):
    players: Names
    rules: str  # a key of `rule_sets`
    length: Length
    started: Annotated[datetime.datetime, Meta(tz=False)]
    seating: Seats = ()


class Enter(_Change, frozen=True):
    """Adds a hand, or corrects one that `was` otherwise."""

    hand: Id
    entry: Entry
    after: tuple[Id, ...]  # the hands that its phone knew to be earlier
    before: tuple[Id, ...] = ()  # and later
    was: Entry | None = None


class Delete(_Change, frozen=True):
    hand: Id
    was: Entry


class Seating(Struct, frozen=True):
    players: Names
    seating: Seats


class Reseat(_Change, frozen=True):
    to: Seating
    was: Seating


class Finish(_Change, frozen=True):
    hands: tuple[Entry, ...]
    scores: Scores | None = None
    was: Scores | None = None  # the final scores with which it was saved before


class Discard(_Change, frozen=True):
    hands: tuple[Entry, ...]


class Reopen(_Change, frozen=True):
    pass


Change: TypeAlias = Start | Enter | Delete | Reseat | Finish | Discard | Reopen


def edited(sheet: Sheet, change: Change) -> Sheet:
    """The sheet after the change: the same one, if it is already as the change would have it."""
    new = _edited(sheet, change)
    if new is sheet or isinstance(change, Reopen):
        return new
    if sheet.ended == "saved":
        raise ClashError("ended", msg("the game was saved before this reached it"))
    if sheet.ended:
        raise ClashError("ended", msg("the game was discarded before this reached it"))
    if isinstance(change, Finish):
        finish(new, new.scores)
    elif not isinstance(change, Discard):
        play(new, changed=change.hand if isinstance(change, Enter) else None)
    return new


def _edited(sheet: Sheet, change: Change) -> Sheet:
    match change:
        case Start():
            return sheet  # two phones have each brought back a game that the club had lost
        case Enter():
            return _entered(sheet, change)
        case Delete(hand=hand):
            if hand not in sheet.hands:
                return sheet
            _check_hand(sheet, change)
            return sheet.without_hand(hand)
        case Reseat():
            return _reseated(sheet, change)
        case Finish(scores=scores):
            if sheet.ended == "saved" and scores in (None, sheet.scores):
                return sheet
            if not sheet.ended:
                _check_game(sheet, change)
            return replace(sheet, ended="saved", in_club=True, scores=scores)
        case Discard():
            if sheet.in_club:
                raise EntryError(
                    msg("this game has been saved, and only the Admin page can remove it")
                )
            if sheet.ended:
                return sheet
            _check_game(sheet, change)
            return replace(sheet, ended="discarded")
        case Reopen():
            return replace(sheet, ended=None)
        case _:
            assert_never(change)


def _entered(sheet: Sheet, change: Enter) -> Sheet:
    if change.hand in sheet.hands:
        if sheet.hands[change.hand] == change.entry:
            return sheet
        _check_hand(sheet, change)
        return sheet.with_hand(change.hand, change.entry)
    if change.was:
        raise ClashError("gone", msg("this hand was deleted before your correction reached it"))
    if len(sheet.hands) >= MAX_HANDS:
        raise EntryError(msg("a game has at most {max_hands} hands", max_hands=MAX_HANDS))
    hands, place = list(sheet.hands.items()), sheet.place_after(change.after)
    for following, _ in hands[place : place + 1]:
        if following not in change.before:
            raise ClashError("taken", msg("a hand was entered here in the meantime"), following)
    hands.insert(place, (change.hand, change.entry))
    return replace(sheet, hands=dict(hands))


def _reseated(sheet: Sheet, change: Reseat) -> Sheet:
    now, to = Seating(sheet.players, sheet.order), change.to
    if to == now:
        return sheet
    if change.was != now:
        raise ClashError("changed", msg("the names or seats were changed in the meantime"))
    wins = sheet.saved_wins if to.seating == now.seating else {}
    return replace(sheet, players=to.players, seating=to.seating, saved_wins=wins)


def _check_hand(sheet: Sheet, change: Enter | Delete) -> None:
    if sheet.hands[change.hand] != change.was:
        raise ClashError("changed", msg("this hand was corrected in the meantime"), change.hand)


def _check_game(sheet: Sheet, change: Finish | Discard) -> None:
    """Nobody ends a game without having seen all that is in it."""
    scores = change.was if isinstance(change, Finish) else None
    if (change.hands, scores) != (tuple(sheet.hands.values()), sheet.scores):
        raise ClashError("changed", msg("the game has changed since you last saw it"))
