"""An export's `club.json`: the history, and all else that no game's file holds."""

import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, json
from msgspec.structs import replace

from analyzer.club.season import Season
from analyzer.club.store.corrections import Correction
from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import (
    Decision,
    Import,
    Penalise,
    PutInEvent,
    Rescore,
    TypedRules,
)
from analyzer.club.store.derived import load_facts
from analyzer.club.store.entries import Entry, entries, is_in_force
from analyzer.club.store.known_sheets import known_sheets
from analyzer.club.store.originals import load_copies, rules_chosen_at
from analyzer.club.store.penalties import Penalty
from analyzer.club.store.settings import setting
from analyzer.club.store.states import State, Verdict, overlaps_of
from parsers.errors import ReadError
from parsers.limits import MAX_TEXT
from parsers.messages import msg
from parsers.sheet_layout import KnownSheet
from parsers.sources import Source, file_name

VERSION = 2
FILE_NAME = "club.json"
SETTINGS = ("name", "min_games", "rules", "language")  # never the password

Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Moment = Annotated[datetime.datetime, Meta(tz=True)]


class ExportedGame(Struct, omit_defaults=True):
    """Where it came from, so that its sheet can still be mended."""

    source: Text
    sheet: int | None = None
    place: Text = ""


class ExportedEntry(Struct, omit_defaults=True):
    uid: Text
    made: Moment
    decision: Decision
    games: list[str] = []
    undone: bool = False
    changed: Moment | None = None


class Manifest(Struct, kw_only=True, omit_defaults=True):
    """Games are named by their keys."""

    paifu_club: int
    id: str = ""
    checksum: str = ""  # of the export's other files
    name: Text | None = None
    min_games: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    language: Text | None = None
    rules: list[TypedRules] | None = None
    sheets: list[KnownSheet] = []
    history: list[ExportedEntry] = []
    overlaps: list[tuple[str, str, Verdict]] = []
    games: dict[str, ExportedGame] = {}


class FirstManifest(Manifest, kw_only=True):
    """As the first release wrote it."""

    aliases: dict[str, str] = {}
    seasons: list[Season] = []
    penalties: list[Penalty] = []
    corrections: dict[str, Correction] = {}
    removed: list[str] = []


def write_manifest(db: Connection, checksum: str) -> bytes:
    keys = dict(db.execute("SELECT id, key FROM games WHERE state != ?", (State.WITHDRAWN,)))
    linked = [game for (game,) in db.execute("SELECT DISTINCT game FROM overlaps") if game in keys]
    manifest = Manifest(
        paifu_club=VERSION,
        checksum=checksum,
        **{name: setting(db, name) for name in ("id", *SETTINGS)},
        sheets=[replace(sheet, entry="") for sheet in known_sheets(db)],
        history=[found for entry in entries(db) if (found := _exported(db, entry, keys))],
        overlaps=[
            (keys[game], keys[other], verdict)
            for game in linked
            for (one, other), verdict in overlaps_of(db, game, answered=False).items()
            if one == game and other in keys and verdict is not Verdict.FOUND
        ],
        games={key: _origin(db, game) for game, key in keys.items()},
    )
    return json.format(json.encode(manifest), indent=1) + b"\n"


def _exported(db: Connection, entry: Entry, keys: dict[int, str]) -> ExportedEntry | None:
    """Imports are left out, since the games' files are what came of them."""
    decision, games = entry.decision, [game for game in entry.games if game in keys]
    if isinstance(decision, Import) or (entry.brought_by and not is_in_force(db, entry.brought_by)):
        return None
    if isinstance(decision, Rescore):
        copies = ((game, load_copies(db, game, documents=False)) for game in games)
        if not (games := [game for game, found in copies if rules_chosen_at(found) < entry.id]):
            return None
    elif isinstance(decision, Penalise):
        decision = decision if games else replace(decision, seats=(), seat=0)
    elif len(games) < len(entry.games) and not isinstance(decision, PutInEvent):
        return None
    named = [keys[game] for game in games]
    return ExportedEntry(entry.uid, entry.made, decision, named, entry.undone, entry.changed)


def _origin(db: Connection, game: int) -> ExportedGame:
    origin = load_copies(db, game, documents=False)[load_facts(db, game).leader].origin
    return ExportedGame(file_name(origin.source)[:MAX_TEXT], origin.sheet, origin.place)


def read_manifest(source: Source) -> Manifest:
    try:
        document = json.decode(source.data.removeprefix(b"\xef\xbb\xbf"), type=dict[str, Any])
        if (version := document.get("paifu_club")) not in (1, VERSION):
            raise ReadError(
                msg("is from a newer version of Paifu. Update Paifu"), source=source.name
            )
        return msgspec.convert(document, FirstManifest if version == 1 else Manifest)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise ReadError(msg("is damaged: {error}", error=error), source=source.name) from None
