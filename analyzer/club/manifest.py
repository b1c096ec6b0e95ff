"""An export's `club.json`: all that the organiser decided, which no game's file holds."""

from collections import Counter
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, json
from msgspec.structs import astuple

from analyzer.club.season import Season
from analyzer.club.store import Club
from analyzer.club.store.corrections import Correction
from analyzer.club.store.database import Connection
from analyzer.club.store.games import set_correction
from analyzer.club.store.members import aliases, join
from analyzer.club.store.originals import load_original
from analyzer.club.store.penalties import Penalty, penalties, save_penalty
from analyzer.club.store.seasons import save_season, seasons
from analyzer.club.store.settings import save_setting, setting
from parsers.errors import ReadError
from parsers.model.rules.house import choose_rules
from parsers.sources import Source

VERSION = 1
FILE_NAME = "club.json"
_SETTINGS = ("name", "min_games", "rules")  # never the password


class Manifest(Struct, kw_only=True):
    """Games are named by their keys, which come from their content."""

    paifu_club: int
    name: str | None = None
    min_games: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    rules: list[dict[str, Any]] | None = None
    aliases: dict[str, str] = {}
    seasons: list[Season] = []
    penalties: list[Penalty] = []
    corrections: dict[str, Correction] = {}
    removed: list[str] = []


def write_manifest(db: Connection) -> bytes:
    corrections = db.execute(
        "SELECT key, correction FROM games JOIN originals ON game = id "
        "WHERE correction IS NOT NULL ORDER BY id"
    )
    manifest = Manifest(
        paifu_club=VERSION,
        **{name: setting(db, name) for name in _SETTINGS},
        aliases=aliases(db),
        seasons=seasons(db),
        penalties=penalties(db, {}),
        corrections={key: json.decode(data, type=Correction) for key, data in corrections},
        removed=[key for (key,) in db.execute("SELECT key FROM games WHERE removed ORDER BY id")],
    )
    return json.format(json.encode(manifest)) + b"\n"


def read_manifest(source: Source) -> Manifest:
    try:
        document = json.decode(source.data.removeprefix(b"\xef\xbb\xbf"), type=dict[str, Any])
        if document.get("paifu_club") != VERSION:
            raise ReadError("is from a newer version of Paifu. Update Paifu", source=source.name)
        return msgspec.convert(document, Manifest)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise ReadError(f"is damaged: {error}", source=source.name) from None


def apply_manifest(club: Club, manifest: Manifest) -> list[str]:
    """Add what the club lacks; its own choices stand. Returns the keys of missing games."""
    for typed in manifest.rules or ():
        choose_rules(typed)
    with club.database.writing() as db:
        for name in _SETTINGS:
            if setting(db, name) is None:
                save_setting(db, name, getattr(manifest, name))
        missing = _apply_to_games(db, manifest)
        known = aliases(db)
        for alias, member in manifest.aliases.items():
            if alias not in known and alias not in known.values():
                join(db, member, [alias], check=False)
        named = {season.name for season in seasons(db)}
        for season in manifest.seasons:
            if season.name not in named:
                save_season(db, season)
        given = Counter(map(_content, penalties(db, {})))
        for penalty in manifest.penalties:
            given[_content(penalty)] -= 1
            if given[_content(penalty)] < 0:
                save_penalty(db, penalty)
    return missing


def _apply_to_games(db: Connection, manifest: Manifest) -> list[str]:
    missing, removed = [], set(manifest.removed)
    for key in dict.fromkeys((*manifest.corrections, *manifest.removed)):
        row = db.execute("SELECT id FROM games WHERE key = ?", (key,)).fetchone()
        if row is None:
            missing += [] if key in removed else [key]
            continue
        original = load_original(db, row[0])
        if key in manifest.corrections and original.correction is None:
            set_correction(db, original, manifest.corrections[key])
        if key in removed:
            db.execute("UPDATE games SET removed = 1 WHERE id = ? AND NOT removed", row)
    return missing


def _content(penalty: Penalty) -> tuple[object, ...]:
    """Without its id, and whether it is cancelled."""
    return astuple(penalty)[1:-1]
