"""Games: add some, find one of the club's, or pick a sample."""

import math
from functools import partial

import streamlit as st

from analyzer.club.kinds import KIND_LABELS, GameKind
from analyzer.club.store import Club
from dashboards.components import frame, lists
from dashboards.components.lists import entries
from dashboards.components.lists.entries import MARKS, Entry
from dashboards.server import games, session, settings, upkeep, watching
from dashboards.server.intake import unreadable
from dashboards.views import adding
from parsers.formats.sheets.questions import question_in
from parsers.messages import tr, tr_n
from parsers.options import AS_WRITTEN
from parsers.sources import find
from parsers.text import plain
from sample_logs import SEASON

_PAGE = 20


def show() -> None:
    with st.container(key="column"):
        if adding.show_preview():
            return
        st.title(tr("Games"), anchor=False)
        with session.errors_shown():
            _own_games(session.club())
        _samples()


def _own_games(club: Club) -> None:
    watch = watching.current()
    added = watch.added if watch else 0  # before the list, so that no game slips between
    listed = entries.of_club(club, demo=session.in_demo())
    if session.in_demo():
        st.caption(tr("{description} Every game is simulated.", description=SEASON.description))
    elif not listed and not settings.current().paths:
        _welcome()
    with st.container():  # above the inputs, which fill a phone's screen
        frame.tell_of_held_games()
        adding.show_outcome()
        if watch and session.can_write():
            adding.show_watch(watch, added)
    title = tr("Add games") if session.can_write() else tr("Look at a game of your own")
    # Decided once, so that it does not fold up under the hand of whoever adds the first games.
    unfolded = st.session_state.setdefault(f"unfolded_{club.path}", not listed)
    with st.expander(title, expanded=unfolded, icon=":material/upload:"):
        adding.show_inputs()
    if settings.current().paths and not session.in_demo():
        _given_games()
    if listed:
        name = club.settings.name or tr("The club's games")
        st.subheader(session.literal(name), anchor=False)
        _searchable(listed, club, "demo" if session.in_demo() else "club")
        if upkeep.is_busy(club):
            _reviewing(club)


def _welcome() -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="welcome"):
        st.markdown(
            tr(
                "**This club has no games yet.** To see what Paifu makes of a season first, open "
                "the demo club. It is simulated, and kept apart from yours."
            ),
            width="stretch",
        )
        if st.button(tr("Open the demo club"), type="primary", icon=":material/groups:"):
            frame.open_demo()


def _given_games() -> None:
    with st.spinner(tr("Reading the files…")):
        given = games.from_paths()
    if not (given.games or session.is_organiser()):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader(tr("Opened from the command line"), anchor=False)
        if given.games and session.can_write() and st.button(tr("Add these to the club")):
            adding.start(partial(find, settings.current().paths), AS_WRITTEN, keep=True)
    if given.errors and session.is_organiser():  # they name paths, and quote private files
        lines = [unreadable(e.source, e.message, question_in(e)) for e in given.errors]
        lists.show_outcomes(lines, key="given_errors")
    if given.games:
        _searchable([entries.of_replay(*game) for game in given.games.items()], None, "given")


def _searchable(listed: list[Entry], club: Club | None, key: str) -> None:
    found = _filtered(listed, club, key)
    pages = math.ceil(len(found) / _PAGE)
    rows, foot = st.container(), st.container(horizontal=True, vertical_alignment="center")
    whole = tr_n("{n:,} game", "{n:,} games", len(listed))
    foot.caption(
        whole
        if len(found) == len(listed)
        else tr("{count:,} of {whole}", count=len(found), whole=whole)
    )
    number = 1
    if pages > 1:
        # Another search is another list, which starts at its first page.
        mark = f"{key}_page_{len(found)}_{found[0].key}_{found[-1].key}"
        number = foot.pagination(pages, key=mark, persist_state="session")
    with rows:
        if found:
            shown = found[(number - 1) * _PAGE : number * _PAGE]
            lists.show_games(shown, key=key, editable=key == "club" and session.can_write())
        else:
            st.info(tr("No game matches. Try fewer words, or clear a filter."))


def _filtered(listed: list[Entry], club: Club | None, key: str) -> list[Entry]:
    row = st.container(horizontal=True, key=f"filters_{key}")
    text = row.text_input(
        tr("Search"),
        placeholder=tr("Search players, dates and titles"),
        icon=":material/search:",
        type="search",
        live=True,
        label_visibility="collapsed",
        key=f"{key}_search",
        persist_state="session",
    )

    def choice(label: str, unset: str, options: list[str]) -> str | None:
        if not options:
            return None
        return row.selectbox(
            label,
            options,
            index=None,
            format_func=plain,
            placeholder=unset,
            label_visibility="collapsed",
            width=170,
            key=f"{key}_{label}",
            persist_state="session",
        )

    played = {entry.game.kind for entry in listed}
    kinds: dict[str, GameKind] = {
        name: kind for kind, name in KIND_LABELS.items() if kind in played and len(played) > 1
    }
    named = {season.name: season for season in club.seasons.all()} if club else {}
    return entries.matching(
        listed,
        text,
        club.members.all() if club and text else (),
        kind=kinds.get(choice(tr("Kind"), tr("Every kind"), list(kinds)) or ""),
        season=named.get(choice(tr("Season"), tr("Every season"), list(named)) or ""),
        mark=choice(tr("Show"), tr("Every game"), list(MARKS)),
    )


@st.fragment(run_every=3)
def _reviewing(club: Club) -> None:
    with session.errors_shown():
        if upkeep.is_busy(club) and (waiting := len(club.reviews.pending())):
            told = tr(
                "Looking for mistakes in the background: {waiting:,} to go. Standings and "
                "replays are ready now.",
                waiting=waiting,
            )
            st.caption(f":material/hourglass_top: {told}")


def _samples() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader(tr("Samples"), anchor=False)
        if not session.in_demo() and st.button(tr("Demo club"), icon=":material/groups:"):
            frame.open_demo()
    listed = [
        entries.of_replay(key, games.sample_replay(sample), sample.title, sample.description)
        for key, sample in games.samples().items()
    ]
    lists.show_games(listed, key="samples")
