"""An event's result, for a chat, for EMA and for the club's website."""

import io
from collections import deque

import streamlit as st

from analyzer.club.kinds import GameKind
from analyzer.club.reports import html_report
from analyzer.club.store import Club
from analyzer.club.store.events import ClubEvent
from analyzer.events.standings import as_ema_file, as_text, placed
from dashboards.components.events import show_picture
from dashboards.site.pages import Site
from dashboards.views.admin_sections.parts import card
from parsers.messages import in_this_language, tr


def show(club: Club, event: ClubEvent) -> None:
    if not (rows := placed(club, event)):
        st.caption(tr("No game is finished yet."))
        return
    with card(tr("For a chat")):
        left, right = st.columns(2)
        with left:
            show_picture(event, rows)
        right.code(as_text(event, rows), language=None)
    with card(tr("Files")), st.container(horizontal=True):
        report = in_this_language(
            lambda: html_report(club.event_data(event)), club.settings.language
        )
        st.download_button(tr("The event's report"), report, "event.html", on_click="ignore")
        if event.kind is GameKind.RIICHI:
            file = as_ema_file(event, rows)
            st.download_button(tr("EMA results"), file, "ema-unconfirmed.csv", on_click="ignore")
            st.caption(tr("The EMA file's columns are not confirmed against EMA's own template."))
    show_website(club)


def show_website(club: Club) -> None:
    about = tr(
        "Standings, events, members and replays. Unpack it on any web host. It can take minutes."
    )
    with card(tr("The club's website"), about):
        hide_names = st.checkbox(tr("Hide the names"))

        def made() -> bytes:
            deque(Site(club, hide_names=hide_names).write(file := io.BytesIO()), maxlen=0)
            return file.getvalue()

        st.download_button(
            tr("Make the website"),
            in_this_language(made, club.settings.language),
            "website.zip",
            on_click="ignore",
        )
