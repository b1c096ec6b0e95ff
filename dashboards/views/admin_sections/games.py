"""Choosing a game to correct or remove, and restoring or erasing a removed one."""

from functools import partial
from itertools import islice

import streamlit as st

from analyzer.club.pages.links import club_game
from analyzer.club.search import matcher
from analyzer.club.store import Club
from analyzer.club.store.listing import Game
from analyzer.club.store.states import State
from dashboards.components import lists
from dashboards.components.lists import entries
from dashboards.components.lists.entries import Entry
from dashboards.server import session
from dashboards.views.admin_sections import held
from dashboards.views.admin_sections.correcting import correct, when
from dashboards.views.admin_sections.parts import card, fresh, line, once
from parsers.messages import numeral, tr
from parsers.text import plain

_MOST_OFFERED = 200
_MOST_REMOVED = 30


def show(club: Club) -> None:
    held.show(club)
    with card(tr("Correct or remove a game"), tr("The original is kept, so both can be undone.")):
        entry = _choose(club)
        if entry:
            lists.show_games([entry], key="corrected")
            with session.errors_shown():
                correct(club, entry.game)
            _undo_or_remove(club, entry.game)
    if removed := club.games.find(State.REMOVED):
        with card(
            tr("Removed games"), tr("They count in no figure, even if their files are added again.")
        ):
            text = st.text_input(tr("Search removed games")) if len(removed) > _MOST_REMOVED else ""
            for game in islice(filter(matcher(text), removed), _MOST_REMOVED):
                _removed(club, game)


def _removed(club: Club, game: Game) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if line(", ".join(game.players), when(game), tr("Restore"), key=f"restore_{game.id}"):
            once(partial(club.games.restore, game.id), tr("Game {id} is restored.", id=game.id))
        with st.popover(tr("Erase"), key=fresh(f"erasing_{game.id}")):
            st.caption(
                tr(
                    "The game leaves the club's file for good, and imports leave it out. Earlier "
                    "backups, exports and reports keep it."
                )
            )
            if st.button(tr("Erase it for good"), key=fresh(f"erase_{game.id}"), type="primary"):
                once(partial(club.erase_game, game.id), tr("Game {id} is erased.", id=game.id))


def _choose(club: Club) -> Entry | None:
    listed = entries.of_club(club, demo=False)
    if not listed:
        st.info(tr("The club has no games."))
        return None
    left, right = st.columns([1, 2])
    text = left.text_input(tr("Search"), placeholder=tr("Players, dates and titles"), live=True)
    linked = club_game(st.query_params.get("game", ""))
    first = [entry for entry in listed if linked and not text and entry.game.id == linked.id]
    found = entries.matching(listed, text, club.members.all())
    offered = {e.game.id: e for e in (*first, *found[:_MOST_OFFERED])}
    # The choice is kept by its id, since a correction changes its label, and with that the widget.
    ids, last = list(offered), st.session_state.get("game_to_correct", (None, None))
    wanted = last[1] if last[0] == linked else linked and linked.id
    chosen = right.selectbox(
        tr("Game"),
        ids,
        index=ids.index(wanted) if wanted in ids else None,
        format_func=lambda id: _label(offered[id].game),
        placeholder=tr("Choose a game"),
        key=fresh(f"game_{linked}_{text}"),
    )
    st.session_state["game_to_correct"] = (linked, chosen)
    return None if chosen is None else offered[chosen]


def _label(game: Game) -> str:
    """With the scores, by which two games of one table and day are told apart."""
    seats = (
        name if score is None else f"{name} {numeral(score)}"
        for name, score in zip(game.players, game.scores, strict=True)
    )
    return plain(f"{when(game)}: {', '.join(seats)}")


def _undo_or_remove(club: Club, game: Game) -> None:
    with st.container(horizontal=True):
        undo = partial(st.button, tr("Undo the correction"), fresh("undo"), icon=":material/undo:")
        if game.correction and undo():
            once(
                partial(club.games.undo_correction, game.id),
                tr("Game {id} is as recorded.", id=game.id),
            )
        if st.button(tr("Remove the game"), fresh("remove"), icon=":material/delete:"):
            news = tr("Game {id} is removed. It can be restored below.", id=game.id)
            once(partial(club.games.remove, game.id), news)
