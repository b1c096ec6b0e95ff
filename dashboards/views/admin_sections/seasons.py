"""Seasons: adding, moving and deleting them."""

from functools import partial

import streamlit as st

from analyzer.club.season import Season
from analyzer.club.store import Club, ClubError
from dashboards.views.admin_sections.parts import ask_for_day, card, day_from, fresh, line, once
from parsers.messages import day, msg, tr


def show(club: Club) -> None:
    left, right = st.columns(2)
    about = tr("Both days belong to it, and one may be left open. A name in use moves that season.")
    with left, card(tr("Add a season"), about), st.form(fresh("season"), border=False):
        name = st.text_input(tr("Name"), placeholder=tr("Spring league"))
        with st.container(horizontal=True):
            typed = ask_for_day(tr("First day")), ask_for_day(tr("Last day"))
        if st.form_submit_button(tr("Save the season"), type="primary"):
            start, end = map(day_from, typed)
            if not (start or end):
                raise ClubError(msg("give the season a first day, a last day or both"))
            once(partial(club.seasons.set, name, start, end), tr("Saved {name}.", name=name))
    seasons = club.seasons.all()
    with (
        right,
        card(
            tr("Seasons"),
            tr("Deleting one leaves its games.") if seasons else tr("There are none."),
        ),
    ):
        for season in seasons:
            if line(season.name, _span(season), tr("Delete"), key=f"delete_{season.name}"):
                once(
                    partial(club.seasons.delete, season.name),
                    tr("Deleted {name}.", name=season.name),
                )


def _span(season: Season) -> str:
    first = day(season.start) if season.start else tr("The first game")
    return (
        tr("{first} to {day}", first=first, day=day(season.end))
        if season.end
        else tr("{first} onwards", first=first)
    )
