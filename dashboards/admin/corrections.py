"""Correcting a game, removing it, and undoing either."""

import datetime

import streamlit as st

from analyzer.club.store import Club, ClubError
from analyzer.club.store.games import Game
from dashboards import lists, session
from dashboards.admin.parts import ask_for_day, card, done, fresh, line
from dashboards.links import club_game
from dashboards.lists import entries
from dashboards.lists.entries import Entry, day_of

_MOST_OFFERED = 200
_MOST_REMOVED = 30


def show(club: Club) -> None:
    with card("Correct or remove a game", "The original is kept, so both can be undone."):
        entry = _choose(club)
        if entry:
            lists.show_games([entry], key="corrected")
            with session.errors_shown():
                _correct(club, entry.game)
            _undo_or_remove(club, entry.game)
    if count := club.games.count(removed=True):
        with card("Removed games", "They count in no figure, even if their files are added again."):
            text = st.text_input("Search removed games") if count > _MOST_REMOVED else ""
            for game in club.games.find(text, removed=True, limit=_MOST_REMOVED):
                if line(", ".join(game.players), _when(game), "Restore", key=f"restore_{game.id}"):
                    club.games.restore(game.id)
                    done(f"Game {game.id} counts again.")


def _choose(club: Club) -> Entry | None:
    listed = entries.of_club(club, demo=False)
    if not listed:
        st.info("The club has no games.")
        return None
    left, right = st.columns([1, 2])
    text = left.text_input("Search", placeholder="Players, dates and titles", live=True)
    linked = club_game(st.query_params.get("game", ""))
    first = [entry for entry in listed if linked and not text and entry.game.id == linked.id]
    found = entries.matching(listed, text, club.members.all())
    offered = {e.game.id: e for e in (*first, *found[:_MOST_OFFERED])}
    # The choice is kept by its id, since a correction changes its label, and with that the widget.
    ids, last = list(offered), st.session_state.get("game_to_correct", (None, None))
    wanted = last[1] if last[0] == linked else linked and linked.id
    chosen = right.selectbox(
        "Game",
        ids,
        index=ids.index(wanted) if wanted in ids else None,
        format_func=lambda id: f"{_when(offered[id].game)}: {', '.join(offered[id].game.players)}",
        placeholder="Choose a game",
        key=fresh(f"game_{linked}_{text}"),
    )
    st.session_state["game_to_correct"] = (linked, chosen)
    return None if chosen is None else offered[chosen]


def _when(game: Game) -> str:
    return f"{day_of(game.date) if game.date else 'No date'}, game {game.id}"


def _correct(club: Club, game: Game) -> None:
    # The record's own names: a member's name in their place would outlast a split.
    recorded = club.games.replay(game.id).record.players
    with st.form(fresh(f"correct_{game.id}"), border=False):
        with st.container(horizontal=True):
            day = ask_for_day("Day", game.date and game.date.date())
            time = st.time_input("Time", game.date, step=60)
        names, scores = [], []
        for seat, column in enumerate(st.columns(len(recorded))):
            names.append(column.text_input(f"Player {seat + 1}", recorded[seat]))
            scores.append(
                column.number_input(f"Final score {seat + 1}", value=game.scores[seat], step=1)
            )
        reason = st.text_input("Reason", game.correction.reason if game.correction else "")
        if not st.form_submit_button("Save the correction", type="primary"):
            return
    date = datetime.datetime.combine(day, time or datetime.time()) if day else None
    new_date = date if date != (game.date and game.date.replace(second=0, microsecond=0)) else None
    new_names = names if tuple(names) != recorded else None
    new_scores = _whole(scores) if tuple(scores) != game.scores else None
    new_reason = game.correction is not None and reason != game.correction.reason
    if not (new_date or new_names or new_scores or new_reason):
        raise ClubError("nothing was changed")
    club.games.correct(game.id, date=new_date, players=new_names, scores=new_scores, reason=reason)
    done(f"Game {game.id} is corrected.")


def _whole(scores: list[int | None]) -> list[int]:
    if None in scores:
        raise ClubError("give every player's final score, without uma")
    return [score for score in scores if score is not None]


def _undo_or_remove(club: Club, game: Game) -> None:
    with st.container(horizontal=True):
        if game.correction and st.button("Undo the correction", icon=":material/undo:"):
            club.games.undo_correction(game.id)
            done(f"Game {game.id} is as it was recorded.")
        if st.button("Remove the game", icon=":material/delete:"):
            club.games.remove(game.id)
            done(f"Game {game.id} is removed. It can be restored below.")
