"""The round in play: its tables and their codes, the clock, and confirming it."""

from functools import partial

import streamlit as st

from analyzer.club.store import Club, ClubError
from analyzer.club.store.decisions import Role, SetRound
from analyzer.club.store.events import ClubEvent
from analyzer.events import rounds
from analyzer.events.clocks import Clock, change_clock, clock_of
from analyzer.events.printing import printable
from analyzer.events.seating import METHOD_NAMES
from dashboards.components.choices import worded
from dashboards.components.events import minutes_and_seconds, show_code, tables_html
from dashboards.server import session, settings
from dashboards.server.table_links import NOT_SHARED, table_link
from dashboards.views.admin_sections.parts import ask_for_member, card, fresh, once
from parsers.messages import joined, msg, tr, tr_n


def show(club: Club, event: ClubEvent) -> None:
    played, writes = event.open_round, session.can_write()
    if played:
        if writes:
            rounds.restore_drafts(club, event)
        is_over = _is_over(club, played)
        _progress(club, event, played, writes, is_over)
        if writes:
            _controls(club, event, played, is_over)
    elif writes:
        with card(tr("Round {number}", number=event.next_number)):
            _seat(club, event, tr("Seat the round"))
    else:
        st.caption(tr("No round is being played."))
    for each in reversed([each for each in event.rounds if each.confirmed]):
        with st.expander(tr("Round {number}", number=each.number), icon=":material/check:"):
            st.html(tables_html(club, each, linked=writes))


def _seat(club: Club, event: ClubEvent, action: str) -> None:
    with st.form(fresh("seat"), border=False):
        method = st.radio(tr("Seating"), METHOD_NAMES, format_func=worded(METHOD_NAMES))
        if st.form_submit_button(action, type="secondary" if event.open_round else "primary"):
            once(partial(rounds.seat, club, event.id, method), tr("The round is seated."))


def _is_over(club: Club, played: SetRound) -> bool:
    return all(each.is_over for each in rounds.progress(club, played))


@st.fragment(run_every=3)
def _progress(club: Club, event: ClubEvent, played: SetRound, writes: bool, is_over: bool) -> None:
    with session.errors_shown():
        if club.events.get(event.id).open_round != played or _is_over(club, played) != is_over:
            st.rerun()
        title = tr("Round {number}", number=played.number)
        if minutes := event.about.minutes:
            title += f" · {minutes_and_seconds(clock_of(club, played).left(minutes))}"
        st.subheader(title, anchor=False)
        st.html(tables_html(club, played, linked=writes))


def _controls(club: Club, event: ClubEvent, played: SetRound, is_over: bool) -> None:
    repeats = rounds.seating_before(event, played.number).repeats(
        [t.players for t in played.tables]
    )
    met = tr_n("{n:,} pair meets again.", "{n:,} pairs meet again.", repeats)
    st.caption(
        str(joined((msg("Choose a table to enter or correct its hands."), met if repeats else "")))
    )
    is_shared = settings.current().has_visitors
    with st.container(horizontal=True), session.errors_shown():
        if event.about.minutes:
            is_running = clock_of(club, played).since
            if st.button(
                tr("Pause the clock") if is_running else tr("Start the clock"),
                icon=":material/timer:",
            ):
                change_clock(club, played, Clock.paused if is_running else Clock.started)
                st.rerun()
        st.download_button(
            tr("Seating and score cards"),
            printable(event, played, partial(table_link, club) if is_shared else None),
            f"round-{played.number}.html",
            icon=":material/print:",
            on_click="ignore",
        )
        if st.button(
            tr("Confirm the round"),
            type="primary" if is_over else "secondary",
            key=fresh("confirm"),
        ):
            once(partial(rounds.confirm, club, event.id), tr("The round is confirmed."))
    with st.expander(tr("Codes for the tables' phones"), icon=":material/qr_code:"):
        if not is_shared:
            st.info(str(NOT_SHARED))
        with st.container(horizontal=True):
            for number, table in enumerate(played.tables if is_shared else (), 1):
                show_code(tr("Table {number}", number=number), table_link(club, table.draft))
    with (
        st.expander(tr("Change the seating"), icon=":material/swap_horiz:"),
        session.errors_shown(),
    ):
        _exchange(club, event)
        _seat(club, event, tr("Seat it afresh"))
        if st.button(tr("Cancel the round"), key=fresh("cancel")):
            once(partial(rounds.cancel, club, event.id), tr("The round is cancelled."))
    if event.about.minutes:
        with st.expander(tr("More time"), icon=":material/more_time:"), session.errors_shown():
            _more_time(club, played)


def _exchange(club: Club, event: ClubEvent) -> None:
    with st.form(fresh("exchange"), border=False):
        left, right = st.columns(2)
        with left:
            one = ask_for_member(tr("Exchange this player"), event.names(*Role))
        with right:
            other = ask_for_member(tr("With this player or substitute"), event.names(*Role))
        if st.form_submit_button(tr("Exchange them")):
            if not (one and other):
                raise ClubError(msg("choose two players, of whom at least one has a seat"))
            once(partial(rounds.exchange, club, event.id, one, other), tr("Saved."))


def _more_time(club: Club, played: SetRound) -> None:
    drafts = {
        table.draft: tr("Table {number}", number=n) for n, table in enumerate(played.tables, 1)
    }
    with st.form(fresh("more_time"), border=False):
        left, right = st.columns(2)
        draft = left.selectbox(tr("For which table"), drafts, format_func=drafts.__getitem__)
        minutes = right.number_input(tr("Minutes"), 1, 120, 5)
        if st.form_submit_button(tr("Give the time")):
            once(
                partial(change_clock, club, played, lambda old: old.extended(draft, minutes)),
                tr("Saved."),
            )
    if st.button(tr("Reset the clock"), key=fresh("reset")):
        once(partial(change_clock, club, played, lambda _: Clock()), tr("Saved."))
