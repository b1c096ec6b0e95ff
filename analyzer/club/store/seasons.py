"""Seasons: named stretches of days, which may overlap."""

import datetime

from msgspec import convert

from analyzer.club.season import Season
from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.decisions import SetSeason
from analyzer.club.store.history import decide
from analyzer.club.store.typed import meant, plausible_day, typed_text
from parsers.messages import msg


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Season]:
        with self._database.reading() as db:
            return seasons(db)

    def set(self, name: str, start: datetime.date | None, end: datetime.date | None) -> None:
        """Add a season, or move the one of that name."""
        with self._database.writing() as db:
            start, end = (day and plausible_day(day) for day in (start, end))
            decide(db, checked_season(SetSeason(name, start, end)))

    def delete(self, name: str) -> None:
        """Its games stay."""
        with self._database.writing() as db:
            name = meant(name, [season.name for season in seasons(db)], msg("season"))
            decide(db, SetSeason(name, deleted=True))


def seasons(db: Connection) -> list[Season]:
    rows = db.execute("SELECT name, first_day, last_day FROM seasons ORDER BY first_day, name")
    return [
        convert({"name": name, "start": start, "end": end}, Season) for name, start, end in rows
    ]


def checked_season(season: SetSeason) -> SetSeason:
    start, end = season.start, season.end
    if start and end and end < start:
        raise ClubError(
            msg("a season cannot end on {end}, before it starts on {start}", end=end, start=start)
        )
    return SetSeason(typed_text(season.name, msg("a season's name")), start, end, season.deleted)
