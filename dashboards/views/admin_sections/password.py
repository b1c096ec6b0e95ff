"""Sharing the dashboard, and the organiser's password that guards it."""

import streamlit as st

from analyzer.club.store import Club, ClubError
from analyzer.club.store.settings import SHORTEST_PASSWORD
from dashboards.server import session, settings
from dashboards.views.admin_sections.parts import card, fresh, once
from parsers.messages import msg, tr


def show(club: Club) -> None:
    shared = settings.current().has_visitors
    left, right = st.columns(2)
    about = (
        tr("A password is set. A new one signs everybody else out.")
        if club.settings.has_password
        else tr("None is set, so nobody could change the club while it is shared.")
    )
    with left, card(tr("The organiser's password"), about):
        with session.errors_shown():
            _change(club, shared)
        # Shared, that would lock the organiser out.
        if club.settings.has_password and not shared and st.button(tr("Remove the password")):
            once(lambda: club.settings.set_password(None), tr("The password is removed."))
    with right, card(tr("Sharing")):
        if shared:
            st.markdown(
                tr("**This dashboard is shared.** Visitors can read everything but this page.")
            )
        else:
            st.markdown(
                tr(
                    "**Only this computer can reach the dashboard.** To let members open it on "
                    "the same network, start it like this. It prints the address to give out."
                )
            )
            st.code("paifu --address 0.0.0.0", language=None)
        st.caption(
            tr(
                "Changing a shared club takes the password. It crosses the network unencrypted, "
                "unless an HTTPS proxy stands in front, so use one that you use nowhere else."
            )
        )


def _change(club: Club, shared: bool) -> None:
    with st.form(fresh("password"), border=False):
        hint = tr("At least {shortest_password} characters", shortest_password=SHORTEST_PASSWORD)
        new = st.text_input(tr("New password"), type="password", placeholder=hint)
        again = st.text_input(tr("The same again"), type="password")
        if st.form_submit_button(tr("Set the password"), type="primary"):
            if new != again:
                raise ClubError(msg("the two passwords differ"))
            once(lambda: _set(club, new, shared), tr("The password is set."))


def _set(club: Club, password: str, shared: bool) -> None:
    club.settings.set_password(password)
    if shared:
        session.sign_in(password)
