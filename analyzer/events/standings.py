"""An event's standings, and the forms in which they are passed on."""

import csv
import io
from typing import NamedTuple

import pandas as pd

from analyzer.club import statistics
from analyzer.club.exporting import guarded
from analyzer.club.statistics.figure import result_unit
from analyzer.club.store import Club
from analyzer.club.store.events import ClubEvent
from parsers.messages import day, joined, msg, msg_n
from parsers.text import plain

_EMA_COLUMNS = (  # English: the file's own titles
    "Tournament name,Number of participants,Place,Player's first name,Player's last name,"
    "EMA number,Table points,Score,EMA member,Country,Date,Countrycourt,city,mers,shortname,rules,"
    "period,NbDays,Extra"
)


class Placed(NamedTuple):
    rank: int | None  # None without a finished game. Equal totals share one
    name: str
    games: int
    total: float
    written: str
    penalty: str  # the part of the total that is one, in words

    @property
    def label(self) -> str:
        return plain(f"{self.name} ({self.penalty})" if self.penalty else self.name)


def placed(club: Club, event: ClubEvent) -> list[Placed]:
    table, unit = statistics.standings(club.event_data(event)), result_unit(event.kind)
    totals, penalties = table["total"].fillna(0), table["penalties"]
    rows = zip(table["rank"], table.index, table["games"], totals, penalties, strict=True)
    return [
        Placed(
            None if pd.isna(rank) else int(rank),
            name,
            games,
            total,
            statistics.written(total, unit),
            msg("with penalty {points}", points=statistics.written(off, unit)) if off else "",
        )
        for rank, name, games, total, off in rows
    ]


def subtitle(event: ClubEvent) -> str:
    done = sum(each.confirmed for each in event.rounds)
    after = msg_n("After {n} round", "After {n} rounds", done) if done else ""
    return joined((day(event.about.date), after if not event.open_round else msg("So far")), " · ")


def as_text(event: ClubEvent, rows: list[Placed]) -> str:
    lines = (f"{row.rank or '–'}. {row.label}  {row.written}" for row in rows)
    return "\n".join([plain(event.about.name), str(subtitle(event)), *lines])


def as_ema_file(event: ClubEvent, rows: list[Placed]) -> bytes:
    """In the columns of one federation's export. EMA's own template was not seen."""
    about, ranked, text = event.about, [row for row in rows if row.rank], io.StringIO()
    entrants, out = {entrant.name: entrant for entrant in about.entrants}, csv.writer(text)
    out.writerow(_EMA_COLUMNS.split(","))
    for row in ranked:
        first, _, last = row.name.rpartition(" ")
        entrant = entrants.get(row.name)
        number, country = (entrant.ema, entrant.country) if entrant else ("", "")
        person = (
            guarded(first),
            guarded(last.upper()),
            number if number.isdigit() else guarded(number),
        )
        out.writerow(
            [
                *(guarded(about.name), len(ranked), row.rank, *person, 1, round(row.total * 1000)),
                *("YES" if number else "", guarded(country.upper()), f"{about.date:%d.%m.%Y}"),
                *("", "", "", "", "Riichi", "", "", "NO"),  # English: its keywords
            ]
        )
    return text.getvalue().encode("utf-8-sig")
