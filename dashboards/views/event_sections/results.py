"""An event's standings, and its penalties."""

from functools import partial

import streamlit as st

from analyzer.club.store import Club, ClubError
from analyzer.club.store.decisions import PenaliseInEvent, Role
from analyzer.club.store.events import ClubEvent
from analyzer.club.store.penalties import check_points
from analyzer.events.clocks import hide, is_hidden
from analyzer.events.standings import placed, subtitle
from dashboards.components.events import standings_html
from dashboards.server import session
from dashboards.views.admin_sections.parts import ask_for_member, card, fresh, line, once
from parsers.messages import msg, tr


def show(club: Club, event: ClubEvent) -> None:
    hidden, writes = is_hidden(club, event.id), session.can_write()
    if hidden and not writes:
        st.info(tr("The organiser has hidden the standings for now."))
        return
    rows = placed(club, event)
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.caption(str(subtitle(event)) if rows else tr("No game is finished yet."))
        st.html(standings_html(rows))
    with right:
        if writes:
            if st.toggle(tr("Hide them from visitors and the wall"), hidden) != hidden:
                hide(club, event.id, not hidden)
                st.rerun()
            about = tr("It counts in this event only.")
            if event.rules.has_uma:
                about = tr(
                    "It counts in this event only: in thousands for riichi, so 20 is 20,000."
                )
            with card(tr("Give a penalty"), about):
                names = [*event.names(Role.MEMBER, Role.GUEST), *(row.name for row in rows)]
                _penalise(club, event, list(dict.fromkeys(names)))
        for entry, given in event.penalties.items():
            title, action = f"{given.player}: −{given.points:,g}", tr("Cancel") if writes else None
            if line(title, given.reason, action, f"cancel_{entry}"):
                news = tr("Cancelled the penalty of {player}.", player=given.player)
                once(partial(club.history.undo, entry), news)


def _penalise(club: Club, event: ClubEvent, names: list[str]) -> None:
    with st.form(fresh("penalty"), border=False):
        player = ask_for_member(tr("Player"), names)
        points = st.number_input(tr("Points to take off"), 0.0, value=None, step=1.0, format="%g")
        reason = st.text_input(tr("Reason"), placeholder=tr("Late for the final"))
        if st.form_submit_button(tr("Give the penalty"), type="primary"):
            if player is None or points is None or not reason.strip():
                raise ClubError(msg("a penalty needs a player, its points and a reason"))
            check_points(points, in_thousands=event.rules.has_uma)
            news = tr("Took {points:g} off the total of {player}.", points=points, player=player)
            once(
                partial(club.events.decide, PenaliseInEvent(event.id, player, points, reason)), news
            )
