"""The score pad of one table, for whoever has its link."""

from functools import partial

import streamlit as st

from analyzer.events import passes
from dashboards.components.scorepad.component import show_pad
from dashboards.components.scorepad.requests import about_table
from dashboards.components.web import Json
from dashboards.server import clubs, session
from parsers.messages import msg, tr

_NO_SUCH_TABLE = msg("This link is for no table here. Ask the organiser for your table's code.")


def show() -> None:
    draft, key = (st.query_params.get(name, "") for name in ("draft", "key"))
    if session.in_demo() or not passes.admits(clubs.own(read_only=True), draft, key):
        st.title(tr("Record a game"), anchor=False)
        st.info(str(_NO_SUCH_TABLE))
        return
    place = passes.place_of(session.club(), draft)
    standings = (
        session.link("events", event=place.event.id, show="standings")
        if place
        else session.link("club")
    )
    # What this phone holds of other games must not hold up this one.
    club = f"{session.club_mark()}-{draft}"
    data = {"page": "record", "club": club, "kinds": [], "standings": standings, "table": draft}
    show_pad(data, partial(_answer, draft, key))


def _answer(draft: str, key: str, request: Json) -> Json:
    club = clubs.own(read_only=False)
    if not passes.admits(club, draft, key):  # another club may have been restored meanwhile
        return {"error": str(_NO_SUCH_TABLE)}
    return about_table(club, draft, request)
