"""What surrounds every page: its margins, and a corner that says whose club is in view."""

from contextlib import suppress

import streamlit as st

from analyzer.club.store.states import WAITING
from analyzer.engine.prose import counted
from dashboards.components.web.assets import asset, mountable
from dashboards.server import session, settings, upkeep
from dashboards.server.navigation import page
from parsers import PaifuError


def show(page_name: str) -> None:
    st.html(f"<style>{asset('frame/frame.css')}</style>")
    corner = st.container(key="corner", horizontal=True, vertical_alignment="center", gap="small")
    # A page that needs the club says what is wrong with it. The samples play without it.
    with corner, suppress(PaifuError):
        _tell_the_browser()
        _corner(page_name)
        upkeep.keep_up(session.club())
    if news := st.session_state.pop("news", None):
        st.toast(session.literal(news), icon=":material/check_circle:")


def announce(news: str) -> None:
    """Say it once, on whichever page is drawn next."""
    st.session_state["news"] = news


def tell_of_held_games() -> None:
    if held := session.club().games.count(*WAITING):
        with st.container(horizontal=True, vertical_alignment="center", key="held"):
            who = "you" if session.can_write() else "the organiser"
            st.markdown(
                f":material/pending_actions: **Held for {who} to look at, and in no figure yet: "
                f"{counted(held, 'game')}.**",
                width="stretch",
            )
            if session.can_write() and st.button("Look now", type="primary"):
                st.switch_page(page("admin"))


def open_demo() -> None:
    session.choose_club(demo=True)
    st.switch_page(page("club"))


def leave_demo() -> None:
    session.choose_club(demo=False)
    st.switch_page(page("games"))


def _corner(page_name: str) -> None:
    if session.in_demo():
        st.html('<span class="corner-note demo">Simulated demo<span> club</span></span>')
        if st.button("Leave", help="Back to your own club"):
            leave_demo()
    elif settings.current().has_visitors:
        _sign_in_or_out()
    elif page_name == "replay" and not session.club().games.count():
        if st.button("Demo club"):
            open_demo()
        if st.button("Add games", type="primary"):
            st.switch_page(page("games"))


def _sign_in_or_out() -> None:
    if session.is_organiser():
        st.html('<span class="corner-note">Organiser</span>')
        st.button("Sign out", on_click=session.sign_out)
    else:
        st.html('<span class="corner-note">Visitor</span>')
        if st.button("Sign in"):
            st.switch_page(page("admin"))


def _tell_the_browser() -> None:
    data = {"demo": session.in_demo(), "cookies": session.cookies_to_set()}
    mountable("frame/frame.js")(key="frame", data=data)
