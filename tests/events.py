"""An event to test with, and its tables' requests."""

import datetime
import secrets

from analyzer.club.store.decisions import Entrant, Role, SetEvent
from dashboards.components.scorepad.requests import about_table

KEY = "springcup1"
DAY = datetime.date(2026, 3, 7)


def new_event(club, names, rules="ema", guests=(), substitutes=(), **settings):
    entrants = (
        *(Entrant(name, Role.GUEST if name in guests else Role.MEMBER) for name in names),
        *(Entrant(name, Role.SUBSTITUTE) for name in substitutes),
    )
    club.events.decide(
        SetEvent(KEY, "Spring cup", DAY, {"preset": rules}, entrants=entrants, **settings)
    )


def send(club, draft, do, **fields):
    change = {"id": secrets.token_hex(6), "do": do, **fields}
    return about_table(club, draft, {"draft": draft, "unsent": [change]})


def ron(winner, source, han=2):
    return {"kind": "win", "source": source, "wins": [{"seat": winner, "han": han, "fu": 30}]}
