"""Admin: everything that an organiser sets, corrects and keeps safe."""

import streamlit as st

from analyzer.club.store import Club, ClubError
from analyzer.club.store.states import WAITING
from dashboards.server import session, settings
from dashboards.views.admin_sections import (
    copies,
    games,
    general,
    history,
    members,
    parts,
    password,
    penalties,
    restoring,
    seasons,
)
from dashboards.views.event_sections.publishing import show_website
from parsers.messages import english, msg, tr


def _backup(club: Club) -> None:
    copies.show(club)
    show_website(club)
    restoring.show()


_SECTIONS = {
    msg("Club"): general.show,
    msg("Members"): members.show,
    msg("Seasons"): seasons.show,
    msg("Penalties"): penalties.show,
    msg("Games"): games.show,
    msg("History"): history.show,
    msg("Backup"): _backup,
    msg("Sharing"): password.show,
}


def show() -> None:
    parts.begin()
    with st.container(key="column"):
        st.title(tr("Admin"), anchor=False)
        try:
            club = session.club()
            has_held = club.games.count(*WAITING) > 0
        except ClubError:
            # Without the club there is no password to ask for, so this is for its own computer.
            if settings.current().has_visitors:
                raise
            with session.errors_shown():
                raise
            restoring.show()
            return
        if not session.can_write():
            session.sign_in_prompt(tr("manage members, seasons, penalties and games"))
            if session.is_organiser() and not session.in_demo():
                copies.show(club)
            return
        first = msg("Games") if has_held or "game" in st.query_params else msg("Club")
        section = st.pills(
            tr("Section"),
            _SECTIONS,
            default=first,
            required=True,
            label_visibility="collapsed",
            key="admin_section",
        )
        with st.container(key=f"admin_{english(section)}"):
            _SECTIONS[section](club)
