"""The front address, which leads on to the page that is of most use."""

import streamlit as st

from analyzer.club.pages.links import Moment
from dashboards.server import games, session, settings
from dashboards.server.navigation import open_replay, page

_FEWEST, _MOST = 5, 2000  # games; more take too long to look through here


def show() -> None:
    if key := _first_game():
        open_replay(Moment(key))
    st.switch_page(page("me" if _is_one_players() else "games"))


def _is_one_players() -> bool:
    """A few games of a real club may all have its organiser in them, but not many."""
    club, started = session.club(), settings.current()
    if started.paths or started.has_visitors or not _FEWEST <= club.games.count() <= _MOST:
        return False
    from analyzer.club.statistics.leaks import likely_owner

    return likely_owner(club.data()) is not None


def _first_game() -> str | None:
    """The one game that was asked for or, for somebody who has no games yet, a sample."""
    if settings.current().paths and not session.in_demo():
        opened = games.from_paths()
        return next(iter(opened.games)) if len(opened.games) == 1 and not opened.errors else None
    return None if session.club().games.count() else next(iter(games.samples()))
