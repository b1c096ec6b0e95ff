"""A table's link, with which it records its own game and nothing else."""

import hashlib
import hmac
import secrets
from typing import NamedTuple

from analyzer.club.store import Club, ClubError
from analyzer.club.store.decisions import SetRound
from analyzer.club.store.events import ClubEvent
from analyzer.club.store.settings import save_setting, setting
from analyzer.recording import changes
from analyzer.recording.edits import Change, Delete, Enter, Finish, Reopen
from parsers.messages import msg

_SECRET = "table-secret"  # it is in backups, and never in an export


class Place(NamedTuple):
    event: ClubEvent
    round: SetRound
    table: int  # from 1


def key_for(club: Club, draft: str) -> str:
    with club.database.reading() as db:
        secret = setting(db, _SECRET)
    if secret is None:
        with club.database.writing(revise=False) as db:
            save_setting(db, _SECRET, secret := setting(db, _SECRET) or secrets.token_hex(32))
    return _signed(secret, draft)


def admits(club: Club, draft: str, key: str) -> bool:
    with club.database.reading() as db:
        secret = setting(db, _SECRET)
    return bool(secret) and key.isascii() and hmac.compare_digest(_signed(secret, draft), key)


def _signed(secret: str, draft: str) -> str:
    return hmac.new(secret.encode(), draft.encode(errors="replace"), hashlib.sha256).hexdigest()[
        :24
    ]


def place_of(club: Club, draft: str) -> Place | None:
    places = (
        Place(event, played, number)
        for event in club.events.all()
        for played in event.rounds
        for number, table in enumerate(played.tables, 1)
        if table.draft == draft
    )
    return next(places, None)


def is_open(club: Club, draft: str) -> bool:
    """An event's table is until its round is confirmed, and any other until its game is saved."""
    if (sheet := changes.load_sheet(club, draft)) is None or sheet.ended == "discarded":
        return False
    place = place_of(club, draft)
    return not (place.round.confirmed if place else sheet.in_club)


def check_change(club: Club, draft: str, change: Change) -> None:
    if not is_open(club, draft):
        raise ClubError(msg("This game is closed. Only the organiser can change it now."))
    if not isinstance(change, Enter | Delete | Finish | Reopen):
        raise ClubError(msg("Only the organiser can change who plays, or discard the game."))
