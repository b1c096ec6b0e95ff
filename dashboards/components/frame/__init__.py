"""What surrounds every page: its margins, and a corner that says whose club is in view."""

from contextlib import suppress
from html import escape

import streamlit as st

from analyzer.club.store.states import WAITING
from analyzer.learn.glossary import glossary
from dashboards.components.choices import A_YEAR
from dashboards.components.web.assets import asset, mountable
from dashboards.server import session, settings, speech, upkeep
from dashboards.server.navigation import page
from parsers import PaifuError
from parsers.languages import languages, own_name
from parsers.messages import language, tr, tr_n

_CORNER = '<span class="corner-note">{}</span>'


def show(page_name: str) -> None:
    st.html(f"<style>{asset('frame/frame.css')}</style>")
    corner = st.container(key="corner", horizontal=True, vertical_alignment="center", gap="small")
    # A page that needs the club says what is wrong with it. The samples play without it.
    with corner, suppress(PaifuError):
        _tell_the_browser()
        _switch_language()
        _corner(page_name)
        if page_name != "replay":  # there, the review that is waited for comes first
            upkeep.keep_up(session.club())
    if news := st.session_state.pop("news", None):
        st.toast(session.literal(news), icon=":material/check_circle:")


def announce(news: str) -> None:
    """Say it once, on whichever page is drawn next."""
    st.session_state["news"] = news


def tell_of_held_games() -> None:
    if held := session.club().games.count(*WAITING):
        with st.container(horizontal=True, vertical_alignment="center", key="held"):
            told = (
                tr_n(
                    "Held for you to look at, and in no figure yet: {n:,} game.",
                    "Held for you to look at, and in no figure yet: {n:,} games.",
                    held,
                )
                if session.can_write()
                else tr_n(
                    "Held for the organiser to look at, and in no figure yet: {n:,} game.",
                    "Held for the organiser to look at, and in no figure yet: {n:,} games.",
                    held,
                )
            )
            st.markdown(f":material/pending_actions: **{told}**", width="stretch")
            if session.can_write() and st.button(tr("Look now"), type="primary"):
                st.switch_page(page("admin"))


def open_demo() -> None:
    session.choose_club(demo=True)
    st.switch_page(page("club"))


def leave_demo() -> None:
    session.choose_club(demo=False)
    st.switch_page(page("games"))


def _corner(page_name: str) -> None:
    if session.in_demo():
        whole, short = escape(tr("Simulated demo club")), escape(tr("Simulated demo"))
        st.html(f'<span class="corner-note demo"><span>{whole}</span><span>{short}</span></span>')
        if st.button(tr("Leave"), help=tr("Back to your own club")):
            leave_demo()
    elif settings.current().has_visitors:
        _sign_in_or_out()
    elif page_name == "replay" and not session.club().games.count():
        if st.button(tr("Demo club")):
            open_demo()
        if st.button(tr("Add games"), type="primary"):
            st.switch_page(page("games"))


def _switch_language() -> None:
    with st.popover(
        "", icon=":material/language:", type="tertiary", help=tr("Language"), key="language"
    ):
        for each in languages():
            st.button(
                own_name(each),
                type="primary" if each == language() else "tertiary",
                width="stretch",
                on_click=session.set_cookie,
                args=(speech.COOKIE, each, A_YEAR),
            )


def _sign_in_or_out() -> None:
    if session.is_organiser():
        st.html(_CORNER.format(escape(tr("Organiser"))))
        st.button(tr("Sign out"), on_click=session.sign_out)
    else:
        st.html(_CORNER.format(escape(tr("Visitor"))))
        if st.button(tr("Sign in")):
            st.switch_page(page("admin"))


def hand_over_cookies() -> None:
    """For a fragment that may have set one, since it runs without the frame."""
    if st.session_state.get("cookies_told") not in (None, session.cookies_to_set()):
        st.rerun()


def _tell_the_browser() -> None:
    cookies = st.session_state["cookies_told"] = session.cookies_to_set()
    data = {"demo": session.in_demo(), "cookies": cookies, "glossary": glossary()}
    mountable("frame/frame.js")(key="frame", data=data)
