"""Events: club nights and tournaments, from who is here to the published result."""

import streamlit as st

from analyzer.club.kinds import KIND_LABELS
from analyzer.club.store import Club
from analyzer.club.store.events import ClubEvent
from dashboards.components.events import show_style
from dashboards.server import session
from dashboards.server.navigation import page
from dashboards.views.admin_sections import parts
from dashboards.views.event_sections import players, playing, publishing, results, setup
from parsers.messages import day, english, joined, msg, tr

_PLAYERS, _ROUND, _STANDINGS = msg("Players"), msg("Tables"), msg("Standings")
_SECTIONS = {
    _PLAYERS: players.show,
    _ROUND: playing.show,
    _STANDINGS: results.show,
    msg("Publish"): publishing.show,
    msg("Settings"): setup.show,
}


def show() -> None:
    parts.begin()
    show_style()
    club = session.club()
    with st.container(key="column"):
        if key := st.query_params.get("event"):
            _event(club, club.events.get(key))
        else:
            _list(club)


def _about(event: ClubEvent) -> str:
    counts = msg("Counts for the league") if event.about.league else msg("Apart from the league")
    return str(joined((day(event.about.date), KIND_LABELS[event.kind], counts), " · "))


def _list(club: Club) -> None:
    st.title(tr("Events"), anchor=False)
    st.caption(tr("A club night or a tournament, with its own seating, clock and standings."))
    events = club.events.all()
    if session.can_write():
        with st.expander(tr("New event"), expanded=not events, icon=":material/add:"):
            setup.show_new(club)
    for event in events:
        if parts.line(event.about.name, _about(event), tr("Open"), f"open_{event.id}"):
            st.switch_page(page("events"), query_params={"event": event.id})
    if not session.can_write():
        session.sign_in_prompt(tr("run an event"))


def _event(club: Club, event: ClubEvent) -> None:
    st.page_link(page("events"), label=tr("All events"), icon=":material/arrow_back:")
    st.title(session.literal(event.about.name), anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(_about(event), width="stretch")
        st.link_button(
            tr("Wall display"), session.link("wall", event=event.id), icon=":material/tv:"
        )
    offered = list(_SECTIONS) if session.can_write() else [_ROUND, _STANDINGS]
    first = _ROUND if event.open_round else _STANDINGS if event.games else offered[0]
    if st.query_params.get("show") == "standings":
        first = _STANDINGS
    key = f"event_section_{event.id}_{len(offered)}"
    st.session_state.setdefault(key, first)
    section = (
        st.pills(tr("Section"), offered, required=True, label_visibility="collapsed", key=key)
        or first
    )
    with st.container(key=f"event_{english(section)}"), session.errors_shown():
        _SECTIONS[section](club, event)
