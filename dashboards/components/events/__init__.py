"""An event's tables, standings and clock, as its page and the wall display draw them."""

import math
from functools import cache
from itertools import repeat
from typing import Any

import streamlit as st

from analyzer.club.pages.blocks import template
from analyzer.club.store import Club
from analyzer.club.store.decisions import SetRound
from analyzer.club.store.events import ClubEvent
from analyzer.events import clocks, rounds
from analyzer.events.printing import qr_code
from analyzer.events.standings import Placed, placed, subtitle
from dashboards.components.web.assets import asset, mountable
from parsers.messages import tr
from parsers.model.tiles import WIND_NAMES
from parsers.text import plain

_SEATING_SECONDS = 5 * 60  # of a round's clock, for which the wall still shows who sits where


def show_style() -> None:
    st.html(f"<style>{asset('events/events.css')}</style>")


@cache
def _macros() -> Any:
    return template(asset("events/events.html")).module


def _html(macro: str, *arguments: object) -> str:
    return plain(str(getattr(_macros(), macro)(*arguments)), lines=True)


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def _tables(progress: list[rounds.Progress], clock: clocks.Clock, *, linked: bool) -> list[object]:
    return [
        {
            "seats": [
                *zip(WIND_NAMES if each.is_by_seat else repeat(""), each.players, strict=False)
            ],
            "said": each.said,
            "over": each.is_over,
            "extra": round(clock.extra.get(each.table.draft, 0) / 60),
            "link": f"/record?draft={each.table.draft}" if linked else "",
        }
        for each in progress
    ]


def tables_html(club: Club, played: SetRound, *, linked: bool) -> str:
    tables = _tables(rounds.progress(club, played), clocks.clock_of(club, played), linked=linked)
    return _html("tables", tables, played.resting)


def show_code(title: str, link: str) -> None:
    st.html(_html("code", title, link, qr_code(link)), width="content")


def standings_html(rows: list[Placed]) -> str:
    return _html("standings", rows)


def wall_html(club: Club, event: ClubEvent) -> str:
    played, minutes = event.open_round, event.about.minutes
    rows = [] if clocks.is_hidden(club, event.id) else placed(club, event)
    if played is None:
        return _html("wall", event.about.name, subtitle(event), None, "between", [], (), rows)
    progress, clock = rounds.progress(club, played), clocks.clock_of(club, played)
    left, tables = clock.left(minutes), _tables(progress, clock, linked=False)
    # Without a clock, the first hands show that everybody has found a seat.
    has_hands = not any(each.is_untouched for each in progress)
    is_playing = 60 * minutes - left > _SEATING_SECONDS or has_hands
    time = minutes and {
        "left": minutes_and_seconds(left),
        "up": not left,
        "paused": clock.has_started and not clock.since,
        "rule": clocks.LAST_HANDS[event.about.last_hands],
    }
    title, stage = (
        tr("Round {number}", number=played.number),
        "playing" if is_playing else "seating",
    )
    return _html("wall", event.about.name, title, time, stage, tables, played.resting, rows)


def show_picture(event: ClubEvent, rows: list[Placed]) -> None:
    """The browser draws it, since it has fonts for every name."""
    data = {
        "title": plain(event.about.name),
        "below": str(subtitle(event)),
        "rows": [(row.rank, row.label, row.written) for row in rows],
    }
    css = asset("web/base.css") + asset("events/picture.css")
    mountable("events/picture.js", html='<div class="picture"></div>', css=css)(
        key="picture", data=data
    )
