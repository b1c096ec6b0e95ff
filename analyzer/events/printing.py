"""A round on paper: who sits where, and a card for each table with its code and a blank sheet."""

from collections.abc import Callable
from functools import lru_cache

import segno

from analyzer.club.pages.blocks import asset, template
from analyzer.club.store.decisions import SetRound
from analyzer.club.store.events import ClubEvent
from analyzer.events.clocks import LAST_HANDS
from parsers.messages import day
from parsers.model.tiles import WIND_NAMES
from parsers.text import plain


@lru_cache(maxsize=128)  # a code for each table of the largest event
def qr_code(link: str) -> str:
    """An image's address. It is black on white on any page, which every camera reads."""
    return segno.make(link, micro=False).svg_data_uri(light="#fff", border=3, omitsize=True)


def printable(event: ClubEvent, played: SetRound, link: Callable[[str], str] | None) -> bytes:
    tables = [(table.players, link and qr_code(link(table.draft))) for table in played.tables]
    seats = (
        (name, number, wind)
        for number, table in enumerate(played.tables, 1)
        for name, wind in zip(table.players, WIND_NAMES, strict=False)
    )
    page = template(asset("round.html", __package__)).render(
        style=asset("round.css", __package__),
        name=event.about.name,
        date=day(event.about.date),
        round=played,
        tables=tables,
        seats=sorted(seats, key=lambda seat: seat[0].casefold()),
        winds=WIND_NAMES,
        minutes=event.about.minutes,
        last_hands=LAST_HANDS[event.about.last_hands],
    )
    return plain(page, lines=True).encode(errors="replace")
