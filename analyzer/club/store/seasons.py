"""Seasons: named stretches of days, which may overlap."""

import datetime

from msgspec import convert

from analyzer.club.season import Season
from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.originals import iso
from analyzer.club.store.words import meant, typed_text


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Season]:
        with self._database.reading() as db:
            return seasons(db)

    def set(self, name: str, start: datetime.date | None, end: datetime.date | None) -> None:
        """Add a season, or move the one of that name."""
        with self._database.writing() as db:
            save_season(db, Season(name, start, end))

    def delete(self, name: str) -> None:
        """Its games stay."""
        with self._database.writing() as db:
            name = meant(name, [season.name for season in seasons(db)], "season")
            db.execute("DELETE FROM seasons WHERE name = ?", (name,))


def seasons(db: Connection) -> list[Season]:
    rows = db.execute("SELECT name, first_day, last_day FROM seasons ORDER BY first_day, name")
    return [
        convert({"name": name, "start": start, "end": end}, Season) for name, start, end in rows
    ]


def save_season(db: Connection, season: Season) -> None:
    start, end = (text and text[:10] for text in (iso(season.start), iso(season.end)))
    if start and end and end < start:
        raise ClubError(f"a season cannot end on {end}, before it starts on {start}")
    name = typed_text(season.name, "a season's name")
    db.execute("REPLACE INTO seasons VALUES (?, ?, ?)", (name, start, end))
