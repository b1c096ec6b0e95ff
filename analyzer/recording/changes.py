"""Changes to a club's drafts, as browsers send them: perhaps late, and perhaps more than once.

Each id gets one verdict, which is written with the draft and outlasts the game's end. A change that
was made is never made again. One that was refused is never made at all, so that a copy still on
its way cannot overrule what the table then decides.
"""

import threading
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from analyzer.club.store import Club, ClubError
from analyzer.club.store.aliases import aliases
from analyzer.club.store.drafts import Rewrite
from analyzer.club.store.events import ListError
from analyzer.club.store.listing import Game
from analyzer.club.store.originals import table_source
from analyzer.club.store.typed import typed_text
from analyzer.recording.choices import lengths, rule_sets
from analyzer.recording.earlier import sheet_of, upgraded
from analyzer.recording.edits import Cause, Change, ClashError, Reseat, Start, edited
from analyzer.recording.entries import EntryError
from analyzer.recording.sheet import Sheet, finish, play
from parsers.messages import msg
from parsers.model.names import likeness
from parsers.model.rules.settings import plain_settings
from parsers.model.spelling import quote

# A draft is read, changed and written back, and two phones may have the same game open.
changing = threading.Lock()


Guard = Callable[[Change], None]


class Refusal(NamedTuple):
    change: str
    message: str
    cause: Cause = "wrong"
    rival: str | None = None  # the hand of the game with which it clashes


class Verdicts(NamedTuple):
    done: list[str]
    refusal: Refusal | None = None  # the changes after it were not tried


def load_sheet(club: Club, game: str) -> Sheet | None:
    """Whether the game has ended or not."""
    return _sheet(club, game, club.drafts.load(game))


def unfinished(club: Club) -> dict[str, Sheet]:
    """The last changed first."""
    sheets = {}
    for draft in club.drafts.all():
        try:
            sheets[draft.id] = _as_sheet(club, draft.data)
        except ClubError:
            continue  # it stays in the club, and its link says why it cannot be opened
    return sheets


def saved_game(club: Club, game: str) -> Game | None:
    """The club's game that this draft became."""
    return club.games.from_source(table_source(game))


def counted_game(club: Club, game: str) -> Game | None:
    """The same, or the game that the organiser has chosen in its place."""
    saved = saved_game(club, game)
    return club.games.get(saved.like) if saved and saved.like and saved.state == "double" else saved


def apply_changes(
    club: Club, game: str, changes: Sequence[Change], guard: Guard | None = None
) -> Verdicts:
    """Make each change that has no verdict yet. A fault of the club's file raises, or `guard`."""
    done: list[str] = []
    for change in changes:
        with changing:
            if refusal := _judge(club, game, change, guard):
                return Verdicts(done, refusal)
        done.append(change.id)
    return Verdicts(done)


def _judge(club: Club, game: str, change: Change, guard: Guard | None) -> Refusal | None:
    stored = club.drafts.load(game)
    sheet = _sheet(club, game, stored)
    if sheet and change.id in sheet.made:
        return None
    if guard:
        guard(change)
    try:
        new = _changed(club, game, sheet, change)
    except EntryError as error:
        if sheet and change.id not in sheet.refused:
            sheet = replace(sheet, refused=(*sheet.refused, change.id))
            club.drafts.rewrite(game, _over(stored, sheet))
        why = (error.cause, error.rival) if isinstance(error, ClashError) else ("wrong", None)
        return Refusal(change.id, error.message, *why)
    if change.id in new.refused:
        return Refusal(change.id, msg("this could not go in at first, and now it can"), "passed")
    rewrite = _over(stored, replace(new, made=(*new.made, change.id)))
    if new.ended == "saved" and new is not sheet:
        record = replace(finish(new, new.scores).record, source=table_source(game))
        club.add_record(record, draft=game, receipt=rewrite)
    else:
        club.drafts.rewrite(game, rewrite)
    return None


def _over(stored: Any, sheet: Sheet) -> Rewrite:
    return Rewrite(sheet, was=stored, ended=bool(sheet.ended))


def _changed(club: Club, game: str, sheet: Sheet | None, change: Change) -> Sheet:
    if sheet is None:
        if isinstance(change, Start):
            return _started(club, change)
        raise ClashError("missing", msg("the club has no such game"))
    if isinstance(change, Reseat):
        change = replace(change, to=replace(change.to, players=_members(club, change.to.players)))
    new = edited(sheet, change)
    if new is not sheet and (why := club.games.overruling(table_source(game))):
        raise EntryError(why)
    if new.players != sheet.players and change.id not in sheet.refused:
        try:
            club.events.follow_names(game, sheet.players, new.players)
        except ListError as error:
            raise EntryError(error.message) from None
    return new


def _started(club: Club, start: Start) -> Sheet:
    chosen = rule_sets(club.settings.rules).get(start.rules)
    if chosen is None or start.length not in lengths(chosen.rules):
        raise EntryError(msg("those rules are no longer on offer: choose again"))
    sheet = Sheet(
        players=_members(club, start.players),
        seating=start.seating,
        settings=plain_settings(replace(chosen.rules, length=start.length)),
        started=start.started,
    )
    play(sheet)
    return sheet


def _members(club: Club, typed: Sequence[str]) -> tuple[str, ...]:
    """An alias, or a name that looks alike, means the member, unless it could mean two."""
    known = {name: m.name for m in club.members.all() for name in (m.name, *m.aliases)}
    players: list[str] = []
    for text in typed:
        try:
            name = typed_text(text, msg("a player's name"))
        except ClubError as error:
            raise EntryError(error.message) from None
        alike = {member for other, member in known.items() if likeness(other) == likeness(name)}
        name = known.get(name, alike.pop() if len(alike) == 1 else name)
        if name in players:
            raise EntryError(msg("{name} cannot take two seats", name=quote(name)))
        known.setdefault(name, name)
        players.append(name)
    return tuple(players)


def _sheet(club: Club, game: str, stored: object) -> Sheet | None:
    if stored is not None:
        return _as_sheet(club, stored)
    saved = saved_game(club, game)
    return sheet_of(club.games.replay(saved.id)) if saved else None


def _as_sheet(club: Club, data: object) -> Sheet:
    """Under the members' names of today, unless two of its seats have become one member's."""
    try:
        sheet = msgspec.convert(upgraded(data), Sheet)
    except msgspec.ValidationError:
        raise ClubError(
            msg("this unfinished game was started by another version of Paifu")
        ) from None
    with club.database.reading() as db:
        known = aliases(db)
    players = tuple(known.get(name, name) for name in sheet.players)
    return replace(sheet, players=players) if len(set(players)) == len(players) else sheet
