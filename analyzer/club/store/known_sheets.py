"""The score sheets whose reading the organiser has confirmed, for their later copies."""

from collections.abc import Iterable

from msgspec import json
from msgspec.structs import replace

from analyzer.club.store.database import ClubError, Connection, Database
from parsers.house_rules import choose_rules
from parsers.messages import msg
from parsers.model.rules import Rules
from parsers.sheet_layout import KnownSheet

MOST_SHEETS = 100


class KnownSheets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[KnownSheet]:
        with self._database.reading() as db:
            return known_sheets(db)

    def forget(self, sheet: KnownSheet) -> None:
        """Its games stay. Its next copy is asked about afresh."""
        with self._database.writing() as db:
            if sheet not in (stored := stored_sheets(db)):
                raise ClubError(msg("the club no longer remembers that sheet"))
            save_sheets(db, (each for each in stored if each != sheet))


def known_sheets(db: Connection) -> list[KnownSheet]:
    """The latest comes last. Undoing an import takes back its answers too."""
    undone = {uid for (uid,) in db.execute("SELECT uid FROM history WHERE undone")}
    return [sheet for sheet in stored_sheets(db) if sheet.entry not in undone]


def stored_sheets(db: Connection) -> list[KnownSheet]:
    row = db.execute("SELECT value FROM settings WHERE name = 'sheets'").fetchone()
    return json.decode(row[0], type=list[KnownSheet]) if row else []


def save_sheets(db: Connection, sheets: Iterable[KnownSheet]) -> None:
    """Also an empty list, which keeps an older export from bringing any back."""
    latest = list(sheets)[-MOST_SHEETS:]
    db.execute("REPLACE INTO settings VALUES ('sheets', ?)", (json.encode(latest),))


def remember(db: Connection, sheet: KnownSheet, earlier: KnownSheet | None) -> None:
    stored = stored_sheets(db)
    if stored[-1:] != [sheet]:
        save_sheets(db, [*(s for s in stored if s != earlier and s.marks != sheet.marks), sheet])


def follow_the_club(db: Connection, rules: Rules) -> None:
    """A club's new rules are for every sheet of their family, also one that had its own."""

    def is_overruled(sheet: KnownSheet) -> bool:
        return bool(sheet.rules) and choose_rules(sheet.rules or {}).rules.family == rules.family

    if any(map(is_overruled, stored := stored_sheets(db))):
        save_sheets(db, (replace(s, rules=None) if is_overruled(s) else s for s in stored))
