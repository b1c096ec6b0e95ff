"""The day and the title that an event gives to the games of its tables."""

import datetime
from typing import NamedTuple

from msgspec.structs import replace

from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import SetEvent, SetRound
from analyzer.club.store.entries import in_force
from analyzer.club.store.settings import setting
from parsers.languages import nearest
from parsers.messages import ENGLISH, msg, speaking
from parsers.model.record import Record


class Occasion(NamedTuple):
    title: str
    day: datetime.date

    def given_to(self, record: Record) -> Record:
        time = record.date.time() if record.date else datetime.time()
        return replace(record, title=self.title, date=datetime.datetime.combine(self.day, time))


def table_name(number: int, table: int) -> str:
    return msg("Round {round}, table {table}", round=number, table=table)


def occasions(db: Connection, only: set[str] | None = None) -> dict[str, Occasion]:
    """By a table's draft. A title is stored as text, so it is worded in the club's language."""
    rounds = {(each.event, each.number): each for _, each in in_force(db, SetRound)}
    events = {about.event: about for _, about in in_force(db, SetEvent)}
    with speaking(nearest([setting(db, "language") or ""]) or ENGLISH):
        return {
            table.draft: Occasion(f"{about.name} · {table_name(each.number, number)}", about.date)
            for each in rounds.values()
            if (about := events.get(each.event))
            for number, table in enumerate(each.tables, 1)
            if only is None or table.draft in only
        }
