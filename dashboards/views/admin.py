"""Admin: everything that an organiser sets, corrects and keeps safe."""

import streamlit as st

from dashboards import session
from dashboards.admin import copies, corrections, general, members, password, penalties, seasons

_SECTIONS = {
    "Club": general.show,
    "Members": members.show,
    "Seasons": seasons.show,
    "Penalties": penalties.show,
    "Games": corrections.show,
    "Backup": copies.show,
    "Sharing": password.show,
}


def show() -> None:
    with st.container(key="column"):
        st.title("Admin", anchor=False)
        club = session.club()
        if not session.can_write():
            session.sign_in_prompt("manage members, seasons, penalties and games")
            if session.is_organiser() and not session.in_demo():
                copies.show(club)
            return
        first = "Games" if "game" in st.query_params else "Club"
        section = st.pills(
            "Section", _SECTIONS, default=first, required=True, label_visibility="collapsed"
        )
        with st.container(key=f"admin_{section}"):
            _SECTIONS[section](club)
