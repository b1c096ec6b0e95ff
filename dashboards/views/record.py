"""Record: keep the score of a game at the table, and save it to the club."""

from functools import partial

import streamlit as st

from analyzer.recording.choices import rule_sets
from dashboards.components.scorepad.component import show_pad
from dashboards.components.scorepad.menus import rule_menu
from dashboards.components.scorepad.requests import about_game
from dashboards.components.web import Json
from dashboards.server import session, settings
from dashboards.server.table_links import table_link
from parsers.messages import tr


def show() -> None:
    if not session.can_write():
        st.title(tr("Record a game"), anchor=False)
        session.sign_in_prompt(tr("record a game"))
        return
    club = session.club()
    data = {
        "page": "record",
        "club": session.club_mark(),
        "kinds": rule_menu(rule_sets(club.settings.rules), club),
        "standings": session.link("club"),
    }
    show_pad(data, _answer)


def _answer(request: Json) -> Json:
    if not session.can_write():
        st.rerun()  # to ask for the password. The browser keeps what it could not deliver.
    club = session.club()
    link = partial(table_link, club) if settings.current().has_visitors else None
    return about_game(club, request, link)
