"""The front address, which leads on to the page that is of most use."""

import streamlit as st

from analyzer.club.pages.links import Moment
from dashboards.server import games, session, settings
from dashboards.server.navigation import open_replay, page


def show() -> None:
    if key := _first_game():
        open_replay(Moment(key))
    st.switch_page(page("games"))


def _first_game() -> str | None:
    """The one game that was asked for or, for somebody who has no games yet, a sample."""
    if settings.current().paths and not session.in_demo():
        opened = games.from_paths()
        return next(iter(opened.games)) if len(opened.games) == 1 and not opened.errors else None
    return None if session.club().games.count() else next(iter(games.samples()))
