"""The front address, which leads on to the page that is of most use."""

from pathlib import Path

import streamlit as st

from dashboards import games, settings
from dashboards.links import Moment
from dashboards.navigation import open_replay, page


def show() -> None:
    if key := _first_game():
        open_replay(Moment(key))
    st.switch_page(page("games"))


def _first_game() -> str | None:
    """The one game that was asked for or, for somebody who has no games yet, a sample."""
    started = settings.current()
    if started.paths:
        opened = games.from_paths()
        return next(iter(opened.games)) if len(opened.games) == 1 and not opened.errors else None
    has_club = started.club is not None and Path(started.club).exists()
    return None if has_club else next(iter(games.samples()), None)
