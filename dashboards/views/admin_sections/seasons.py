"""Seasons: adding, moving and deleting them."""

from functools import partial

import streamlit as st

from analyzer.club.season import Season
from analyzer.club.store import Club, ClubError
from dashboards.components.lists.entries import day_of
from dashboards.views.admin_sections.parts import ask_for_day, card, day_from, fresh, line, once


def show(club: Club) -> None:
    left, right = st.columns(2)
    about = "Both days belong to it, and one may be left open. A name in use moves that season."
    with left, card("Add a season", about), st.form(fresh("season"), border=False):
        name = st.text_input("Name", placeholder="Spring league")
        with st.container(horizontal=True):
            typed = ask_for_day("First day"), ask_for_day("Last day")
        if st.form_submit_button("Save the season", type="primary"):
            start, end = map(day_from, typed)
            if not (start or end):
                raise ClubError("give the season a first day, a last day or both")
            once(partial(club.seasons.set, name, start, end), f"Saved {name}.")
    seasons = club.seasons.all()
    with right, card("Seasons", "Deleting one leaves its games." if seasons else "There are none."):
        for season in seasons:
            if line(season.name, _span(season), "Delete", key=f"delete_{season.name}"):
                once(partial(club.seasons.delete, season.name), f"Deleted {season.name}.")


def _span(season: Season) -> str:
    first = day_of(season.start) if season.start else "The first game"
    return f"{first} to {day_of(season.end)}" if season.end else f"{first} onwards"
