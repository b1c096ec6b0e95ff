"""Changes to a club's drafts, as browsers send them: perhaps late, and perhaps more than once."""

import datetime
import threading
from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from analyzer.club.store import Club, ClubError
from analyzer.club.store.games import Game
from analyzer.club.store.words import typed_text
from analyzer.recording.choices import lengths, rule_sets
from analyzer.recording.entries import Entry, EntryError
from analyzer.recording.sheet import Sheet, finish, play
from parsers.limits import MAX_POINTS
from parsers.model.rules import Length
from parsers.model.rules.settings import plain_settings
from parsers.model.words import fold, quote

Id = Annotated[str, Meta(pattern=r"^[a-z0-9]{8,32}\Z")]
Scores = tuple[Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)], ...]

# A draft is read, changed and written back, and two phones may have the same game open.
_changing = threading.Lock()


class _Change(Struct, frozen=True, kw_only=True, tag_field="do", tag=str.lower):
    id: Id
    device: Id
    seen: Annotated[int, Meta(ge=0)] = 0  # how many of the game's changes the device knew of


class Start(_Change, frozen=True):
    players: tuple[str, ...]
    rules: str  # a key of `rule_sets`
    length: Length
    started: Annotated[datetime.datetime, Meta(tz=False)]


class Enter(_Change, frozen=True):
    entry: Entry
    hand: Id | None = None  # the hand to correct; None adds one


class Undo(_Change, frozen=True):
    hand: Id


class Finish(_Change, frozen=True):
    scores: Scores | None = None


class Discard(_Change, frozen=True):
    pass


Change: TypeAlias = Start | Enter | Undo | Finish | Discard


class Refusal(NamedTuple):
    change: str
    message: str
    conflict: bool = False  # nothing is wrong with it, but another device came first


class Receipt(NamedTuple):
    done: list[str]
    refusal: Refusal | None = None  # the changes after it were not tried


def load_sheet(club: Club, game: str) -> Sheet | None:
    data = club.drafts.load(game)
    return None if data is None else _as_sheet(data)


def unfinished(club: Club) -> dict[str, Sheet]:
    """The last changed first."""
    sheets = {}
    for draft in club.drafts.all():
        try:
            sheets[draft.id] = _as_sheet(draft.data)
        except ClubError:
            continue  # it stays in the club, and its link says why it cannot be opened
    return sheets


def saved_game(club: Club, game: str) -> Game | None:
    """The club's game that this draft became."""
    found = (*club.games.find(game), *club.games.find(game, removed=True))
    return next((one for one in found if one.source == _source(game)), None)


def apply_changes(club: Club, game: str, changes: Sequence[Change]) -> Receipt:
    """Make each change that has not been made yet. A fault of the club's file raises."""
    done: list[str] = []
    with _changing:
        for change in changes:
            sheet = load_sheet(club, game)
            if sheet is None or all(change.id != made for made, _ in sheet.log):
                if sheet and any(by != change.device for _, by in sheet.log[change.seen :]):
                    message = "another device changed this game in the meantime"
                    return Receipt(done, Refusal(change.id, message, conflict=True))
                try:
                    _apply(club, game, sheet, change, changes)
                except EntryError as error:
                    return Receipt(done, Refusal(change.id, str(error)))
            done.append(change.id)
    return Receipt(done)


def _apply(
    club: Club, game: str, sheet: Sheet | None, change: Change, batch: Sequence[Change]
) -> None:
    if sheet is None:
        saved = saved_game(club, game)
        ending = Finish if saved else Discard
        if any(isinstance(one, ending) for one in batch):
            return  # these changes ended the game, and word of that did not get back
        if saved or not isinstance(change, Start):
            raise EntryError(f"this game has been {'saved' if saved else 'discarded'} already")
        sheet = _started(club, change)
    elif isinstance(change, Finish):
        record = finish(sheet, change.scores).record
        club.add_record(replace(record, source=_source(game)), draft=game)
        return
    elif isinstance(change, Discard):
        club.drafts.delete(game)
        return
    else:
        sheet = _changed(sheet, change)
    club.drafts.save(game, replace(sheet, log=(*sheet.log, (change.id, change.device))))


def _changed(sheet: Sheet, change: Start | Enter | Undo) -> Sheet:
    if isinstance(change, Start):
        raise EntryError("this game has been started already")
    if isinstance(change, Undo):
        hands = {hand: entry for hand, entry in sheet.hands.items() if hand != change.hand}
        sheet = replace(sheet, hands=hands)
    elif change.hand is None or change.hand in sheet.hands:
        sheet = sheet.with_hand(change.hand or change.id, change.entry)
    else:
        raise EntryError("that hand has been taken back")
    play(sheet, changed=change.hand or change.id)
    return sheet


def _started(club: Club, start: Start) -> Sheet:
    chosen = rule_sets(club.settings.rules).get(start.rules)
    if chosen is None or start.length not in lengths(chosen.rules):
        raise EntryError("those rules are no longer on offer: choose again")
    if len(start.players) != chosen.rules.seats:
        raise EntryError(f"these rules are for {chosen.rules.seats} players")
    return Sheet(
        players=_members(club, start.players),
        settings=plain_settings(replace(chosen.rules, length=start.length)),
        started=start.started,
    )


def _members(club: Club, typed: Sequence[str]) -> tuple[str, ...]:
    """An alias or another letter case means the member, unless it could mean two."""
    known = {name: m.name for m in club.members.all() for name in (m.name, *m.aliases)}
    players: list[str] = []
    for text in typed:
        try:
            name = typed_text(text, "a player's name")
        except ClubError as error:
            raise EntryError(str(error)) from None
        alike = {member for other, member in known.items() if fold(other) == fold(name)}
        name = known.get(name, alike.pop() if len(alike) == 1 else name)
        if name in players:
            raise EntryError(f"{quote(name)} cannot take two seats")
        known.setdefault(name, name)
        players.append(name)
    return tuple(players)


def _as_sheet(data: object) -> Sheet:
    try:
        return msgspec.convert(data, Sheet)
    except msgspec.ValidationError:
        raise ClubError("this unfinished game was started by another version of Paifu") from None


def _source(game: str) -> str:
    """A saved game names its draft, which is how a repeated request finds it."""
    return f"recorded at the table ({game})"
